"""What all local modes share: the run of turns, bots in seats, and one game after another."""

import contextlib
from abc import abstractmethod
from collections.abc import Callable
from random import Random

import trio

from ishido_link.bots import Bot, make_bot
from ishido_link.engine import IshidoError, Square
from ishido_link.engine.errors import ungrouped
from ishido_link.engine.game import Choices, with_win
from ishido_link.store.files import StoreError
from ishido_link.store.saves import Autosave, NameTaken, parse_save_name, save_as
from ishido_link.table import commands, events
from ishido_link.table.commands import Command
from ishido_link.table.pending import Pending
from ishido_link.table.sitting import Sitting
from ishido_link.table.table import Emit, Table

from .local_game import LocalGame, NotAllowed
from .local_keeper import LocalKeeper
from .saving import record_of, save_of


class LocalTable(Table):
    """All changes happen in plain methods. What takes time is started through `_pending`."""

    allowed: frozenset[type[Command]]
    _emit: Emit
    _pending: Pending

    def __init__(self, local: LocalGame, sitting: Sitting, autosave: Autosave | None = None) -> None:
        super().__init__()
        self.local = local
        self._sitting = sitting
        self._pace_s = sitting.pace_s
        self._number = 1  # of this game in the sitting
        self._watched = sitting.bot is not None and not local.game.moves  # no person has moved in it
        self._already_kept = local.game if local.game.over and autosave is None else None
        self._keeper = LocalKeeper(sitting.record)
        self._keeper.use(autosave)
        if local.game.moves:
            self._keeper.number_after_earlier_copies(record_of(local))
        self._wins: tuple[int, ...] = (0, 0) if local.game.players == 2 else ()
        self._name_to_replace: str | None = None

    async def run(self, emit: Emit) -> None:
        self._emit = emit
        with contextlib.closing(self._keeper), ungrouped():
            async with trio.open_nursery() as nursery:
                self._pending = Pending(nursery)
                self._begin()
                while not isinstance(command := await self._commands.receive(), commands.Leave):
                    self._attempt(command)
                nursery.cancel_scope.cancel()
                self._leave(discard=command.discard)

    # What each mode fills in.

    @abstractmethod
    def _started(self) -> events.Started: ...

    @abstractmethod
    def _bot_to_move(self) -> str | None:
        """None if the move is this front end's."""

    @abstractmethod
    def _obey_own(self, command: Command) -> None:
        """Obey one of the allowed commands that only this mode has."""

    def _turn_began(self) -> None:
        pass

    def _more_games_planned(self) -> bool:
        return self._sitting.games is None or self._number < self._sitting.games

    def _next_game(self) -> tuple[LocalGame, Autosave | None]:
        return self.local.next_game(), None

    # Commands.

    def _attempt(self, command: Command) -> None:
        try:
            self._obey(command)
        except IshidoError as error:
            if self._sitting.unattended and isinstance(error, StoreError):
                raise
            self._emit(events.Refused.because(error, command))

    def _obey(self, command: Command) -> None:
        if type(command) not in self.allowed:
            raise NotAllowed(f"that is not part of {_MODE_NAMES[self.local.setup.mode]}")
        match command:
            case commands.Place():
                self._require_own_turn(command.turn)
                self._place(command.square)
                self._watched = False
                self._go_on()
            case commands.SaveAs():
                self._save_as(parse_save_name(command.name))
            case commands.PlayAgain():
                self._play_again()
            case _:
                self._obey_own(command)

    def _require_running(self, turn: int | None = None) -> None:
        game = self.local.game
        if game.over:
            raise NotAllowed(f"the game is over ({game.reason})")
        if turn is not None and turn != game.turn:
            raise NotAllowed(f"that was meant for turn {turn}, and this is turn {game.turn}")

    def _require_own_turn(self, turn: int | None) -> None:
        self._require_running(turn)
        if self._bot_to_move():
            raise NotAllowed("the computer is to move")

    def _save_as(self, name: str) -> None:
        confirmed, self._name_to_replace = name == self._name_to_replace, None
        try:
            save_as(name, save_of(self.local, name), replace=confirmed)
        except NameTaken as error:
            self._name_to_replace = name
            raise NotAllowed(f"{error}; give that name again to replace it") from None
        self._emit(events.Notice(f"Saved as '{name}'."))

    def _play_again(self) -> None:
        if not self.local.game.over:
            raise NotAllowed("this game is not over yet")
        self.local, autosave = self._next_game()
        self._keeper.use(autosave)
        if not (self._watched and self._is_series()):
            self._keeper.turn_page()
        self._number += 1
        self._watched = self._sitting.bot is not None and not self.local.game.moves
        self._begin()

    def _leave(self, *, discard: bool) -> None:
        if discard:
            self._keeper.drop_save()
        unfinished = None if discard or self.local.game.over else self.local
        closed = self._keeper.on_leaving(unfinished, self._number, self._wins)
        self._report_faults()
        self._emit(closed)

    # The run of a game.

    def _begin(self) -> None:
        self._tell(self._started())
        self._go_on()

    def _is_series(self) -> bool:
        """Whether bots could play on without end, in which case only their latest game is kept."""
        return True

    def _tell(self, event: events.Event) -> None:
        """Emit what happens within a game. An unattended demo tells only how each one ends."""
        if not (self._sitting.unattended and self.local.setup.mode is events.Mode.DEMO):
            self._emit(event)

    def _place(self, square: Square) -> None:
        self._play([square] * self.local.game.players)

    def _play(self, choices: Choices) -> None:
        before = self.local.game
        for event in events.moves_between(before, self.local.play(choices)):
            self._tell(event)

    def _go_on(self) -> None:
        """After any change of position: drop what was under way, save, and start a turn or end the game."""
        self._pending.cancel()
        while not self.local.game.over:
            self._save()
            if not self._open_turn():
                self._turn_began()
                self._report_faults()
                return
        self._finish()

    def _save(self) -> None:
        local = self.local
        asked_for_help = local.assisted and not self._sitting.always_hint
        begun = local.game.moves or asked_for_help or self._keeper.is_saving
        for_show = self._watched and (self._sitting.unattended or local.setup.mode is events.Mode.DEMO)
        if begun and not for_show:
            self._keeper.save(local)

    def _luck(self) -> Random:
        """A bot's luck depends on the deal and the turn alone, so a saved game goes on as it would have."""
        return Random(f"{self.local.seed} {self.local.setup.number} {self.local.game.turn}")

    def _open_turn(self) -> bool:
        """Announce the turn, and start a bot on it. True if it has been played already."""
        name = self._bot_to_move()
        self._tell(events.Turn(self.local.game, self.local.setup.timer, yours=name is None))
        if name is None:
            return False
        bot = make_bot(name, self._luck())
        if square := self._choice_at_once(bot, 0):
            self._place_for_bot(square)
        else:
            self._start_bot(bot, self._pace_s)
        return square is not None

    def _choice_at_once(self, bot: Bot, seat: int) -> Square | None:
        """If nobody watches, a quick bot needs no trip through the scheduler."""
        if not self._sitting.unattended or self._pace_s or bot.searches:
            return None
        square = bot.choose(self.local.game.board_of(seat))
        assert isinstance(square, Square)
        return square

    def _think(self, bot: Bot, seat: int, pace_s: float, then: Callable[[Square], None]) -> None:
        def take(command: Command) -> None:
            assert isinstance(command, commands.Place)
            then(command.square)

        board, timer = self.local.game.board_of(seat), self.local.setup.timer
        self._pending.start_bot(bot, board, timer, pace_s, take)

    def _start_bot(self, bot: Bot, pace_s: float) -> None:
        def move(square: Square) -> None:
            self._place_for_bot(square)
            self._go_on()

        self._think(bot, 0, pace_s, move)

    def _place_for_bot(self, square: Square) -> None:
        is_opponent = self.local.setup.opponent is not None and self.local.board.player == 1
        self.local.assisted |= not is_opponent
        self._place(square)

    def _finish(self) -> None:
        local, keeper, unattended = self.local, self._keeper, self._sitting.unattended
        record = record_of(local)
        last = not self._more_games_planned()
        soon_replaced = unattended and self._watched and self._is_series() and not last
        keep = not soon_replaced and local.game is not self._already_kept
        keeper.keep(record, self._number, archive=keep)
        self._wins = with_win(self._wins, local.game.result.winner)
        high_score, rank = keeper.enter_score(local) if keep else (None, None)
        seed = local.seed if record.proof else None
        self._emit(
            events.Ended(
                local.game, record, keeper.latest, seed, self._wins, local.assisted, high_score, rank
            )
        )
        if (number := local.setup.number) > 1:
            self._tell(events.Notice(f"That was deal {number} of this seed; --deal {number} plays it again."))
        self._report_faults()
        # A bot's next game waits behind any Leave, and a program's comes before moves sent in advance.
        send = self.send if last or self._sitting.bot else self._attempt
        self._sitting.go_on_unasked(send, more_planned=not last)

    def _report_faults(self) -> None:
        for fault in self._keeper.take_faults():
            self._emit(events.Notice(fault, warning=True))
        if self._keeper.copy_fault:
            fault = f"--record: {self._keeper.copy_fault}"
            if self._sitting.unattended:
                raise StoreError(fault)
            self._keeper.copy_fault = ""
            self._emit(events.Notice(fault, warning=True))


_MODE_NAMES = {
    events.Mode.SOLITAIRE: "solitaire",
    events.Mode.TOURNAMENT: "a tournament",
    events.Mode.COMPUTER: "a game against the computer",
    events.Mode.HOTSEAT: "a hotseat game",
    events.Mode.DEMO: "a demo",
}
