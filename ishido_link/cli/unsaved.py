"""The last resort for games that a table could not keep."""

import tempfile
from collections.abc import Sequence
from pathlib import Path

from ishido_link.engine import AnyRecord
from ishido_link.engine.text import clean_text
from ishido_link.store.files import StoreError
from ishido_link.store.records import numbered, write_record


def rescue(records: Sequence[AnyRecord], fault: str) -> StoreError:
    """Try the folder for temporary files, and return the error that says how things stand."""
    try:
        path = Path(tempfile.mkdtemp(prefix="ishido-link-")) / "game.json"
        for number, record in enumerate(records, start=1):
            write_record(numbered(path, number), record)
    except (OSError, StoreError):
        return StoreError(
            f"the game is not saved: {fault}", flag_hint="next time, --record FILE names a second place"
        )
    return StoreError(
        f"the game is not saved in its usual place: {fault}. A copy is in {clean_text(str(path))}, "
        "among the temporary files; move it to a safe place",
        flag_hint="`ishido-link play --open FILE` opens it",
    )
