"""The screens for playing on one machine. The main menu imports this, so each flow is loaded when chosen."""

from __future__ import annotations

import importlib
from typing import TYPE_CHECKING

from ishido_link.engine import IshidoError
from ishido_link.store.files import data_folder

if TYPE_CHECKING:
    from ..shell import Flow, Shell

_CONTINUE = ("Continue the unfinished game", "kept_games", "continue_game")
_ENTRIES = (
    ("Learn to play", "lesson", "take_lesson"),
    ("Solitaire", "new_game", "solitaire"),
    ("Tournament", "tournaments", "tournaments"),
    ("Against the computer", "new_game", "computer"),
    ("Hotseat", "new_game", "hotseat"),
    ("Demo", "new_game", "demo"),
    ("Open a saved game", "kept_games", "saved_games"),
    ("Past games", "kept_games", "past_games"),
    ("High scores", "high_scores", "high_scores"),
    ("Settings", "settings", "edit_settings"),
)


def menu_entries() -> list[tuple[str, Flow]]:
    unfinished = any(data_folder().glob("unfinished/*.json"))
    return [(entry[0], _loaded_late(*entry)) for entry in (_CONTINUE,) * unfinished + _ENTRIES]


def _loaded_late(label: str, module: str, name: str) -> Flow:
    async def flow(shell: Shell) -> None:
        from ..dialogs import message
        from ..text import sentence

        try:
            await getattr(importlib.import_module(f"{__name__}.{module}"), name)(shell)
        except IshidoError as error:
            await message(shell, label, sentence(str(error)))

    return flow
