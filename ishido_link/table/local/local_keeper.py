"""What a local table writes down besides: the save after every move, and high scores."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date, datetime
from pathlib import Path

from ishido_link.engine import AnyRecord
from ishido_link.store.files import StoreError
from ishido_link.store.saves import Autosave
from ishido_link.store.scores import Category, Score, ScoredMode, enter_score, load_scores
from ishido_link.table.events import Closed
from ishido_link.table.keeper import Keeper

from .local_game import LocalGame
from .saving import save_of


class LocalKeeper(Keeper):
    """A file that cannot be written never stops a game: the fault is put by, and leaving tries again."""

    def __init__(self, copy_path: Path | None) -> None:
        super().__init__(copy_path)
        self._autosave: Autosave | None = None
        self._save_is_behind = False
        self._key = _new_key()
        self._unarchived: dict[str, AnyRecord] = {}
        self._faults: list[str] = []
        self._cause = ""  # of the latest

    @property
    def is_saving(self) -> bool:
        return self._autosave is not None

    def use(self, autosave: Autosave | None) -> None:
        """Let go of the last game's autosave. Without a new one, the first save makes it."""
        if self._autosave:
            self._autosave.close()
        self._autosave, self._save_is_behind = autosave, False

    def close(self) -> None:
        self.use(None)

    def turn_page(self) -> None:
        """Keep the next ending beside the last one, not in its place."""
        self._key = _new_key()

    def save(self, local: LocalGame) -> None:
        self._save_is_behind = True
        with self.noting_faults("this game is not being saved"):
            self._autosave = self._autosave or Autosave(f"{local.setup.mode}-{_new_key()}")
            self._autosave.write(save_of(local))
            self._save_is_behind = False

    def drop_save(self) -> None:
        if self._autosave:
            with self.noting_faults("the game is still listed as unfinished"):
                self._autosave.clear()

    def keep(self, record: AnyRecord, number: int, *, archive: bool) -> None:
        self.latest = None
        if archive:
            self._unarchived[self._key] = record
            self._try_to_archive(self._key)
        self.latest = self.write_copy(record, number) or self.latest
        if self.latest:
            self._unarchived.pop(self._key, None)

    def _try_to_archive(self, key: str) -> None:
        with self.noting_faults("the record is not kept"):
            self.archive(self._unarchived[key], key)
            del self._unarchived[key]
            if key == self._key:
                self.drop_save()

    def on_leaving(self, unfinished: LocalGame | None, number: int, wins: tuple[int, ...]) -> Closed:
        """Write once more whatever failed, and say where everything is."""
        for key in list(self._unarchived):
            self._try_to_archive(key)
        unsaved, path = list(self._unarchived.values()), None
        if unfinished:
            copy = self.write_copy(save_of(unfinished), number)
            if self._save_is_behind or (self._autosave and not self._autosave.path.exists()):
                self.save(unfinished)
            path = self._autosave.path if self._autosave and not self._save_is_behind else copy
            unsaved += [save_of(unfinished)] * (self._save_is_behind and not copy)
        return Closed(path, self.latest, wins, tuple(unsaved), self._cause if unsaved else "")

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
            lost = game.result.winner == 1  # to the computer, which no place in a table makes up for
            return next((best.score for best in load_scores()[category]), None), None if lost else rank
        return None, None

    @contextmanager
    def noting_faults(self, consequence: str) -> Iterator[None]:
        try:
            yield
        except StoreError as error:
            self._faults.append(f"{consequence}: {error}")
            self._cause = str(error)

    def take_faults(self) -> list[str]:
        faults, self._faults = self._faults, []
        return faults


def _new_key() -> str:
    return f"{datetime.now():%Y%m%d-%H%M%S}-{secrets.token_hex(3)}"
