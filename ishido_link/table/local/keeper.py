"""Everything that a local table writes down: the autosave, the archive, high scores and `--record`."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date, datetime
from pathlib import Path

from ishido_link.engine import AnyRecord
from ishido_link.store.files import StoreError
from ishido_link.store.records import archive, numbered, write_record
from ishido_link.store.saves import Autosave
from ishido_link.store.scores import Category, Score, ScoredMode, enter_score, load_scores

from .local_game import LocalGame
from .saving import save_of


class Keeper:
    """A file that cannot be written never stops a game: the fault is put by for the table to report."""

    def __init__(self, record_path: Path | None) -> None:
        self.record_failed = False
        self._record_path = record_path
        self._autosave: Autosave | None = None
        self._key = _new_key()
        self._faults: list[str] = []

    @property
    def is_saving(self) -> bool:
        return self._autosave is not None

    def use(self, autosave: Autosave | None) -> None:
        """Let go of the last game's autosave. Without a new one, the first save makes it."""
        if self._autosave:
            self._autosave.close()
        self._autosave = autosave

    def close(self) -> None:
        self.use(None)

    def turn_page(self) -> None:
        """Keep the next ending beside the last one, not in its place."""
        self._key = _new_key()

    def save(self, local: LocalGame) -> None:
        with self.noting_faults("this game is not being saved"):
            self._autosave = self._autosave or Autosave(f"{local.setup.mode}-{_new_key()}")
            self._autosave.write(save_of(local))

    def drop_save(self) -> None:
        if self._autosave:
            with self.noting_faults("the game is still listed as unfinished"):
                self._autosave.clear()

    def archive(self, record: AnyRecord) -> Path | None:
        with self.noting_faults("the record is not kept"):
            return archive(record, f"{record.notes['mode']}-{self._key}")
        return None

    def write_copy(self, record: AnyRecord, number: int) -> Path | None:
        """The copy that `--record` asks for."""
        if self._record_path is None:
            return None
        with self.noting_faults("--record"):
            path = numbered(self._record_path, number)
            write_record(path, record)
            return path
        self.record_failed = True
        return None

    def enter_score(self, local: LocalGame) -> tuple[int | None, int | None]:
        """The high score in this game's table, and the place that the game took there."""
        setup, game = local.setup, local.game
        # On a board of one's own the scores are far higher than the table's for a shared one.
        if setup.mode.value not in list(ScoredMode) or setup.boards == 2:
            return None, None
        category = Category(ScoredMode(setup.mode.value), setup.rules)
        four_ways = game.standings[0].four_ways
        entry = Score(
            category, setup.players[0], game.score(0), four_ways, game.stones_left, date.today(), local.id
        )
        with self.noting_faults("high scores are not being kept"):
            rank = None if local.assisted else enter_score(entry)
            return next((best.score for best in load_scores()[category]), None), rank
        return None, None

    @contextmanager
    def noting_faults(self, consequence: str) -> Iterator[None]:
        try:
            yield
        except StoreError as error:
            self._faults.append(f"{consequence}: {error}")

    def take_faults(self) -> list[str]:
        faults, self._faults = self._faults, []
        return faults


def _new_key() -> str:
    return f"{datetime.now():%Y%m%d-%H%M%S}-{secrets.token_hex(3)}"
