"""One player: the help that all such games offer, and solitaire, which a bot can take over."""

import trio

from ishido_link.bots import make_bot
from ishido_link.engine import Square
from ishido_link.store.saves import Autosave
from ishido_link.table import commands, events
from ishido_link.table.commands import Command
from ishido_link.table.sitting import Sitting

from .local_game import LocalGame, NotAllowed
from .local_table import LocalTable
from .setup import ADVISER, DEMO_BOT, PACE_LIMIT_S

DEMO_INTERVAL_S = 5.0  # time to read the score before an endless demo deals again


class SoloTable(LocalTable):
    allowed = frozenset(
        {
            commands.Place,
            commands.PlayAgain,
            commands.Leave,
            commands.Hint,
            commands.ViewPouch,
            commands.Undo,
            commands.Redo,
            commands.StartOver,
            commands.EndGame,
        }
    )

    def _started(self) -> events.Started:
        self._aid = events.Aided()
        setup, game = self.local.setup, self.local.game
        you = None if setup.mode is events.Mode.DEMO else 0
        return events.Started(
            setup.mode, game, setup.players, you, self.allowed, number=self._number, resumed=bool(game.moves)
        )

    def _bot_to_move(self) -> str | None:
        return self._sitting.bot

    def _go_on(self) -> None:
        self._report_aid()
        super()._go_on()

    def _turn_began(self) -> None:
        if self._sitting.always_hint and not self._bot_to_move():
            self._hint()

    def _obey_own(self, command: Command) -> None:
        local = self.local
        match command:
            case commands.Hint(own=True):
                self._mark_assisted()
            case commands.Hint():
                self._require_own_turn(None)
                self._hint()
            case commands.ViewPouch():
                self._require_running()
                self._mark_assisted()
                self._emit(events.PouchShown(local.pouch))
            case commands.Undo():
                count = local.undo(command.to)
                self._rewound("Took back one move." if count == 1 else f"Took back {count} moves.")
            case commands.Redo():
                self._redo(everything=command.everything)
            case commands.StartOver():
                local.start_over()
                self._keeper.turn_page()
                self._rewound("The same stones again, from the start.")
            case commands.EndGame():
                local.game = local.board.end()
                self._go_on()

    def _mark_assisted(self) -> None:
        if not self.local.assisted:
            self.local.assisted = True
            self._save()
            self._report_aid()

    def _report_aid(self) -> None:
        aid = events.Aided(self.local.assisted, free_undo=not self.local.undos_in_a_row)
        if aid != self._aid:
            self._aid = aid
            self._tell(aid)

    def _hint(self) -> None:
        self._mark_assisted()
        game, random = self.local.board, self._luck()
        squares = tuple(sorted(game.legal, key=lambda at: (-game.points_for(at), -game.board.ways(at))))
        self._emit(events.Hinted(squares))

        def advise() -> Square:
            best = make_bot(ADVISER, random).choose(game)
            assert isinstance(best, Square)
            return best

        self._pending.cancel()
        self._pending.start(
            lambda: trio.to_thread.run_sync(advise, abandon_on_cancel=True),
            lambda best: self._emit(events.Hinted(squares, best)),
        )

    def _redo(self, *, everything: bool) -> None:
        self._require_running()
        self._place(self.local.square_to_redo())
        try:
            while everything and self.local.to_redo and not self.local.game.over:
                self._place(self.local.square_to_redo())
        finally:
            self._go_on()

    def _rewound(self, text: str) -> None:
        self._emit(events.Rewound(self.local.board, text))
        self._go_on()


class SolitaireTable(SoloTable):
    """Solitaire, and the demo: a solitaire game that starts in a bot's hands and deals again by itself."""

    allowed = SoloTable.allowed | {
        commands.Shuffle,
        commands.SaveAs,
        commands.Autoplay,
        commands.Step,
        commands.SetPace,
    }

    def __init__(self, local: LocalGame, sitting: Sitting, autosave: Autosave | None = None) -> None:
        super().__init__(local, sitting, autosave)
        self._is_demo = local.setup.mode is events.Mode.DEMO
        self._bot = sitting.bot or (DEMO_BOT if self._is_demo else ADVISER)
        self._autoplay = sitting.bot is not None and not sitting.paused

    def _bot_to_move(self) -> str | None:
        return self._bot if self._autoplay else None

    def _begin(self) -> None:
        self._tell(self._started())
        self._tell(events.AutoplayChanged(self._autoplay, self._pace_s))
        self._go_on()

    def _obey_own(self, command: Command) -> None:
        match command:
            case commands.Shuffle():
                price = self.local.shuffle()
                self._rewound(f"Shuffled, for {price} points at the end.")
            case commands.Autoplay():
                self._set_autoplay(command.on)
            case commands.Step():
                self._require_running()
                self._set_autoplay(False)
                self._pending.cancel()
                self._start_bot(make_bot(self._bot, self._luck()), 0)
            case commands.SetPace():
                if not 0 <= command.seconds <= PACE_LIMIT_S:
                    raise NotAllowed(f"the pace is 0 to {PACE_LIMIT_S:.0f} seconds a move")
                self._pace_s = command.seconds
                self._set_autoplay(self._autoplay)
            case _:
                super()._obey_own(command)

    def _set_autoplay(self, on: bool) -> None:
        was_on, self._autoplay = self._autoplay, on
        self._emit(events.AutoplayChanged(on, self._pace_s))
        if self.local.game.over:
            self._plan_next_demo()
        elif on or was_on:
            self._go_on()

    def _rewound(self, text: str) -> None:
        # Otherwise the bot would at once make the same moves again.
        if self._autoplay:
            self._autoplay = False
            self._emit(events.AutoplayChanged(False, self._pace_s))
        super()._rewound(text)

    def _finish(self) -> None:
        if self._autoplay and not self._sitting.bot:
            # A bot that took over one game does not get the next.
            self._autoplay = False
            self._emit(events.AutoplayChanged(False, self._pace_s))
        super()._finish()
        if not self._sitting.unattended:
            self._plan_next_demo()

    def _plan_next_demo(self) -> None:
        self._pending.cancel()
        if self._is_demo and self._autoplay and self._more_games_planned():
            self._pending.start(lambda: trio.sleep(DEMO_INTERVAL_S), lambda _: self._play_again())
