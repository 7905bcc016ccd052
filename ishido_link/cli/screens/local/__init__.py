"""The screens for playing on one machine. The main menu imports this, so each flow is loaded when chosen."""

from __future__ import annotations

import importlib
from typing import TYPE_CHECKING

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
    entries = (_CONTINUE, *_ENTRIES) if unfinished else _ENTRIES
    return [(label, _loaded_late(module, name)) for label, module, name in entries]


def _loaded_late(module: str, name: str) -> Flow:
    async def flow(shell: Shell) -> None:
        await getattr(importlib.import_module(f"{__name__}.{module}"), name)(shell)

    return flow
