"""A page of fields."""

from collections.abc import Callable, Sequence
from functools import partial

from ishido_link.engine.errors import IshidoError

from .canvas import Area, Canvas
from .chrome import clicked, draw_page
from .fields import AnyField, Choice
from .look import Look
from .shell import Page
from .text import sentence, width_of

_FIELD_WIDTH = 52


class Form(Page[bool]):
    """Finishes with True once every field is good, or with False on Esc. Read each field's `value` then.

    Enter submits from any field, and `submit` labels its button. `on_change` is called after each edit,
    and an `IshidoError` from it is shown. `draw_aside` may fill the room to the right of the fields, which
    are then narrower. Set `error` before showing a form again to say what went wrong.
    """

    typing = True

    def __init__(
        self,
        title: str,
        fields: Sequence[AnyField],
        submit: str,
        *,
        intro: str = "",
        on_change: Callable[[], None] | None = None,
        draw_aside: Callable[[Canvas, Look, Area], None] | None = None,
    ) -> None:
        super().__init__()
        self.title = title
        self.fields = fields
        self.submit = submit
        self.intro = intro
        self.error = ""
        self.focus = 0  # one past the fields is the button
        self._on_change = on_change
        self._draw_aside = draw_aside

    def draw(self, canvas: Canvas, look: Look) -> None:
        field = self._focused
        hints = [("↑↓", "field"), ("Enter", self.submit.lower()), ("Esc", "back")]
        if isinstance(field, Choice):
            hints.insert(1, ("←→", "change"))
        room = draw_page(canvas, look, self.title, hints, self.key)
        y = canvas.paragraph(room, self.intro, look.text) + 1 if self.intro else room.y
        step = 2 if y + 2 * len(self.fields) + 4 <= room.bottom else 1
        left = room.x + max(width_of(each.label) for each in self.fields) + 5
        width = min(room.right - left, _FIELD_WIDTH // 2 if self._draw_aside else _FIELD_WIDTH)
        if self._draw_aside:
            self._draw_aside(canvas, look, Area(left + width + 2, y, room.right - left - width - 2, 12))
        for index, each in enumerate(self.fields):
            focused = index == self.focus
            canvas.put(
                room.x, y, f"{'►' if focused else ' '} {each.label}", look.accent if focused else look.text
            )
            if focused:
                canvas.selection = (left + 1, y)
            each.draw(canvas, look, Area(left, y, width, 1), focused)
            canvas.on_mouse(Area(room.x, y, left - room.x, 1), clicked(self._click_label, index))
            canvas.on_mouse(Area(left - 1, y, width + 1, 1), partial(self._click_value, index))
            y += step
        y += 2 - step
        end = canvas.put(left, y, f"[ {self.submit} ]", look.accent if field else look.selected)
        if not field:
            canvas.selection = (left + 2, y)
        canvas.on_mouse(Area(left, y, end - left, 1), clicked(self._submit))
        note = Area(room.x, y + 2, room.width, room.bottom - y - 2)
        if self.error:
            canvas.paragraph(note, self.error, look.warning)
        elif field:
            canvas.paragraph(note, field.help, look.dim)

    def key(self, key: str) -> None:
        if key == "escape":
            self.finish(False)
        elif key == "enter":
            self._submit()
        elif step := {"up": -1, "s-tab": -1, "down": 1, "tab": 1}.get(key):
            self.focus = (self.focus + step) % (len(self.fields) + 1)
            self.error = ""
        elif self._focused:
            self._focused.key(key)
            self._changed()

    def paste(self, text: str) -> None:
        if self._focused:
            self._focused.paste(text)
            self._changed()

    @property
    def _focused(self) -> AnyField | None:
        return self.fields[self.focus] if self.focus < len(self.fields) else None

    def _click_label(self, index: int) -> None:
        self.focus = index

    def _click_value(self, index: int, x: int, y: int) -> None:
        self.focus = index
        self.fields[index].click(x)
        self._changed()

    def _changed(self) -> None:
        self.error = ""
        try:
            if self._on_change:
                self._on_change()
        except IshidoError as error:
            self.error = sentence(str(error))

    def _submit(self) -> None:
        for index, field in enumerate(self.fields):
            try:
                _ = field.value
            except IshidoError as error:
                self.focus, self.error = index, f"{field.label}: {error}"
                return
        self.error = ""
        self.finish(True)
