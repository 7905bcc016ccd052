"""Locks between running copies of the program. The system frees them when a process dies."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from ishido_link.engine.text import clean_text

from .files import StoreError, failure

if TYPE_CHECKING:
    from filelock import BaseFileLock

_PATIENCE_S = 10


def try_lock(path: Path, wait_s: float = 0, *, private: bool = False) -> BaseFileLock | None:
    """Take the lock kept in this file, or return None if someone else holds it."""
    import filelock  # slow to import, and the menu rarely needs it

    lock = filelock.FileLock(path, thread_local=False)
    try:
        path.parent.mkdir(mode=0o700 if private else 0o777, parents=True, exist_ok=True)
        lock.acquire(timeout=wait_s, poll_interval=0.01)
    except filelock.Timeout:
        return None
    except OSError as error:
        raise failure("write", path, error) from error
    return lock


@contextmanager
def changing(path: Path) -> Iterator[None]:
    """Hold this from reading a file until writing it back, so that no other copy's change is lost."""
    lock = try_lock(path.with_name(f".{path.name}.lock"), _PATIENCE_S)
    if lock is None:
        raise StoreError(
            f"another copy of Ishido Link is not letting go of {clean_text(str(path))}; close it"
        )
    try:
        yield
    finally:
        lock.release()
