"""`solve` and `arena`, as their users run them."""

import contextlib
import io
import json
import os
import re
import signal
import sys

import pytest

from ishido_link.cli.main import main
from ishido_link.cli.progress import Progress
from ishido_link.engine import OpenProof, Record, Rules
from ishido_link.store.records import read_record
from tests.processes import Program
from tests.store.archive import archived_paths

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="sends POSIX signals")


def ends(output):
    events = [json.loads(line) for line in output.splitlines()]
    assert {event["event"] for event in events} == {"end"}
    return [Record.loads(json.dumps(event["record"])) for event in events]


def test_solve_writes_a_proved_record_and_one_end(tmp_path, capsys):
    path = tmp_path / "best.json"
    flags = "--seed tea --deal 2 --seconds 0.1 --level beginner --scoring shih-dao --json --record"
    assert main(["solve", *flags.split(), str(path)]) == 0
    [record] = ends(capsys.readouterr().out)
    assert record == read_record(path)
    assert (record.proof, record.rules) == (OpenProof("tea", 2), Rules("beginner", "shih-dao"))


def test_solve_keeps_its_game_among_the_past_games(capsys):
    assert main(["solve", "--seed", "tea", "--seconds", "0.8"]) == 0
    [path] = archived_paths()
    output = capsys.readouterr()
    assert f"{read_record(path).result.scores[0]:,} points" in output.out
    assert str(path) in output.out


def test_solve_refuses_a_bad_path_before_it_searches(tmp_path, capsys):
    assert main(["solve", "--seed", "tea", "--seconds", "3600", "--record", str(tmp_path)]) == 1
    assert "cannot write" in capsys.readouterr().err


@posix_only
def test_ctrl_c_keeps_the_solvers_best(tmp_path):
    path = tmp_path / "best.json"
    with contextlib.closing(Program("solve", "--seed", "tea", "--seconds", 3600, "--record", path)) as solver:
        shown = re.search(rb"best so far: .* ([\d,]+) points", solver.process.stderr.readline())
        solver.process.send_signal(signal.SIGINT)
        assert solver.finish() == 0
    [end] = solver.events
    assert end["record"] == json.loads(path.read_text())
    assert read_record(path).result.four_ways[0] >= 5
    assert read_record(path).verify().score(0) >= int(shown[1].replace(b",", b""))


def test_arena_writes_an_end_and_a_record_for_each_game(tmp_path, capsys):
    flags = "greedy formula:1234567 --games 3 --seed tea --level intermediate --json --record"
    assert main(["arena", *flags.split(), str(tmp_path / "game.json")]) == 0
    output = capsys.readouterr()
    records = ends(output.out)
    assert records == [read_record(tmp_path / f"game{suffix}.json") for suffix in ("", "-2", "-3")]
    assert (records[1].players, records[1].rules) == (("formula:1234567", "greedy"), Rules("intermediate"))
    assert "95% confidence interval" in output.err


def test_arena_names_the_seed_that_repeats_its_games(capsys):
    assert main(["arena", "random", "--games", "1", "--json"]) == 0
    first = capsys.readouterr()
    [record] = ends(first.out)
    assert f"seed {record.proof.seed}" in first.err
    assert main(["arena", "random", "--games", "1", "--json", "--seed", record.proof.seed]) == 0
    assert capsys.readouterr().out == first.out


@posix_only
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_to_the_whole_arena_keeps_the_games_so_far(number):
    program = Program("arena", "greedy", "random", "--games", 1_000_000, "--jobs", 2, start_new_session=True)
    with contextlib.closing(program) as arena:
        arena.expect("end")
        os.killpg(arena.process.pid, number)
        assert arena.finish() == 1  # it returns only once the workers have closed their output too
    assert f"Stopped after {len(arena.events):,} of 1,000,000 games" in arena.errors


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("arena idle greedy", "does not play whole games"),
        ("arena greedy wizard", "no bot called 'wizard'"),
        ("arena greedy --games 0", "from 1 to"),
        ("arena greedy greedy greedy", "unrecognized"),
        ("solve", "--seed"),
        ("solve --seed tea --seconds nan", "number of seconds"),
    ],
)
def test_wrong_usage_gets_one_line(command, cause, capsys):
    assert main(command.split()) == 2
    [line] = capsys.readouterr().err.splitlines()
    assert cause in line


def test_progress_in_a_terminal_fits_one_line_and_leaves_it_blank(monkeypatch):
    terminal = io.StringIO()
    terminal.isatty = lambda: True
    monkeypatch.setattr(sys, "stderr", terminal)
    monkeypatch.setenv("COLUMNS", "6")
    progress = Progress()
    progress.show(lambda: "12 of 100 games")
    progress.clear()
    assert terminal.getvalue() == "\r12 of\r     \r"
