"""Steps through any record, forwards and back."""

import trio

from ishido_link.engine import Game, Record, Square

from ..board.board_page import draw_board_page
from ..board.tiles import SMALLEST, chip
from ..board.view import BoardView, draw_stone
from ..game.narration import WAYS
from ..kit.canvas import Area, Canvas
from ..kit.chrome import clicked
from ..kit.look import Look
from ..kit.shell import Page, Shell
from ..kit.text import count
from .summary import mode_name, outcome, seed_text

_STEPS = {
    "right": 1,
    "down": 1,
    "enter": 1,
    "left": -1,
    "up": -1,
    "backspace": -1,
    "pagedown": 10,
    "pageup": -10,
}
_PACE_S = 0.8


class ReplayPage(Page[None]):
    def __init__(self, record: Record) -> None:
        super().__init__()
        self.record = record
        self.positions = record.replay()
        self.shown = 0  # how many moves have been made
        self.playing = False

    @property
    def _game(self) -> Game:
        return self.positions[self.shown]

    def go_to(self, moves: int) -> None:
        self.shown = max(0, min(moves, len(self.record.moves)))
        self.playing &= self.shown < len(self.record.moves)

    def key(self, key: str) -> None:
        was_playing, self.playing = self.playing, False
        total = len(self.record.moves)
        if key in ("escape", "q"):
            self.finish(None)
        elif key == " ":
            self.playing = not was_playing
            self.go_to(0 if self.shown == total else self.shown)
        elif key in ("home", "end"):
            self.go_to(0 if key == "home" else total)
        elif key == "w":
            self.go_to(next((n + 1 for n in range(self.shown, total) if self._ways(n) == 4), total))
        else:
            self.go_to(self.shown + _STEPS.get(key, 0))

    def scroll(self, rows: int) -> None:
        self.go_to(self.shown + (1 if rows > 0 else -1))

    def _go_to_square(self, square: Square) -> None:
        for number, move in enumerate(self.record.moves, start=1):
            if move.square == square:
                self.go_to(number)

    def _ways(self, index: int) -> int | None:
        square = self.record.moves[index].square
        return None if square is None else self.positions[index].board.ways(square)

    def draw(self, canvas: Canvas, look: Look) -> None:
        record, game = self.record, self._game
        last = next((move.square for move in reversed(game.moves) if move.square), None)
        hints = [
            ("←→", "step"),
            ("Space", "pause" if self.playing else "play"),
            ("w", "next four-way"),
            ("Home/End", "first/last"),
            ("Esc", "back"),
        ]
        rooms = draw_board_page(
            canvas, look, BoardView(game.board, last), hints, self.key, self._go_to_square
        )
        about = [mode_name(record), f"{record.rules.level} · {record.rules.scoring}", seed_text(record)]
        title, panel, words = rooms.title, rooms.panel, rooms.words
        spans = [("Replay", look.accent), ("   " + "   ".join(about), look.dim)]
        canvas.spans(title.x, title.y, spans, title.width)
        y = self._draw_players(canvas, look, panel)
        canvas.put(panel.x, y, "Touchstone", look.dim)
        canvas.put(panel.x, y + 1, f"{count(game.stones_left, 'stone')} left", look.dim)
        draw_stone(canvas, look, panel.right - SMALLEST.width, y, game.touchstone, SMALLEST)
        self._draw_moves(canvas, look, Area(panel.x, y + 3, panel.width, panel.bottom - y - 3))
        self._draw_progress(canvas, look, words)
        ended = self.shown == len(record.moves)
        text = outcome(game, record.players) if ended else self._last_move()
        canvas.put(words.x, words.y + 1, text, look.strong if ended else look.text, words.width)

    def _draw_players(self, canvas: Canvas, look: Look, panel: Area) -> int:
        game, y = self._game, panel.y
        for player, name in enumerate(self.record.players):
            standing = game.standings[player]
            to_move = game.players == 2 and game.player == player and not game.over
            x = canvas.put_right(panel.right, y, f"{game.score(player):,}", look.strong)
            canvas.put(panel.x, y, "► " * to_move + name, look.accent, x - panel.x - 1)
            for down, (label, value) in enumerate(
                (("Four-ways", standing.four_ways), ("Bonus included", game.bonus(player))), 1
            ):
                canvas.put(panel.x, y + down, label, look.dim)
                canvas.put_right(panel.right, y + down, f"{value:,}", look.text)
            y += 4
        return y

    def _draw_moves(self, canvas: Canvas, look: Look, area: Area) -> None:
        """The latest moves, the one on the board last."""
        first = max(0, self.shown - area.height)
        for y, index in enumerate(range(first, self.shown), start=area.y):
            move, ways = self.record.moves[index], self._ways(index)
            style = look.strong if index + 1 == self.shown else look.good if ways == 4 else look.dim
            x = canvas.put(area.x, y, f"{index + 1:>2} ", style)
            if move.stone and move.square and ways is not None:
                canvas.spans(x, y, [chip(look, move.stone), (f" {move.square} {WAYS[ways]}", style)])
                canvas.put_right(area.right, y, f" +{self.positions[index].points_for(move.square)}", style)
            else:
                canvas.put(x, y, "pass", style)
            canvas.on_mouse(Area(area.x, y, area.width, 1), clicked(self.go_to, index + 1))

    def _draw_progress(self, canvas: Canvas, look: Look, area: Area) -> None:
        """A line for the whole game, with a diamond for each four-way."""
        total = len(self.record.moves)
        canvas.put_right(area.right, area.y, f"Move {self.shown} of {total}", look.text)
        length = area.width - len(f"  Move {total} of {total}") - 1

        def column(moves: int) -> int:
            return round(length * moves / max(1, total))

        here = column(self.shown)
        canvas.spans(area.x, area.y, [("━" * here, look.accent), ("─" * (length + 1 - here), look.line)])
        for index in range(total):
            if self._ways(index) == 4:
                canvas.put(area.x + column(index + 1), area.y, "◆", look.good)
        canvas.put(area.x + here, area.y, "●", look.accent)
        canvas.on_mouse(
            Area(area.x, area.y, length + 1, 1), lambda x, _: self.go_to(round(x * total / length))
        )

    def _last_move(self) -> str:
        if not self.shown:
            return "The opening."
        index = self.shown - 1
        move, ways = self.record.moves[index], self._ways(index)
        name = self.record.players[move.player]
        if move.square is None or ways is None:
            return f"{name} passed."
        points = self.positions[index].points_for(move.square)
        return f"{name} made a {WAYS[ways]} on {move.square}, for {count(points, 'point')}."


async def show_replay(shell: Shell, record: Record, pace_s: float | None = None) -> None:
    """With a pace, it starts playing at once."""
    page = ReplayPage(record)
    page.playing = pace_s is not None
    with shell.showing(page):
        while not page.finished.is_set():
            with trio.move_on_after(_PACE_S if pace_s is None else max(pace_s, 0.02)):
                await page.finished.wait()
            if page.playing:
                page.go_to(page.shown + 1)
                shell.repaint()
