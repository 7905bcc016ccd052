"""The small JSON files that state their format and version: high scores, tournaments and friends."""

import contextlib
import json
import os
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import Any, TypeVar

from ishido_link.engine import NotationError, RecordError
from ishido_link.engine.json_reader import Value, read_document
from ishido_link.engine.text import clean_text, quote

from .files import StoreError, failure, read_text, write_atomically

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Format:
    name: str
    version: int
    noun: str  # for messages
    private: bool = False

    def read(self, path: Path, parse: Callable[[Value], T]) -> T | None:
        """None if there is no such file. An error names the file, the place and the cause."""
        try:
            return parse(read_document(read_text(path), self.name, self.version, self.noun))
        except StoreError as error:
            if isinstance(error.__cause__, FileNotFoundError):
                return None
            raise
        except (RecordError, NotationError) as error:
            raise StoreError(f"{clean_text(str(path))}: {error}") from None

    def write(self, path: Path, content: Mapping[str, Any]) -> None:
        document = {"format": self.name, "version": self.version, **content}
        write_atomically(
            path, (json.dumps(document, ensure_ascii=False, indent=1) + "\n").encode(), private=self.private
        )


def parse_date(text: str) -> date:
    try:
        return date.fromisoformat(text.strip())
    except ValueError:
        raise NotationError(f"{quote(text)} is not a date like 2025-12-31") from None


def json_files(folder: Path) -> list[tuple[str, os.stat_result]]:
    """Each one's name and status, the latest first. Another copy may be removing some meanwhile."""
    found = []
    with contextlib.suppress(OSError), os.scandir(folder) as entries:
        for entry in entries:
            if entry.name.endswith(".json"):
                with contextlib.suppress(OSError):
                    found.append((entry.name, entry.stat()))
    return sorted(found, key=lambda file: file[1].st_mtime_ns, reverse=True)


def latest_first(folder: Path) -> list[Path]:
    return [folder / name for name, _ in json_files(folder)]


def delete(path: Path) -> None:
    try:
        path.unlink(missing_ok=True)
    except OSError as error:
        raise failure("delete", path, error) from error
