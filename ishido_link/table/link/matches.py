"""Unfinished link matches: listing, reopening and discarding them."""

from __future__ import annotations

import contextlib
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING

from ishido_link.engine import IshidoError
from ishido_link.engine.frozen import Frozen
from ishido_link.engine.text import quote
from ishido_link.store.files import StoreError
from ishido_link.store.journal import Journal, JournalInUse, journal_paths

if TYPE_CHECKING:
    from ishido_link.net.match_file import SavedMatch


class NoSuchMatch(IshidoError):
    pass


class MatchSummary(Frozen):
    id: str
    text: str
    saved: datetime
    problem: str | None = None  # why it cannot be resumed


def count_unfinished() -> int:
    """As many as `unfinished_matches` lists, without loading the protocol to read them."""
    return sum(_is_free(path) for path, _ in journal_paths())


def unfinished_matches() -> list[MatchSummary]:
    """The latest first, without the seats that are open in another window."""
    summaries = []
    for path, written in journal_paths():
        if _is_free(path):
            try:
                text, problem = _describe(_read(path)), None
            except StoreError as error:
                text, problem = "A damaged match", str(error)
            summaries.append(MatchSummary(path.stem, text, datetime.fromtimestamp(written), problem))
    return summaries


def _is_free(path: Path) -> bool:
    try:
        Journal(path).close()
    except StoreError as error:
        return not isinstance(error, JournalInUse)
    return True


def open_match(
    wanted: str | None, *, hosts_only: bool = False, guest_first: bool = False
) -> tuple[Journal, SavedMatch]:
    """Lock and read a seat: the one named, or else the latest that no other window holds."""
    paths = _likeliest_first(
        _named(wanted) if wanted else [path for path, _ in journal_paths()], hosts_only, guest_first
    )
    which = "that you host" if hosts_only else "to resume"
    failure: IshidoError = NoSuchMatch(
        f"there is no unfinished match {which}; start one with `host` or `join`"
    )
    for path in paths:
        try:
            journal = Journal(path)
        except JournalInUse as error:
            failure = error
            continue
        try:
            return journal, _read(path)
        except StoreError:
            journal.close()
            if path.exists():  # otherwise another window has just finished it
                raise
    raise failure


def discard_match(wanted: str) -> None:
    with contextlib.closing(Journal(_named(wanted)[0])) as journal:
        journal.delete()


def _named(wanted: str) -> list[Path]:
    paths = [path for path, _ in journal_paths() if path.stem.startswith(wanted.strip().lower())]
    if len(paths) != 1:
        count = "several unfinished matches have" if paths else "no unfinished match has"
        raise NoSuchMatch(f"{count} the id {quote(wanted)}; `ishido-link resume --list` shows them all")
    return paths


def _read(path: Path) -> SavedMatch:
    # The menu imports this module to count matches, and must not wait for the protocol to load.
    from ishido_link.net.match_file import SavedMatch

    return SavedMatch.read(path)


def _likeliest_first(paths: list[Path], hosts_only: bool, guest_first: bool) -> list[Path]:
    """`guest_first` only chooses between the two seats of one match."""
    ranks: dict[Path, tuple[bool, int, bool]] = {}
    ages: dict[object, int] = {}
    for age, path in enumerate(paths):
        try:
            saved = _read(path)
        except StoreError:
            ranks[path] = (False, age, False)  # opening it will report the damage
            continue
        hosts = saved.whereabouts.hosts
        if guest_first and saved.match:
            age = ages.setdefault(saved.match.view.match_id, age)
        if hosts or not hosts_only:
            ranks[path] = (saved.whereabouts.set_aside, age, hosts)
    return sorted(ranks, key=ranks.__getitem__)


def _describe(saved: SavedMatch) -> str:
    where, match = saved.whereabouts, saved.match
    if match is None:
        return (
            f"Hosting on port {where.port}, no guest yet"
            if where.hosts
            else f"Joining {where.rendezvous or where.host}"
        )
    view = match.view
    if view.game is None:
        progress = "not begun"
    else:
        scores = f"{view.game.score(where.role)}-{view.game.score(1 - where.role)}"
        progress = f"over, {scores}" if view.has_result else f"turn {view.game.turn}, {scores}"
    return f"{'Hosting' if where.hosts else 'Guest of'} {view.opponent}, game {view.number}, {progress}"
