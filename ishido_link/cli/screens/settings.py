"""The settings screen. Each change shows at once, and is kept only on Enter."""

from dataclasses import replace
from typing import Any

from ishido_link.engine import STONES, IshidoError
from ishido_link.store.settings import PALETTES, STONE_SETS, THEMES, Settings, settings_path

from .board.tiles import SMALLEST
from .board.view import draw_stone
from .common_fields import name_field, timer_field
from .kit.canvas import Area, Canvas
from .kit.fields import AnyField, Choice
from .kit.forms import Form
from .kit.look import Look
from .kit.shell import Shell
from .kit.text import sentence

_LOOK = ("stones", "palette", "theme")


def _fields(settings: Settings) -> dict[str, AnyField]:
    def choice(label: str, options: tuple[str, ...], value: str, help: str) -> Choice[str]:
        return Choice(label, [(option, option) for option in options], value, help)

    def switch(label: str, value: bool, help: str) -> Choice[bool]:
        return Choice(label, [("off", False), ("on", True)], value, help)

    def own(key: str, in_use: object) -> str:
        return f"Your own {key} {'replace these; see' if in_use else 'can go in'} {settings_path()}"

    return {
        "name": name_field(settings.name),
        "stones": choice("Stone set", STONE_SETS, settings.stones, own("symbols", settings.symbols)),
        "palette": choice("Palette", PALETTES, settings.palette, own("colours", settings.colours)),
        "theme": choice(
            "Board theme", THEMES, settings.theme, "Only you see it, as with stones and palette."
        ),
        "bell": switch("Bell", settings.bell, "Rings for a guest, for your turn, and shortly before a skip."),
        "timer": timer_field(settings.timer),
        "explain_refusals": switch(
            "Explain refusals", settings.explain_refusals, "Say why a stone does not fit where you put it."
        ),
        "always_hint": switch(
            "Always hint",
            settings.always_hint,
            "Mark every legal square in one-player games. Those games enter no high-score table.",
        ),
        "motion": switch("Animate moves", settings.motion, "A new stone shows what it matched."),
        "legal_cursor": switch("Legal cursor", settings.legal_cursor, "It counts as a hint."),
        "confirm_place": switch(
            "Confirm placing",
            settings.confirm_place,
            "A stone is placed by a second press, in link games too.",
        ),
    }


def _draw_stones(canvas: Canvas, look: Look, area: Area) -> None:
    for stone in STONES:
        x, y = area.x + stone.symbol * SMALLEST.width, area.y - 1 + stone.colour * SMALLEST.height
        draw_stone(canvas, look, x, y, stone, SMALLEST)


async def edit_settings(shell: Shell) -> None:
    before = shell.settings
    fields = _fields(before)

    def preview() -> None:
        shell.use_settings(replace(before, **{key: fields[key].value for key in _LOOK}))

    form = Form("Settings", list(fields.values()), "Save", on_change=preview, draw_aside=_draw_stones)
    while await shell.show(form):
        values: dict[str, Any] = {key: field.value for key, field in fields.items()}
        changes = {key: value for key, value in values.items() if value != getattr(before, key)}
        try:
            if changes:
                shell.change_settings(**changes)
        except IshidoError as error:
            form.error = sentence(f"not saved: {error}")
        else:
            return
    shell.use_settings(before)
