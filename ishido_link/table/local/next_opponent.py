"""Which bot the menu offers first."""

import contextlib

from ishido_link.bots import LADDER, PLAYING_BOTS, step_above
from ishido_link.engine import IshidoError
from ishido_link.store.folders import list_files
from ishido_link.store.records import archive_folder, read_record
from ishido_link.table.events import Mode

_LATEST = 20  # so that a long history costs nothing


def next_opponent() -> str:
    """The bot of the latest unassisted game or, if that was won, the step above it."""
    names = [file.name for file in list_files(archive_folder()) if file.name.startswith(Mode.COMPUTER)]
    for name in names[:_LATEST]:
        with contextlib.suppress(IshidoError):  # the list of past games names a damaged one
            record = read_record(archive_folder() / name)
            bot = str(record.notes.get("opponent"))
            if bot in PLAYING_BOTS and not record.notes.get("assisted"):
                return (step_above(bot) if record.verify().result.winner == 0 else None) or bot
    return LADDER[0]
