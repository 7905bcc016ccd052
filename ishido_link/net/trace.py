"""`--trace`: every message, decoded, one JSON object a line.

Only what crosses the wire is written. The code, the keys, the match's secret and unrevealed links never do.
"""

import json
from datetime import UTC, datetime
from pathlib import Path

from ishido_link.protocol.codec import to_map
from ishido_link.protocol.messages import Message
from ishido_link.store.files import failure

VERSION = 1


class Trace:
    def __init__(self, path: Path) -> None:
        self._path = path
        try:
            self._file = path.open("ab", buffering=0)
        except OSError as error:
            raise failure("write", path, error) from error

    def note(self, connection: int, direction: str, message: Message) -> None:
        line = {
            "version": VERSION,
            "time": datetime.now(UTC).isoformat(timespec="milliseconds"),
            "connection": connection,
            "direction": direction,
            "message": to_map(message),
        }
        try:
            self._file.write(json.dumps(line, default=bytes.hex).encode() + b"\n")
        except OSError as error:
            raise failure("write", self._path, error) from error

    def close(self) -> None:
        self._file.close()
