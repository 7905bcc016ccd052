"""Running a table on the screen: each event changes the state, and then the listeners hear it."""

import contextlib
import math

import trio

from ishido_link.engine.errors import ungrouped
from ishido_link.table import events
from ishido_link.table.table import Table

from ..kit.shell import Shell
from .farewell import take_leave
from .listeners.bell import Bell
from .listeners.moments import Moments
from .listeners.narrator import Narrator
from .listeners.sounds import Sounds
from .lobby_page import LobbyPage
from .table_page import TablePage
from .table_state import Listener, TableState

_TICK_S = 0.25


async def play_table(shell: Shell, table: Table) -> None:
    """Show a table of any mode until the player leaves it. What the table raises is raised here."""
    with ungrouped():
        async with trio.open_nursery() as nursery:
            await _TableScreen(shell, table, nursery).run()
            nursery.cancel_scope.cancel()


class _TableScreen:
    def __init__(self, shell: Shell, table: Table, nursery: trio.Nursery) -> None:
        self._shell = shell
        self._table = table
        self._nursery = nursery
        self._state = state = TableState()
        self._lobby = LobbyPage(shell, table, state, nursery)
        self._moments = Moments(state, motion=shell.settings.motion)
        self._page: TablePage = self._lobby
        self._shown = contextlib.ExitStack()
        self._bell = Bell(shell, state)
        narrator = Narrator(state, explains_refusals=shell.settings.explain_refusals)
        self._listeners: list[Listener] = [
            narrator.hear,
            self._bell.hear,
            Sounds(shell).hear,
            self._moments.hear,
        ]
        self._sleep = trio.CancelScope()
        self._kept = events.Closed()

    async def run(self) -> None:
        shell = self._shell
        self._nursery.start_soon(self._tick)
        shell.farewell = ""
        shell.on_interrupt = lambda: self._page.leave()
        try:
            with self._shown:
                self._shown.enter_context(shell.showing(self._page))
                await self._table.run(self._on_event)
                if self._state.closed and not self._state.leaving:
                    await self._page.finished.wait()
        finally:
            shell.on_interrupt = None
        await take_leave(shell, self._state, self._kept)

    def _on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Closed):
            self._kept = event
            return
        state, now = self._state, trio.current_time()
        stage = state.stage
        state.apply(event, now)
        if self._page is self._lobby and (state.stage is not stage or state.closed):
            self._lobby.close_dialog()  # it asked about something that is past
        if state.has_game and self._page is self._lobby and not state.leaving:
            self._show_game()
        for hear in self._listeners:
            hear(event, now)
        self._sleep.deadline = self._next_change(now)
        self._shell.repaint()

    def _show_game(self) -> None:
        from .game_page import GamePage  # a host's invitation shows sooner without it

        self._page = page = GamePage(self._shell, self._table, self._state, self._nursery, self._moments)
        page.take_over_from(self._lobby)
        self._listeners.append(page.hear)
        self._shown.close()
        self._shown.enter_context(self._shell.showing(page))

    def _next_change(self, now: float) -> float:
        """When the screen changes by itself: the marker moves, or a moment passes."""
        clock = self._state.clock
        left = clock.left(now) if clock and clock.running else 0
        return min(now + left % _TICK_S + 0.005 if left else math.inf, self._moments.next_change(now))

    async def _tick(self) -> None:
        while True:
            with trio.CancelScope(deadline=self._next_change(trio.current_time())) as self._sleep:
                await trio.sleep_forever()
            self._bell.tick(trio.current_time())
            self._shell.repaint()
