"""Data folders as they are after syncing, copying and a wrong clock."""

import contextlib
import json
import os
import shutil
import time

import pytest

from ishido_link import Deal, Record
from ishido_link.engine import Rules
from ishido_link.store.folders import latest_first, make_latest
from ishido_link.store.history import History
from ishido_link.store.journal import Journal, journal_paths
from ishido_link.store.records import archive_folder
from ishido_link.store.saves import Autosave, save_as, saved_paths, unfinished_paths
from ishido_link.store.tournaments import Tournament, enrol, load_tournaments

from .test_history import FORMATS, keep, past_games

RECORD = Record.of(Deal.from_seed("tea").start(), ["Ada"])
HOUR_S = 3600


def unfinished(name):
    with contextlib.closing(Autosave(f"solitaire-{name}")) as autosave:
        autosave.write(RECORD)
    return unfinished_paths


def saved(name):
    save_as(name, RECORD)
    return saved_paths


def match(name):
    with contextlib.closing(Journal.create()) as journal:
        journal.rewrite([name.encode()])
    return lambda: [path for path, _ in journal_paths()]


def tournament(name):
    enrol(Tournament(name, 1, Rules()), ["Ada"])

    def listed():
        tournaments, faults = load_tournaments()
        return [each.path for each in tournaments] + faults

    return listed


def finished(name):
    keep(name, (name, "Lin"), loser=0)
    return lambda: [game.path for game in past_games()]


each_folder = pytest.mark.parametrize("write", [unfinished, saved, match, tournament, finished])


@each_folder
def test_what_other_programs_leave_is_no_game(write):
    listed = write("ours")
    [ours] = listed()
    for name in (f"._{ours.name}", f"~${ours.name}", f".{ours.name}.icloud", ".DS_Store", "Thumbs.db"):
        ours.with_name(name).write_bytes(b"\0\5\x16\7")
    ours.with_stem("a folder").mkdir()
    assert listed() == [ours]


@each_folder
def test_the_game_played_last_is_the_latest_though_the_clock_was_ahead_before(write):
    listed = write("first")
    [first] = listed()
    os.utime(first, (time.time() + HOUR_S,) * 2)
    write("second")
    assert listed()[1:] == [first]


def test_a_record_dated_in_the_future_gives_way_to_the_next_game():
    early = keep("early", ("Ada", "Lin"), loser=0)
    early.write_text(early.read_text("utf-8").replace("2025-", "2099-"), "utf-8")
    os.utime(early, (time.time() + HOUR_S,) * 2)
    late = keep("late", ("Ada", "Max"), loser=0)
    late.write_text(late.read_text("utf-8").replace("2025-", "2098-"), "utf-8")
    assert [game.path for game in past_games()] == [late, early]


def test_files_that_are_dated_back_keep_their_order(tmp_path):
    paths = [tmp_path / f"{name}.json" for name in "dbca"]
    for path, hours in zip(paths, (0, 9, 2, -1), strict=True):
        path.touch()
        os.utime(path, (time.time() + hours * HOUR_S,) * 2)
    oldest = paths[-1].stat().st_mtime_ns
    make_latest(paths[0])
    assert (latest_first(tmp_path), paths[-1].stat().st_mtime_ns) == (paths, oldest)


@pytest.mark.parametrize("boards", [1, 2])
def test_a_game_counts_once_however_it_was_copied_and_is_deleted_with_its_copies(boards):
    original = keep("game", ("Ada", "Lin"), loser=0, boards=boards)
    other = keep("other", ("Ada", "Lin"), loser=0, boards=boards, day=2)
    for stem in ("game 2", "game (conflicted copy 2025-03-02)", "game.sync-conflict-20250302-1200-AB"):
        shutil.copy(original, original.with_stem(stem))
    original.with_stem("game-laptop").write_text(json.dumps(json.loads(original.read_bytes())), "utf-16")
    assert [game.path for game in past_games()] == [other, original]
    with contextlib.closing(History()) as history:
        history.delete(history.games[1])
    assert list(archive_folder().iterdir()) == [other]


def test_a_stale_copy_of_a_link_game_gives_way_to_the_whole_game():
    archive_folder().mkdir(parents=True)
    whole = json.loads((FORMATS / "record-1-link.json").read_bytes())
    stale = whole | {"moves": whole["moves"][:3], "date": "2025-04-01T00:00:00Z"}
    for name, record in (("a.json", stale), ("the whole game.json", whole)):
        (archive_folder() / name).write_text(json.dumps(record))
    assert [game.file for game in past_games()] == ["the whole game.json"]
