"""The fields of a form."""

from collections.abc import Callable, Sequence
from typing import Any, Generic, TypeVar

from ishido_link.engine import NotationError
from ishido_link.engine.text import clean_text, quote

from .canvas import Area, Canvas
from .look import Look
from .text import head, width_of

T = TypeVar("T")


class Field(Generic[T]):
    """`help` is shown while the field has the focus."""

    def __init__(self, label: str, help: str) -> None:
        self.label = label
        self.help = help

    @property
    def value(self) -> T:
        """Raises an `IshidoError` for bad input, which a form shows before it lets anyone read this."""
        raise NotImplementedError

    def draw(self, canvas: Canvas, look: Look, area: Area, focused: bool) -> None:
        raise NotImplementedError

    def key(self, key: str) -> None:
        raise NotImplementedError

    def paste(self, text: str) -> None:
        pass

    def click(self, x: int) -> None:
        pass


class Choice(Field[T]):
    """One of a few `(label, value)` options, changed with Left, Right and Space."""

    def __init__(self, label: str, options: Sequence[tuple[str, T]], value: T, help: str = "") -> None:
        super().__init__(label, help)
        self.options = options
        self.index = next((index for index, option in enumerate(options) if option[1] == value), 0)

    @property
    def value(self) -> T:
        return self.options[self.index][1]

    def draw(self, canvas: Canvas, look: Look, area: Area, focused: bool) -> None:
        arrows = look.accent if focused else look.dim
        label = self.options[self.index][0]
        spans = [("‹ ", arrows), (label, look.strong if focused else look.text), (" ›", arrows)]
        canvas.spans(area.x - 1, area.y, spans, area.width + 1)

    def key(self, key: str) -> None:
        self.index = (self.index + {"left": -1, "right": 1, " ": 1}.get(key, 0)) % len(self.options)

    def click(self, x: int) -> None:
        self.key("left" if x < 2 else "right")


class Text(Field[T]):
    """A line of text. `parse` turns it into the value, or raises an `IshidoError`.

    `blank` is shown dimly while the field is empty, to say what that means. Typing replaces the text
    that the field began with; an arrow or Backspace edits it.
    """

    def __init__(
        self,
        label: str,
        text: str,
        parse: Callable[[str], T],
        help: str = "",
        *,
        blank: str = "",
        limit: int = 600,
    ) -> None:
        super().__init__(label, help)
        self.text = text
        self._parse = parse
        self._blank = blank
        self._limit = limit
        self._caret = len(text)
        self._untouched = bool(text)

    @property
    def value(self) -> T:
        return self._parse(self.text.strip())

    def draw(self, canvas: Canvas, look: Look, area: Area, focused: bool) -> None:
        canvas.fill(area, look.field if focused else look.text)
        start = max(0, self._caret - area.width) if focused else 0
        while focused and width_of(self.text[start : self._caret]) > area.width - 2:
            start += 1
        if self.text:
            style = (f"{look.field} reverse" if self._untouched else look.field) if focused else look.text
            canvas.put(area.x + 1, area.y, head(self.text[start:], area.width - 1), style)
        else:
            canvas.put(
                area.x + 1, area.y, self._blank, look.blank_field if focused else look.dim, area.width - 1
            )
        if focused:
            canvas.caret = (area.x + 1 + width_of(self.text[start : self._caret]), area.y)

    def key(self, key: str) -> None:
        if len(key) == 1:
            self._insert(key if key == " " else clean_text(key))
            return
        self._untouched = False
        before, after = self.text[: self._caret], self.text[self._caret :]
        match key:
            case "backspace":
                before = before[:-1]
            case "delete":
                after = after[1:]
            case "c-u":
                before = ""
            case "c-k":
                after = ""
            case "c-w":
                before = before[: before.rstrip().rfind(" ") + 1]
            case "left":
                before, after = before[:-1], before[-1:] + after
            case "right":
                before, after = before + after[:1], after[1:]
            case "home" | "c-a":
                before, after = "", self.text
            case "end" | "c-e":
                before, after = self.text, ""
        self.text, self._caret = before + after, len(before)

    def paste(self, text: str) -> None:
        self._insert(clean_text(text[: 4 * self._limit]))

    def _insert(self, text: str) -> None:
        if self._untouched:
            self.text, self._caret, self._untouched = "", 0, False
        text = text[: max(0, self._limit - len(self.text))]
        self.text = self.text[: self._caret] + text + self.text[self._caret :]
        self._caret += len(text)


def whole_number(lowest: int, highest: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if not (text.isdecimal() and len(text) < 20 and lowest <= int(text) <= highest):
            raise NotationError(f"{quote(text)} is not a whole number from {lowest} to {highest}")
        return int(text)

    return parse


def optional(parse: Callable[[str], T]) -> Callable[[str], T | None]:
    """A blank field gives None."""
    return lambda text: parse(text) if text else None


AnyField = Field[Any]
