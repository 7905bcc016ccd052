"""The screens for playing on one machine. The main menu imports this, so each flow is loaded when chosen."""

from __future__ import annotations

import importlib
from typing import TYPE_CHECKING

from ishido_link.store.files import data_folder

if TYPE_CHECKING:
    from ..shell import Flow, Shell

_CONTINUE = (
    "Continue the unfinished game",
    "kept_games",
    "continue_game",
    "Pick up your latest game where you left it.",
)
_ENTRIES = (
    ("Learn to play", "lesson", "take_lesson", "Six small puzzles that teach the rules."),
    ("Solitaire", "new_game", "solitaire", "Play alone, with hints and undo if you like."),
    ("Tournament", "tournaments", "tournaments", "Everyone plays the same deal; the best score wins."),
    ("Against the computer", "new_game", "computer", "Take turns with a bot, from random to master."),
    ("Hotseat", "new_game", "hotseat", "Two players take turns at this keyboard."),
    ("Demo", "new_game", "demo", "Watch a bot play, and take over when you like."),
    ("Open a saved game", "kept_games", "saved_games", "Games that you saved by name or left unfinished."),
    ("Past games", "kept_games", "past_games", "Step through any finished game."),
    ("High scores", "high_scores", "high_scores", "The top ten for each mode, level and scoring."),
    ("Settings", "settings", "edit_settings", "Your name, the stones and colours, the bell and the timer."),
)


def menu_entries() -> list[tuple[str, Flow, str]]:
    """Each entry's label, its flow, and a line that explains it."""
    unfinished = any(data_folder().glob("unfinished/*.json"))
    entries = (_CONTINUE, *_ENTRIES) if unfinished else _ENTRIES
    return [(label, _loaded_late(module, name), help) for label, module, name, help in entries]


def _loaded_late(module: str, name: str) -> Flow:
    async def flow(shell: Shell) -> None:
        await getattr(importlib.import_module(f"{__name__}.{module}"), name)(shell)

    return flow
