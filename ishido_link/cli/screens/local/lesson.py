"""The lesson's screen."""

from ishido_link.engine import NEIGHBOURS, IllegalMove, IshidoError, Square
from ishido_link.table.local.lesson import EXERCISES, WAY_NAMES, Attempt

from ..board.board_page import lay_out
from ..board.tiles import SMALLEST
from ..board.view import Aim, BoardView, draw_board, draw_stone
from ..kit.canvas import Area, Canvas
from ..kit.chrome import draw_keys
from ..kit.dialogs import message
from ..kit.look import Look
from ..kit.shell import Page, Shell
from ..kit.text import count, sentence

_MISSES_BEFORE_HELP = 2
_HOW_TO_AIM = "Click a square, or aim with the arrows or by typing f3, and press Enter."
_POINTER = "The mark shows where it can go."
_FAREWELL = (
    "That is the whole game. It ends when all 66 stones are placed, or when the next one fits nowhere.\n\n"
    "The points lie in four-ways, so build for them early, and keep a few of each symbol and colour open "
    "at the edges. Try solitaire next: it has hints and undo."
)


class LessonPage(Page[bool]):
    """Finishes with whether the player came to the end."""

    def __init__(self) -> None:
        super().__init__()
        self._aim = Aim(Square.parse("E3"))
        self._solved: set[int] = set()
        self._begin(0)

    def _begin(self, index: int) -> None:
        self._index = index
        self._attempt = Attempt(EXERCISES[index])
        self._misses = 0
        self._words = "" if index else _HOW_TO_AIM

    def draw(self, canvas: Canvas, look: Look) -> None:
        attempt, game = self._attempt, self._attempt.game
        helped = self._misses >= _MISSES_BEFORE_HELP
        view = BoardView(
            game.board,
            last=game.moves[-1].square if game.moves else None,
            cursor=None if attempt.solved else self._aim.square,
            carried=game.touchstone,
            marks=dict.fromkeys(attempt.gaps, "gap") | dict.fromkeys(attempt.good_squares() * helped, "(!)"),
        )
        hints = [("Arrows/f3", "aim"), ("Enter", "place"), ("?", "show me"), ("n", "skip"), ("p", "previous")]
        if attempt.solved:
            hints = [("Enter", "go on"), ("r", "try again")]
        rooms = lay_out(canvas.area)
        draw_board(canvas, look, *rooms.boards[0][:2], rooms.scale, view, self._click, self._point)
        draw_keys(canvas, look, rooms.keys, [*hints, ("Esc", "leave")], self.key)
        panel = rooms.panel.inset(0, 1)
        title = rooms.title
        canvas.spans(
            title.x, title.y, [("Learn to play", look.accent), (f"   {attempt.exercise.title}", look.strong)]
        )
        pips = "".join("● " if index in self._solved else "○ " for index in range(len(EXERCISES)))
        progress = f"{pips} {self._index + 1} of {len(EXERCISES)}"
        canvas.put(rooms.panel.x, title.y, progress, look.accent)
        y = canvas.paragraph(panel, attempt.exercise.task, look.text)
        self._draw_stones(canvas, look, panel._replace(y=max(y + 1, panel.y + 8)))
        missed = self._misses and self._words != _POINTER
        style = look.good if attempt.solved else look.warning if missed else look.text
        canvas.paragraph(rooms.below, self._words, style)

    def _draw_stones(self, canvas: Canvas, look: Look, area: Area) -> None:
        stones = self._attempt.stones
        if not stones:
            canvas.put(area.x, area.y, " Well done ", look.badge)
            self._draw_matches(canvas, look, area._replace(y=area.y + 2))
            return
        canvas.put(area.x, area.y, "Your stone", look.dim)
        draw_stone(canvas, look, area.x, area.y + 1, stones[0], SMALLEST)
        if stones[1:]:
            canvas.put(area.x, area.y + 4, "Then come", look.dim)
        for index, stone in enumerate(stones[1:]):
            draw_stone(canvas, look, area.x + index * SMALLEST.width, area.y + 5, stone, SMALLEST)

    def _draw_matches(self, canvas: Canvas, look: Look, area: Area) -> None:
        """Why the last move was legal: its neighbours, sorted by what they share with it."""
        game, y = self._attempt.game, area.y
        move = game.moves[-1]
        assert move.stone and move.square
        neighbours = [stone for square in NEIGHBOURS[move.square] if (stone := game.stone_at(square))]
        for quality in ("symbol", "colour"):
            alike = [stone for stone in neighbours if getattr(stone, quality) == getattr(move.stone, quality)]
            if alike:
                canvas.put(area.x, y, f"Same {quality}", look.dim)
                for index, stone in enumerate(alike):
                    draw_stone(canvas, look, area.x + 13 + index * SMALLEST.width, y, stone, SMALLEST)
                y += SMALLEST.height + 1

    def key(self, key: str) -> None:
        if key in ("escape", "q"):
            self.finish(False)
        elif key == "n" or (key in ("enter", " ") and self._attempt.solved):
            self._go_on()
        elif key in ("enter", " "):
            self._place(self._aim.square)
        elif key in ("p", "r"):
            self._begin(max(0, self._index - (key == "p")))
        elif key == "?" and not self._attempt.solved:
            self._misses, self._words = _MISSES_BEFORE_HELP, _POINTER
        else:
            self._aim.key(key)

    def _go_on(self) -> None:
        if self._index + 1 < len(EXERCISES):
            self._begin(self._index + 1)
        else:
            self.finish(True)

    def _point(self, square: Square) -> None:
        self._aim.square = square

    def _click(self, square: Square) -> None:
        self._point(square)
        self.key("enter")

    def _place(self, square: Square) -> None:
        attempt = self._attempt
        made = WAY_NAMES[attempt.game.board.ways(square)]
        try:
            points = attempt.place(square)
        except IshidoError as error:
            self._misses += 1
            self._words = (
                f"{square} refused: {error}."
                if isinstance(error, IllegalMove)
                else f"{sentence(str(error))}."
            )
            if self._misses >= _MISSES_BEFORE_HELP:
                self._words += f" {_POINTER}"
            return
        self._misses = 0
        if attempt.solved:
            self._solved.add(self._index)
        self._words = f"A {made} on {square}, for {count(points, 'point')}. "
        self._words += attempt.exercise.moral if attempt.solved else "Good; now the next stone."


async def take_lesson(shell: Shell) -> None:
    if await shell.show(LessonPage()):
        await message(shell, "You know how to play", _FAREWELL)
