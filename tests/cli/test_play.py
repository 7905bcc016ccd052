import json
import statistics
import subprocess
import sys

import pytest

from ishido_link.cli.main import main
from ishido_link.engine import Record
from ishido_link.store.records import read_record
from ishido_link.store.settings import update_settings
from tests.processes import run
from tests.store.archive import archived_paths

PLAY = [sys.executable, "-m", "ishido_link", "play"]


def play(*arguments, input=""):
    done = subprocess.run(
        [*PLAY, *map(str, arguments), "--json"], input=input, capture_output=True, text=True
    )
    return done.returncode, [json.loads(line) for line in done.stdout.splitlines()]


def records(lines):
    return [Record.loads(json.dumps(line["record"])) for line in lines if line["event"] == "end"]


@pytest.mark.parametrize(
    ("arguments", "players"),
    [
        ("solitaire --games 2", [("Ada",)] * 2),
        ("tournament --players Lin,Max Zoë", [("Lin",), ("Max",), ("Zoë",)]),
        ("computer --opponent formula", [("Ada", "formula")]),
        ("hotseat --players Lin", [("Ada", "Lin")]),
    ],
)
def test_each_mode_plays_unattended_by_the_chosen_rules(arguments, players):
    update_settings(name="Ada", timer=45)
    status, lines = play(
        *arguments.split(), "--bot", "random", "--level", "beginner", "--scoring", "shih-dao"
    )
    assert status == 0
    assert [record.players for record in records(lines)] == players
    for record in records(lines):
        assert record.verify().over
        assert (record.rules.level, record.rules.scoring) == ("beginner", "shih-dao")
        assert record.timer == (45 if len(record.players) == 2 else None)


def test_a_demo_writes_one_end_a_game_and_a_seed_repeats_it(tmp_path):
    status, lines = play("demo", "--seed", "x", "--games", 3, "--record", tmp_path / "demo.json")
    assert (status, [line["event"] for line in lines]) == (0, ["end"] * 3)
    assert len(archived_paths()) == 1
    (third,) = records(play("demo", "--seed", "x", "--deal", 3)[1])
    assert third.moves == read_record(tmp_path / "demo-3.json").moves == records(lines)[2].moves


def test_a_record_that_cannot_be_written_is_a_failure_but_the_game_is_kept(tmp_path):
    (tmp_path / "demo-2.json").mkdir()
    status, lines = play("demo", "--games", 2, "--record", tmp_path / "demo.json")
    assert (status, [line["event"] for line in lines]) == (1, ["end", "end", "error"])
    assert len(archived_paths()) == 1


def test_a_killed_game_goes_on_identically():
    game = ["computer", "--opponent", "random", "--seed", "holly"]

    def sit(arguments, moves):
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        with subprocess.Popen([*PLAY, *arguments, "--json"], **pipes) as process:
            for line in map(json.loads, process.stdout):
                if line["event"] == "end":
                    return line["record"]["moves"]
                if line["event"] == "turn" and line["player"] == 0:
                    if line["turn"] > moves:
                        return process.kill()
                    print(json.dumps({"place": line["legal"][0]}), file=process.stdin, flush=True)
        raise AssertionError("the game stopped without an end")

    sit(game, 10)
    assert sit(["--continue"], 100) == sit(game, 100)


@pytest.mark.parametrize(
    ("arguments", "status", "complaint"),
    [
        ("", 2, "choose a mode"),
        ("solitaire --timer 5", 2, "--timer is not for solitaire"),
        ("solitaire --bot idle", 2, "only tests link peers"),
        ("solitaire --deal 2", 2, "give --seed too"),
        ("hotseat --players A B C", 2, "hotseat is for two"),
        ("tournament --players Ada ada", 2, "a name of their own"),
        ("demo --pace 31", 2, "from 0 to 30"),
        ("lesson --json", 2, "needs the screen"),
        ("--continue --seed x", 2, "leave out --seed"),
        ("--continue", 1, "no unfinished game"),
        ("--open nothing", 1, "no file or saved game called 'nothing'"),
        ("solitaire", 1, "--json"),
    ],
)
def test_wrong_usage_gets_one_line(arguments, status, complaint, capsys):
    assert main(["play", *arguments.split()]) == status
    (line,) = capsys.readouterr().err.splitlines()
    assert complaint in line


@pytest.mark.slow
def test_the_formula_plays_as_shih_taos_authors_report():
    results = [record.result for record in records(play("demo", "--seed", "formula", "--games", 2000)[1])]
    scores = [result.scores[0] for result in results]
    assert len(scores) == 2000
    assert 78 <= statistics.median(scores) <= 86
    assert max(scores) < 3000
    assert 0.13 <= sum(result.reason == "emptied" for result in results) / 2000 <= 0.19


SCRIPT = "script:" + ".".join(["29"] * 20)


@pytest.mark.parametrize(
    "arguments",
    [
        ("play", "demo", "--seed", "a", "--deal", "1000000"),
        ("play", "demo", "--bot", SCRIPT),
        ("play", "computer", "--bot", "greedy", "--opponent", SCRIPT),
        ("arena", SCRIPT, "--jobs", "1"),
    ],
)
def test_every_record_that_is_written_can_be_read(arguments, tmp_path):
    finished = run(*arguments, "--games", 2, "--json", "--record", tmp_path / "game.json")
    assert finished.returncode == 0, finished.stderr
    assert read_record(tmp_path / "game-2.json").verify().over
