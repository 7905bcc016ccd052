"""The game that a command is given: a file or a token, and what looking at it would give away."""

import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from ishido_link.engine import AnyRecord, OpenProof
from ishido_link.engine.challenges import mentions_token, read_token
from ishido_link.store.challenges import mark_seen, spoiled_by, spoiler_warning, unspoiled
from ishido_link.store.records import read_record
from ishido_link.store.tournaments import Tournament


class NamedGame(NamedTuple):
    record: AnyRecord
    spoils: list[Tournament]


def named_game(text: str, find: Callable[[str], Path] = Path) -> NamedGame:
    # Unlike `Path.exists`, this takes text that is too long for a name.
    if mentions_token(text) and not os.path.exists(text):  # noqa: PTH110
        record: AnyRecord = read_token(text)
        assert isinstance(record.proof, OpenProof)
        return NamedGame(record, unspoiled(record.proof, record.rules))
    record = read_record(find(text))
    return NamedGame(record, spoiled_by(record))


def agree_to_spoil(tournaments: list[Tournament], *, unattended: bool) -> bool:
    """Ask before showing a deal that waits to be played. If nobody can be asked, it is only said."""
    if not tournaments:
        return True
    warning = spoiler_warning(tournaments[0])
    if unattended or not (sys.stdin and sys.stdin.isatty()):
        print(f"ishido-link: {warning}", file=sys.stderr)
    else:
        print(f"{warning}\nLook anyway? [y/N] ", end="", file=sys.stderr, flush=True)
        if sys.stdin.readline().strip().lower() not in ("y", "yes"):
            return False
    mark_seen(tournaments)
    return True
