"""What any table writes down: the archive of finished games, and the copies that `--record` asks for."""

from pathlib import Path

from ishido_link.engine import AnyRecord, IshidoError
from ishido_link.store.files import StoreError
from ishido_link.store.records import archive, numbered, read_record, write_record


class Keeper:
    def __init__(self, copy_path: Path | None) -> None:
        self.latest: Path | None = None  # where the last record went
        self.copy_fault = ""
        self._copy_path = copy_path
        self._earlier_games = 0

    def number_after_earlier_copies(self, record: AnyRecord) -> None:
        """A game that goes on may be a later one of its series, whose first files must not be replaced."""
        while self._copy_path and _holds_another_game(
            numbered(self._copy_path, self._earlier_games + 1), record
        ):
            self._earlier_games += 1

    def archive(self, record: AnyRecord, key: str) -> None:
        self.latest = archive(record, f"{record.notes['mode']}-{key}")

    def write_copy(self, record: AnyRecord, number: int) -> Path | None:
        """A failure is put by in `copy_fault`, since it need not stop the game."""
        if self._copy_path is None:
            return None
        path = numbered(self._copy_path, self._earlier_games + number)
        try:
            write_record(path, record)
        except StoreError as error:
            self.copy_fault = str(error)
            return None
        return path


def _holds_another_game(path: Path, record: AnyRecord) -> bool:
    try:
        held = read_record(path) if path.is_file() else record
    except (IshidoError, OSError):
        return False
    return (held.opening, held.players) != (record.opening, record.players)
