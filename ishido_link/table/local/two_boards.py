"""Against the computer, with a board each."""

from functools import partial
from random import Random

from ishido_link.bots import make_bot
from ishido_link.engine import Square
from ishido_link.table import commands, events
from ishido_link.table.commands import Command

from .duel import DuelTable
from .local_game import NotAllowed

_OURS, _COMPUTERS = 0, 1


class TwoBoardTable(DuelTable):
    """A choice waits here until the other is made. It is not saved, since it has revealed nothing."""

    _choices: dict[int, Square | None]

    def _bot_to_move(self) -> str | None:
        return self._sitting.bot

    def _open_turn(self) -> bool:
        game, setup = self.local.game, self.local.setup
        self._choices = {}
        self._tell(events.Turn(game, setup.timer, yours=_OURS in game.to_move and not self._sitting.bot))
        for seat in game.to_move:
            if name := setup.opponent if seat == _COMPUTERS else self._sitting.bot:
                bot = make_bot(name, Random(f"{self._luck().random()} {seat}"))
                if square := self._choice_at_once(bot, seat):
                    self._note(seat, square)
                else:
                    self._think(bot, seat, self._pace_s, partial(self._choose, seat))
        self.local.assisted |= self._sitting.bot is not None
        return self._played_if_complete()

    def _obey(self, command: Command) -> None:
        if not isinstance(command, commands.Place | commands.Pass):
            super()._obey(command)
            return
        self._require_own_turn(command.turn)
        if _OURS not in self._awaited():
            raise NotAllowed(
                "you have chosen already" if _OURS in self._choices else "your board is finished"
            )
        square = command.square if isinstance(command, commands.Place) else None
        self.local.game.after_choice(_OURS, square)  # refuses an illegal one
        self._watched = False
        self._choose(_OURS, square)

    def _awaited(self) -> list[int]:
        return [seat for seat in self.local.game.to_move if seat not in self._choices]

    def _pass(self) -> None:
        for seat in self._awaited():
            self._choose(seat, None)

    def _choose(self, seat: int, square: Square | None) -> None:
        self._note(seat, square)
        if self._played_if_complete():
            self._go_on()

    def _note(self, seat: int, square: Square | None) -> None:
        self._choices[seat] = square
        self._tell(events.Chosen(seat, square if seat == _OURS else None))

    def _played_if_complete(self) -> bool:
        if self._awaited():
            return False
        self._play([self._choices.get(seat) for seat in (_OURS, _COMPUTERS)])
        return True
