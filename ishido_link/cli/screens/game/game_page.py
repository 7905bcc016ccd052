"""The one game screen of every mode."""

import trio

from ishido_link.engine import Reason, Square
from ishido_link.engine.rules import FORFEIT_PASSES
from ishido_link.engine.shuffling import CannotShuffle, quote_shuffle
from ishido_link.table import commands, events
from ishido_link.table.table import Table

from ..board.view import Aim, BoardView, board_size, draw_board, largest_scale
from ..kit.canvas import Area, Canvas
from ..kit.chrome import clicked
from ..kit.dialogs import ask
from ..kit.look import Look
from ..kit.shell import Shell
from .cards import draw_pouch_card, draw_score_card, draw_standings
from .game_keys import bindings, key_help
from .help_page import help_page
from .panel import draw_cable, draw_panel, draw_pouch
from .table_page import TablePage
from .table_state import Stage, TableState, Tone

_PACES_S = (0, 0.1, 0.2, 0.4, 0.8, 1.5, 3, 5, 10, 20, 30)
_NARROWEST_SIDE, _WIDEST_SIDE = 28, 38  # the panel and the pouch together
_ROWS_AROUND = 5  # the cable above; the status, two lines of chat and the keys below
_MOST_SPARE_ROWS = 4


class GamePage(TablePage):
    def __init__(self, shell: Shell, table: Table, state: TableState, nursery: trio.Nursery) -> None:
        super().__init__(shell, table, state, nursery)
        self._aim = Aim()
        self._armed: tuple[Square, int] | None = None  # a square and turn that wait for the second press
        self._hidden_card: events.Ended | None = None

    # Drawing.

    def draw(self, canvas: Canvas, look: Look) -> None:
        state, now, whole = self.state, trio.current_time(), canvas.area
        scale = largest_scale(whole.width - _NARROWEST_SIDE, whole.height - _ROWS_AROUND)
        width, height = board_size(scale)
        spare = min(_MOST_SPARE_ROWS, whole.height - height - _ROWS_AROUND)
        page = whole.centred(min(whole.width, width + _WIDEST_SIDE), height + _ROWS_AROUND + spare)
        board = Area(page.x, page.y + 1 + (spare > 0), width, height)
        draw_cable(canvas, look, Area(page.x + 1, page.y, page.width - 2, 1), state)
        draw_board(canvas, look, board.x, board.y, scale, self._board_view(now), self._click, self._hover)

        roomy = page.width - width >= _WIDEST_SIDE - 2
        pouch_width, gap = (8, 2) if roomy else (5, 1)
        pouch = Area(page.right - pouch_width - roomy, board.y, pouch_width, height)
        panel = Area(board.right + gap, board.y, pouch.x - board.right - gap - 2, height)
        if self._shows_card and state.standings:
            draw_standings(canvas, look, panel._replace(width=pouch.right - panel.x), state.standings)
        else:
            draw_panel(canvas, look, panel, scale, state, now)
            draw_pouch(canvas, look, pouch, state)

        key_rows = 1 if state.game.players > 1 else 2
        lines = Area(page.x + 1, board.bottom, page.width - 1, page.bottom - key_rows - board.bottom)
        y = self.draw_status(canvas, look, lines)
        self.draw_chat(canvas, look, Area(lines.x, y, lines.width, lines.bottom - y))
        self.draw_keys(canvas, look, Area(lines.x, lines.bottom, lines.width, key_rows), self._key_hints())

        over = Area(board.x + 2, board.y + 1, board.width - 2, board.height - 1)
        if self._shows_card:
            draw_score_card(canvas, look, over, state)
            canvas.on_mouse(over, clicked(self.key, "tab"))
        elif state.pouch is not None:
            draw_pouch_card(canvas, look, over, state.pouch)
            canvas.on_mouse(over, clicked(self.key, "escape"))

    def _board_view(self, now: float) -> BoardView:
        state, game = self.state, self.state.game
        marks = {}
        if state.hint:
            best = state.hint.best
            marks = {at: f"{game.board.ways(at)}{'★' if at == best else ''}" for at in state.hint.squares}
        aiming = state.allows(commands.Place if state.stage is Stage.PLAYING else commands.Undo)
        return BoardView(
            game.board,
            last=state.last_square,
            cursor=self._aim.square if aiming and not (self._autoplaying or self._shows_card) else None,
            carried=game.touchstone if state.yours else None,
            armed=self._armed == (self._aim.square, game.turn),
            marks=marks,
            time_used=state.clock.used(now) / state.clock.limit_s if state.clock else None,
            urgent=state.urgent(now),
        )

    def _key_hints(self) -> list[tuple[str, str]]:
        state, hints = self.state, []
        if state.stage is Stage.OVER:
            hints = [("Tab", "board" if self._shows_card else "score")]
        elif state.allows(commands.Place) and not self._autoplaying:
            hints = [("Arrows/e4", "aim"), ("Enter", "place")]
        for binding in bindings(state):
            label = binding.label
            if binding.command is commands.PlayAgain and state.game.players > 1:
                label = "rematch"
            elif binding.command is commands.PlayAgain and state.standings:
                label = "next player" if state.standings.to_play else ""
            elif (
                binding.command is commands.Shuffle and state.game.reason in (Reason.EMPTIED, Reason.ENDED)
            ) or (binding.command is commands.Undo and state.game.reason is Reason.ENDED):
                label = ""
            elif self._autoplaying and binding.command is commands.Autoplay:
                hints += [("p", "stop"), ("+", "faster"), ("-", "slower")]
                continue
            if label:
                hints.append((binding.key, label))
        if state.on_link or state.game.timed:
            hints.append(self.bell_hint)
        return [*hints, ("?", "help"), ("q", "quit")]

    @property
    def _shows_card(self) -> bool:
        return self.state.ended is not None and self.state.ended is not self._hidden_card

    @property
    def _autoplaying(self) -> bool:
        return self.state.autoplay is not None and self.state.autoplay.on

    # Acting.

    def command_key(self, key: str) -> None:
        state = self.state
        if state.pouch is not None:
            state.pouch = None
        elif binding := next((each for each in bindings(state) if each.key == key.replace("=", "+")), None):
            self._obey(binding.command, key)
        elif state.stage is Stage.OVER and key in ("tab", "enter", " ", "escape"):
            self._hidden_card = state.ended if self._shows_card else None
        elif key in ("enter", " "):
            self._place()
        elif key == "tab" and state.hint:
            squares = state.hint.squares
            after = squares.index(self._aim.square) + 1 if self._aim.square in squares else 0
            self._aim.square = squares[after % len(squares)]
        elif key in ("?", "f1"):
            self.ask(lambda: self.shell.show(help_page(self.shell.look, state.game.rules, key_help(state))))
        elif key == "pageup" and state.chat:
            self.show_chat()
        elif key == "m":
            self.toggle_bell()
        elif key == "q":
            self.quit()
        elif self._aim.key(key) or key == "escape":
            self._armed = None

    def _hover(self, square: Square) -> None:
        self._aim.square = square

    def _click(self, square: Square) -> None:
        self._aim.square = square
        if self.state.stage is Stage.PLAYING:
            self._place()

    def _place(self) -> None:
        state, square = self.state, self._aim.square
        move = (square, state.game.turn)
        if not state.yours:
            self._say_not_your_turn()
        elif self.shell.settings.confirm_place and self._armed != move and square in state.game.legal:
            self._armed = move
            state.say(f"Press again to place the stone on {square}.")
        else:
            self._armed = None
            self.table.send(commands.Place(*move))

    def _say_not_your_turn(self) -> None:
        state = self.state
        if not state.closed and state.link_lost is None:
            mover = state.players[state.game.player] if state.game.players > 1 else "the computer"
            state.say(f"It is {mover}'s turn.")

    def _obey(self, command: type[commands.Command], key: str) -> None:
        send = self.table.send
        match command:
            case commands.Say:
                self.talk()
            case commands.Pass:
                self._pass()
            case commands.Resign:
                self.send_if_confirmed(commands.Resign(), "Resign?", "The opponent wins, whatever the score.")
            case commands.Undo:
                send(commands.Undo(self._aim.square if key == "U" else None))
            case commands.Redo:
                send(commands.Redo(everything=key == "R"))
            case commands.Shuffle:
                self._shuffle()
            case commands.StartOver:
                text = "You get the same stones again. The game then enters no high-score table."
                self.send_if_confirmed(commands.StartOver(), "Start over?", text)
            case commands.EndGame:
                self.send_if_confirmed(commands.EndGame(), "End the game?", "It is scored as it stands.")
            case commands.SaveAs:
                self.ask(self._save_as)
            case commands.Autoplay:
                send(commands.Autoplay(not self._autoplaying))
            case commands.SetPace:
                self._change_pace(slower=key == "-")
            case _:
                send(command())

    def _pass(self) -> None:
        game = self.state.game
        if not self.state.yours:
            self._say_not_your_turn()
        elif game.standings[game.player].passes == FORFEIT_PASSES - 1:
            self.send_if_confirmed(commands.Pass(game.turn), "Forfeit?", "A fourth pass loses the game.")
        else:
            self.table.send(commands.Pass(game.turn))

    def _shuffle(self) -> None:
        try:
            price = quote_shuffle(self.state.game)
        except CannotShuffle as refusal:
            self.state.say(f"No shuffle: {refusal}.", Tone.WARNING)
        else:
            text = f"This shuffle costs {price:,} points, taken at the end, and cannot be undone."
            self.send_if_confirmed(commands.Shuffle(), "Shuffle?", text)

    def _change_pace(self, *, slower: bool) -> None:
        now_s = self.state.autoplay.pace_s if self.state.autoplay else 0
        if slower:
            pace_s = min((pace for pace in _PACES_S if pace > now_s), default=now_s)
        else:
            pace_s = max((pace for pace in _PACES_S if pace < now_s), default=now_s)
        self.table.send(commands.SetPace(pace_s))
        self.state.say(f"The computer takes {pace_s:g} s a move.", Tone.PLAIN)

    async def _save_as(self) -> None:
        from ishido_link.store.saves import parse_save_name

        if name := await ask(self.shell, "Save the game", "Give it a name.", parse_save_name):
            self.table.send(commands.SaveAs(name))
