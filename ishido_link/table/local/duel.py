"""Two players at one keyboard, or one against the computer."""

import trio

from ishido_link.engine import AwakeTime, TurnClock
from ishido_link.engine.clock import TICK_S
from ishido_link.store.saves import Autosave
from ishido_link.table import commands, events
from ishido_link.table.commands import Command
from ishido_link.table.sitting import Sitting

from .local_game import LocalGame
from .local_table import LocalTable

_NO_TIME_S = 0.001


class DuelTable(LocalTable):
    allowed = frozenset(
        {commands.Place, commands.Resign, commands.SaveAs, commands.PlayAgain, commands.Leave}
    )

    def __init__(self, local: LocalGame, sitting: Sitting, autosave: Autosave | None = None) -> None:
        super().__init__(local, sitting, autosave)
        if local.setup.timer:
            self.allowed |= {commands.Pass}

    def _started(self) -> events.Started:
        setup, game = self.local.setup, self.local.game
        you = 0 if setup.opponent else None
        return events.Started(
            setup.mode,
            game,
            setup.players,
            you,
            self.allowed,
            setup.timer,
            self._number,
            self._wins,
            resumed=bool(game.moves),
            games=self._sitting.games or 1,
        )

    def _bot_to_move(self) -> str | None:
        opponent = self.local.setup.opponent
        return opponent if opponent and self.local.board.player == 1 else self._sitting.bot

    def _obey(self, command: Command) -> None:
        if isinstance(command, commands.Pass):
            # Even in an untimed game, whose refusal the engine words best.
            self._require_own_turn(command.turn)
            self._pass()
        else:
            super()._obey(command)

    def _obey_own(self, command: Command) -> None:
        assert isinstance(command, commands.Resign)
        self._require_running(command.turn)
        game = self.local.game
        self.local.game = game.resign(0 if self.local.setup.opponent else self.local.board.player)
        self._go_on()

    def _pass(self) -> None:
        self._play([None, None])
        self._go_on()

    def _turn_began(self) -> None:
        if timer := self.local.setup.timer:
            self._pending.start(lambda: self._run_out(timer), lambda _: self._pass())

    async def _run_out(self, limit_s: float) -> None:
        time = AwakeTime(trio.current_time())
        clock = TurnClock(limit_s).started(time.now)
        while (left := clock.left(time.now)) > _NO_TIME_S:
            await trio.sleep(min(TICK_S, left))
            before, time = time, time.advanced(trio.current_time())
            if time.slept_s > before.slept_s:
                self._emit(events.ClockSet(clock.left(time.now), running=True))
