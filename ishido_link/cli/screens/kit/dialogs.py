"""Small boxes over the page: a message, a question and a line to type."""

from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

from ishido_link.engine.errors import IshidoError

from .canvas import Area, Canvas
from .chrome import clicked, draw_box, draw_keys
from .fields import Text
from .look import Look
from .shell import Page, Shell
from .text import sentence, wrap

T = TypeVar("T")

_WIDTH = 54


class Question(Page[str | None]):
    """Finishes with the key of the chosen `(key, label)` answer, or with None on Esc.

    The first answer is the one that Enter gives, so it should be harmless.
    """

    floats = True

    def __init__(self, title: str, text: str, answers: Sequence[tuple[str, str]]) -> None:
        super().__init__()
        self.title = title
        self.text = text
        self.answers = answers
        self.index = 0

    def draw(self, canvas: Canvas, look: Look) -> None:
        labels = [f"[ {key} {label} ]" if key else f"[ {label} ]" for key, label in self.answers]
        width = max(_WIDTH, sum(len(label) + 2 for label in labels) - 2)
        height = min(len(wrap(self.text, width)), canvas.area.height - 8)
        room = draw_box(canvas, look, canvas.area.centred(width + 6, height + 6), self.title)
        canvas.paragraph(room._replace(height=height), self.text, look.text)
        x, y = room.x, room.bottom - 1
        for index, label in enumerate(labels):
            end = canvas.put(x, y, label, look.selected if index == self.index else look.text)
            if index == self.index:
                canvas.selection = (x + 2, y)
            canvas.on_mouse(Area(x, y, end - x, 1), clicked(self.finish, self.answers[index][0]))
            x = end + 2

    def key(self, key: str) -> None:
        if key == "escape":
            self.finish(None)
        elif key in ("enter", " "):
            self.finish(self.answers[self.index][0])
        elif key in dict(self.answers):
            self.finish(key)
        elif step := {"left": -1, "up": -1, "s-tab": -1, "right": 1, "down": 1, "tab": 1}.get(key):
            self.index = (self.index + step) % len(self.answers)


class Prompt(Page[T | None], Generic[T]):
    """Finishes with the field's value, or with None on Esc."""

    floats = True
    typing = True

    def __init__(self, title: str, text: str, field: Text[T]) -> None:
        super().__init__()
        self.title = title
        self.text = text
        self.field = field
        self.error = ""

    def draw(self, canvas: Canvas, look: Look) -> None:
        height = len(wrap(self.text, _WIDTH)) + (len(wrap(self.error, _WIDTH)) + 1 if self.error else 0)
        room = draw_box(canvas, look, canvas.area.centred(_WIDTH + 6, height + 8), self.title)
        y = canvas.paragraph(room, self.text, look.text) + 1
        self.field.draw(canvas, look, Area(room.x, y, room.width, 1), True)
        canvas.paragraph(Area(room.x, y + 2, room.width, room.bottom - y - 3), self.error, look.warning)
        keys = Area(room.x, room.bottom - 1, room.width, 1)
        draw_keys(canvas, look, keys, [("Enter", "done"), ("Esc", "cancel")], self.key)

    def key(self, key: str) -> None:
        self.error = ""
        if key == "escape":
            self.finish(None)
        elif key != "enter":
            self.field.key(key)
        else:
            try:
                self.finish(self.field.value)
            except IshidoError as error:
                self.error = sentence(str(error))

    def paste(self, text: str) -> None:
        self.field.paste(text)


async def message(shell: Shell, title: str, text: str) -> None:
    await shell.show(Question(title, text, [("", "OK")]))


async def confirm(shell: Shell, title: str, text: str, yes: str = "Yes", no: str = "No") -> bool:
    """`y` agrees; `n`, Esc and a bare Enter do not."""
    return await shell.show(Question(title, text, [("n", no), ("y", yes)])) == "y"


async def ask(shell: Shell, title: str, text: str, parse: Callable[[str], T], start: str = "") -> T | None:
    """A typed line that `parse` accepts, or None on Esc."""
    return await shell.show(Prompt(title, text, Text("", start, parse)))
