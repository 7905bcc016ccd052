"""Writes a table's games to disk: the autosave, the archive of finished games and the `--record` copies."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path

from ishido_link.engine import AnyRecord, IshidoError
from ishido_link.store.files import StoreError
from ishido_link.store.records import archive, numbered, read_record, write_record
from ishido_link.store.saves import Autosave

from .events import Closed


class Recorder:
    """Only `archive` raises. Any other failure is noted for the table to report, and the game goes on."""

    def __init__(self, copy_path: Path | None) -> None:
        self.latest: Path | None = None  # where the last record went
        self.copy_fault = ""
        self._copy_path = copy_path
        self._earlier_games = 0
        self._autosave: Autosave | None = None
        self._save_failed = False
        self._key = _new_key()  # names the present game's file in the archive
        self._unarchived: dict[str, AnyRecord] = {}
        self._faults: list[str] = []
        self._last_cause = ""

    # Finished games.

    def archive(self, record: AnyRecord, key: str) -> None:
        self.latest = archive(record, f"{record.notes['mode']}-{key}")

    def write_copy(self, record: AnyRecord, number: int) -> Path | None:
        if self._copy_path is None:
            return None
        path = numbered(self._copy_path, self._earlier_games + number)
        try:
            write_record(path, record)
        except StoreError as error:
            self.copy_fault = str(error)
            return None
        return path

    def number_after_earlier_copies(self, record: AnyRecord) -> None:
        """A game that goes on may be a later one of its series, whose first files must not be replaced."""
        while self._copy_path and _holds_another_game(
            numbered(self._copy_path, self._earlier_games + 1), record
        ):
            self._earlier_games += 1

    def finish(self, record: AnyRecord, number: int, *, archive: bool) -> None:
        """Write a finished local game. Its autosave is deleted once the archive has it."""
        self.latest = None
        if archive:
            self._unarchived[self._key] = record
            self._try_to_archive(self._key)
        self.latest = self.write_copy(record, number) or self.latest
        if self.latest:
            self._unarchived.pop(self._key, None)

    def start_new_record(self) -> None:
        """Archive the next ending beside the last one, not in its place."""
        self._key = _new_key()

    def _try_to_archive(self, key: str) -> None:
        with self.noting_faults("the record is not kept"):
            self.archive(self._unarchived[key], key)
            del self._unarchived[key]
            if key == self._key:
                self.delete_save()

    # The unfinished local game. A link game has its journal instead.

    @property
    def has_save(self) -> bool:
        return self._autosave is not None

    def use(self, autosave: Autosave | None) -> None:
        """Let go of the last game's autosave. Without a new one, the first save makes it."""
        if self._autosave:
            self._autosave.close()
        self._autosave, self._save_failed = autosave, False

    def save(self, record: AnyRecord) -> None:
        self._save_failed = True
        with self.noting_faults("this game is not being saved"):
            self._autosave = self._autosave or Autosave(f"{record.notes['mode']}-{_new_key()}")
            self._autosave.write(record)
            self._save_failed = False

    def delete_save(self) -> None:
        if self._autosave:
            with self.noting_faults("the game is still listed as unfinished"):
                self._autosave.clear()

    def on_leaving(self, unfinished: AnyRecord | None, number: int, wins: tuple[int, ...]) -> Closed:
        """Write once more whatever failed, and say where everything is."""
        for key in list(self._unarchived):
            self._try_to_archive(key)
        unsaved, path = list(self._unarchived.values()), None
        if unfinished:
            copy = self.write_copy(unfinished, number)
            if self._save_failed or (self._autosave and not self._autosave.path.exists()):
                self.save(unfinished)
            path = self._autosave.path if self._autosave and not self._save_failed else copy
            if self._save_failed and not copy:
                unsaved.append(unfinished)
        return Closed(path, self.latest, wins, tuple(unsaved), self._last_cause if unsaved else "")

    def close(self) -> None:
        self.use(None)

    # Failures.

    @contextmanager
    def noting_faults(self, consequence: str) -> Iterator[None]:
        try:
            yield
        except StoreError as error:
            self._faults.append(f"{consequence}: {error}")
            self._last_cause = str(error)

    def take_faults(self) -> list[str]:
        faults, self._faults = self._faults, []
        return faults


def _new_key() -> str:
    return f"{datetime.now():%Y%m%d-%H%M%S}-{secrets.token_hex(3)}"


def _holds_another_game(path: Path, record: AnyRecord) -> bool:
    try:
        held = read_record(path) if path.is_file() else record
    except (IshidoError, OSError):
        return False
    return (held.opening, held.players) != (record.opening, record.players)
