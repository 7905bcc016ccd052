"""A question or menu over a game. Only the arrows and the mouse choose, so no typing can answer it."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import trio

from ..kit.canvas import Area, Canvas
from ..kit.chrome import clicked, draw_box
from ..kit.look import Look
from ..kit.shell import Page, Shell
from ..kit.text import pad, width_of, wrap

_WIDTH = 44
_STEPS = {"up": -1, "left": -1, "down": 1, "right": 1}
_PAST = "The game has moved on since this was asked, so nothing is done."


class Answer(NamedTuple):
    label: str
    do: Callable[[], object] = lambda: None
    key: str = ""  # shown beside it, as the short way


class GameQuestion(Page[None]):
    """The first answer does nothing. Once `holds` fails it is the only one.

    The box stays up even then: if it vanished, the arrow and Enter meant for it would place a stone.
    """

    floats = True

    def __init__(self, title: str, text: str, answers: Sequence[Answer], holds: Callable[[], bool]) -> None:
        super().__init__()
        self._title = title
        self._text = text
        self._answers = answers
        self._holds = holds
        self._index = 0
        self._nudged = False

    @property
    def answers(self) -> Sequence[Answer]:
        return self._answers if self._holds() else [Answer("Back to the game")]

    def nudge(self) -> None:
        """Someone typed."""
        self._index, self._nudged = 0, True

    def draw(self, canvas: Canvas, look: Look) -> None:
        answers = self.answers
        text = self._text if answers is self._answers else _PAST
        lines = [*wrap(text, _WIDTH), ""] if text else []
        box = canvas.area.centred(_WIDTH + 6, len(lines) + len(answers) + 4)
        room = draw_box(canvas, look, box, self._title)
        for y, line in enumerate(lines, room.y):
            canvas.put(room.x, y, line, look.text)
        for index, answer in enumerate(answers):
            row = Area(room.x - 1, room.y + len(lines) + index, room.width + 2, 1)
            selected = index == self._index % len(answers)
            label = pad(f"{'►' if selected else ' '} {answer.label}", row.width - width_of(answer.key) - 1)
            styles = (look.selected, look.selected) if selected else (look.text, look.dim)
            canvas.spans(row.x, row.y, zip((label, f"{answer.key} "), styles, strict=True))
            canvas.on_mouse(row, clicked(self._choose, index), clicked(self._select, index))
            if selected:
                canvas.selection = (row.x + 2, row.y)
        advice = (
            " Letters do not answer: use ↑↓, then Enter " if self._nudged else " ↑↓ choose · Enter · Esc "
        )
        canvas.put_centred(box, box.bottom - 1, advice, look.warning if self._nudged else look.dim)

    def key(self, key: str) -> None:
        if key == "escape":
            self.finish(None)
        elif key == "enter":
            self._choose(self._index)
        elif key in _STEPS:
            self._select(self._index + _STEPS[key])

    def _select(self, index: int) -> None:
        self._index, self._nudged = index % len(self.answers), False

    def _choose(self, index: int) -> None:
        answers = self.answers
        self.finish(None)
        answers[index % len(answers)].do()


async def agree(shell: Shell, title: str, text: str, no: str, yes: str) -> bool:
    """Ask such a question on a page that has no table."""
    agreed = trio.Event()
    await shell.show(GameQuestion(title, text, [Answer(no), Answer(yes, agreed.set)], lambda: True))
    return agreed.is_set()
