"""What the computer suggests: a square for a hint, and the next opponent to try."""

import contextlib
from random import Random

from ishido_link.bots import LADDER, PLAYING_BOTS, make_bot, step_above
from ishido_link.engine import Game, IshidoError, Square
from ishido_link.store.folders import list_files
from ishido_link.store.records import archive_folder, read_record
from ishido_link.table.events import Mode

from .setup import ADVISER

_LATEST = 20  # games that `next_opponent` reads, so that a long history costs nothing


def squares_by_points(game: Game) -> tuple[Square, ...]:
    return tuple(sorted(game.legal, key=lambda at: (-game.points_for(at), -game.board.ways(at))))


def advised_square(game: Game, random: Random) -> Square:
    """This searches, so it belongs in a thread."""
    square = make_bot(ADVISER, random).choose(game)
    assert isinstance(square, Square)
    return square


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
