"""The outcome of every past game. An index remembers them, and losing it costs only the time to read them."""

import contextlib
import json
import time
import zlib
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from ishido_link.engine import IshidoError, Reason
from ishido_link.engine.json_reader import Value
from ishido_link.engine.record_reader import read_players, read_result
from ishido_link.engine.record_writer import result_json

from .documents import delete, json_files
from .files import SIZE_LIMIT_BYTES, StoreError, data_folder, read_bytes, write_atomically
from .records import archive_folder, read_record

VERSION = 1  # raise it when `PastGame` changes, or the weights that judge a loss
_MOMENT_S = 0.02
_INDEX_LIMIT_BYTES = 100_000_000


class PastGame(NamedTuple):
    """A file that cannot be read has no players."""

    file: str
    stamp: str  # tells whether the file has changed
    when: float
    mode: str = ""
    boards: int = 1
    players: tuple[str, ...] = ()
    scores: tuple[int, ...] = ()
    four_ways: tuple[int, ...] = ()
    winner: int | None = None
    reason: str = ""
    assisted: bool = False
    losses: tuple[float, ...] | None = None  # each player's, once the game has been reviewed

    @property
    def path(self) -> Path:
        return archive_folder() / self.file

    @property
    def decided(self) -> bool:
        return bool(self.players) and self.reason not in (Reason.UNFINISHED, Reason.BROKEN)

    @property
    def shares_board(self) -> bool:
        return len(self.players) > self.boards


def index_path() -> Path:
    return data_folder() / "history.index"


class History:
    """It opens with what the index knows. `read_on` adds the other records, the latest first."""

    def __init__(self) -> None:
        self._games = _read_index()
        self._changed = False
        self.look_again()

    def look_again(self) -> None:
        known, self._games = self._games, {}
        self.unread: list[PastGame] = []
        for name, status in reversed(json_files(archive_folder())):
            stamp = f"{status.st_mtime_ns} {status.st_size}"
            if name in known and known[name].stamp == stamp:
                self._games[name] = known[name]
            else:
                self.unread.append(PastGame(name, stamp, status.st_mtime))
        self._changed |= len(self._games) < len(known)
        self.read_on()

    @property
    def games(self) -> list[PastGame]:
        """Those read so far, the latest first."""
        return sorted(self._games.values(), key=lambda game: (game.when, game.stamp), reverse=True)

    def read_on(self) -> None:
        """Read for a moment."""
        due = time.monotonic() + _MOMENT_S
        while self.unread:
            self.note(_read_game(self.unread.pop()))
            if time.monotonic() > due:
                return

    def note(self, game: PastGame) -> None:
        self._games[game.file] = game
        self._changed = True

    def delete(self, game: PastGame) -> None:
        delete(game.path)
        del self._games[game.file]

    def close(self) -> None:
        if self._changed:
            # What could not be read may be readable next time, without having changed.
            body = json.dumps([game for game in self._games.values() if game.players]).encode()
            with contextlib.suppress(StoreError):
                write_atomically(index_path(), _first_line(body) + b"\n" + body)


def _first_line(body: bytes) -> bytes:
    return b"ishido-history %d %08x" % (VERSION, zlib.crc32(body))


def _read_index() -> dict[str, PastGame]:
    try:
        first_line, _, body = read_bytes(index_path(), _INDEX_LIMIT_BYTES).partition(b"\n")
    except StoreError:
        return {}
    rows = json.loads(body) if first_line == _first_line(body) else []
    return {row[0]: PastGame._make(tuple(x) if type(x) is list else x for x in row) for row in rows}


def _read_game(unread: PastGame) -> PastGame:
    # Replaying takes thirty times as long, so a record as we write it is taken at its word.
    with contextlib.suppress(IshidoError, ValueError, RecursionError):
        return _described(unread, Value(json.loads(read_bytes(unread.path, SIZE_LIMIT_BYTES)), ""))
    with contextlib.suppress(IshidoError):
        record = read_record(unread.path)
        return _described(
            unread, Value(record.to_json() | {"result": result_json(record.verify().result)}, "")
        )
    return unread


def _described(unread: PastGame, record: Value) -> PastGame:
    notes = record.mapping()
    players = read_players(record, 1)
    result = read_result(record["result"], len(players))
    try:
        when = datetime.fromisoformat(str(notes.get("date"))).astimezone().timestamp()
    except (ValueError, OverflowError, OSError):
        when = unread.when
    return unread._replace(
        when=when,
        mode=str(notes.get("mode", "")),
        boards=2 if notes.get("format") == "ishido-two-boards" else 1,
        players=players,
        scores=result.scores,
        four_ways=result.four_ways,
        winner=result.winner,
        reason=result.reason.value,
        assisted=notes.get("assisted") is True,
    )
