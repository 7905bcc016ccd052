"""Which bot the menu offers first."""

import contextlib

from ishido_link.bots import LADDER, PLAYING_BOTS, step_above
from ishido_link.engine import IshidoError
from ishido_link.store.records import archive_folder, read_record
from ishido_link.table.events import Mode

_LATEST = 20  # so that a long history costs nothing


def next_opponent() -> str:
    """The bot of the latest unassisted game or, if that was won, the step above it."""
    # A kept game is named for its mode and the time.
    for path in sorted(archive_folder().glob(f"{Mode.COMPUTER}-*.json"), reverse=True)[:_LATEST]:
        with contextlib.suppress(IshidoError):  # the list of past games names a damaged one
            record = read_record(path)
            bot = str(record.notes.get("opponent"))
            if bot in PLAYING_BOTS and not record.notes.get("assisted"):
                return (step_above(bot) if record.verify().result.winner == 0 else None) or bot
    return LADDER[0]
