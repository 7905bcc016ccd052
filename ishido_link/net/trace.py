"""`--trace`: every message, decoded, one JSON object a line.

Only what crosses the wire is written. The code, the keys, the match's secret and unrevealed links never do.
"""

import contextlib
import errno
import json
import os
import time
from datetime import UTC, datetime
from pathlib import Path

from ishido_link.protocol.wire.codec import to_map
from ishido_link.protocol.wire.messages import Message
from ishido_link.store.files import StoreError, failure

VERSION = 1

_FLAGS = os.O_WRONLY | os.O_APPEND | os.O_CREAT | getattr(os, "O_NONBLOCK", 0) | getattr(os, "O_BINARY", 0)
_WAITING_LIMIT_BYTES = 16_000_000
_PATIENCE_S = 1.0


class Trace:
    """A pipe that is not being read never holds up the game: its lines wait here."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._descriptor: int | None = None
        self._waiting = bytearray()
        self._write()

    def note(self, connection: int, direction: str, message: Message) -> None:
        line = {
            "version": VERSION,
            "time": datetime.now(UTC).isoformat(timespec="milliseconds"),
            "connection": connection,
            "direction": direction,
            "message": to_map(message),
        }
        self._waiting += json.dumps(line, default=bytes.hex).encode() + b"\n"
        self._write()
        if len(self._waiting) > _WAITING_LIMIT_BYTES:
            raise failure("write", self._path, OSError("nothing is reading it"))

    def close(self) -> None:
        """Lines that still wait are given up once nobody has taken any for a second."""
        due = time.monotonic() + _PATIENCE_S
        with contextlib.suppress(StoreError):
            while (before := len(self._waiting)) and time.monotonic() < due:
                time.sleep(0.01)
                self._write()
                due = time.monotonic() + _PATIENCE_S if len(self._waiting) < before else due
        if self._descriptor is not None:
            os.close(self._descriptor)

    def _write(self) -> None:
        try:
            if self._descriptor is None:
                self._descriptor = os.open(self._path, _FLAGS, 0o666)
            while self._waiting:
                del self._waiting[: os.write(self._descriptor, self._waiting)]
        except OSError as error:
            unread = isinstance(error, BlockingIOError) or (
                error.errno == errno.ENXIO and self._path.is_fifo()
            )
            if not unread:
                raise failure("write", self._path, error) from error
