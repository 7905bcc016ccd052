"""Running a table on the screen: its events change the state, turn the pages and ring the bell."""

import contextlib

import trio

from ishido_link.engine.errors import ungrouped
from ishido_link.table import events
from ishido_link.table.table import Table

from ..kit.shell import Shell
from . import narration
from .game_page import GamePage
from .lobby_page import LobbyPage
from .table_page import TablePage
from .table_state import Stage, TableState

_TICK_S = 0.25
_ADJOURNED = "The match is adjourned. Go on with it by `ishido-link resume`, or from the menu."


async def play_table(shell: Shell, table: Table) -> None:
    """Show a table of any mode until the player leaves it. What the table raises is raised here."""
    with ungrouped():
        async with trio.open_nursery() as nursery:
            await _Sitting(shell, table, nursery).run()
            nursery.cancel_scope.cancel()


class _Sitting:
    def __init__(self, shell: Shell, table: Table, nursery: trio.Nursery) -> None:
        self._shell = shell
        self._table = table
        self._nursery = nursery
        self._state = TableState()
        self._state.explains_refusals = shell.settings.explain_refusals
        self._lobby = LobbyPage(shell, table, self._state, nursery)
        self._game = GamePage(shell, table, self._state, nursery)
        self._page: TablePage = self._lobby
        self._shown = contextlib.ExitStack()
        self._clock_changed = trio.Event()
        self._warned = False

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
        shell.farewell = self._farewell()

    def _on_event(self, event: events.Event) -> None:
        state = self._state
        stage = state.stage
        state.apply(event, trio.current_time())
        if state.stage is not stage or state.closed:
            self._page.close_dialog()  # it asked about something that is past
        if state.has_game and self._page is self._lobby and not state.leaving:
            self._game.take_over_from(self._lobby)
            self._page = self._game
            self._shown.close()
            self._shown.enter_context(self._shell.showing(self._page))
        if isinstance(event, events.Turn):
            self._warned = False
        if state.clock:
            self._clock_changed.set()
        guest_came = stage is Stage.WAITING and state.stage is Stage.LOBBY
        if guest_came or (isinstance(event, events.Turn) and event.yours and state.on_link):
            self._shell.bell()
        self._shell.repaint()

    async def _tick(self) -> None:
        """Move the marker, and ring shortly before a skip. Without a running clock this sleeps."""
        state = self._state
        while True:
            if state.clock and state.clock.running and (left := state.clock.left(trio.current_time())):
                await trio.sleep(left % _TICK_S + 0.005)
                if state.yours and state.urgent(trio.current_time()) and not self._warned:
                    self._warned = True
                    self._shell.bell()
                self._shell.repaint()
            else:
                self._clock_changed = trio.Event()
                await self._clock_changed.wait()

    def _farewell(self) -> str:
        state = self._state
        if state.ended:
            record = f"\nThe record is in {state.ended.path}" if state.ended.path else ""
            return (
                narration.result_line(state.game, state.players)
                + record
                + f"\n{_ADJOURNED}" * state.adjourned
            )
        if state.closed or state.stage not in (Stage.LOBBY, Stage.PLAYING):
            return state.closed
        if self._page.discarded:
            return "The game was discarded."
        if state.on_link:
            return _ADJOURNED
        if state.game.moves and state.started.mode is not events.Mode.DEMO:
            return "The game is saved. Run `ishido-link` to continue it."
        return ""
