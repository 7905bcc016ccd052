"""Which files in a folder of games are ours, and which of them is the latest."""

import contextlib
import os
from pathlib import Path
from typing import NamedTuple

# Other programs mark their own files so: a Mac's `._NAME`, an editor's lock, a sync tool's partial download.
FOREIGN_MARKS = (".", "~")
_STEP_NS = 1_000_000


class Listed(NamedTuple):
    name: str
    status: os.stat_result


def list_files(folder: Path, suffix: str = ".json") -> list[Listed]:
    """The latest first. Another running copy may be removing some meanwhile."""
    found = []
    with contextlib.suppress(OSError), os.scandir(folder) as entries:
        for entry in entries:
            if entry.name.endswith(suffix) and not entry.name.startswith(FOREIGN_MARKS):
                with contextlib.suppress(OSError):
                    if entry.is_file():
                        found.append(Listed(entry.name, entry.stat()))
    return sorted(found, key=lambda file: file.status.st_mtime_ns, reverse=True)


def latest_first(folder: Path) -> list[Path]:
    return [folder / file.name for file in list_files(folder)]


def make_latest(path: Path) -> None:
    """Keep the file that was just written ahead of the others, whatever the clock said when they were.

    Any that is dated later is dated back to just before it, and they keep their order.
    """
    with contextlib.suppress(OSError):  # the order is not worth stopping a game for
        limit_ns = path.stat().st_mtime_ns + 1
        for file in list_files(path.parent, path.suffix):
            if file.name == path.name:
                continue
            if file.status.st_mtime_ns < limit_ns:
                return
            other = path.with_name(file.name)
            os.utime(other, ns=(file.status.st_atime_ns, limit_ns - _STEP_NS))
            limit_ns = other.stat().st_mtime_ns  # some file systems round it
