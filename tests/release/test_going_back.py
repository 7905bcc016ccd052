"""People keep an older version about. It reads today's files rightly, or refuses them, and loses nothing.

The journal is in `test_link.py`.
"""

import json
import os
import shutil
import tempfile

import pytest

from ishido_link.store.recent_choices import Distance, recent_choices, remember_choices
from ishido_link.store.settings import load_settings, update_settings
from tests.cli.link_games import join, open_table
from tests.conformance.peers import lines_of
from tests.processes import COMMAND, run

from .test_files import LIST_PAST_GAMES, assert_says_all_that_the_release_says, events, with_python_of

pytestmark = pytest.mark.slow


@pytest.fixture
def link_game(start, tmp_path):
    def play(*flags, program=COMMAND):
        host, port = open_table(start, "--bot", "greedy", *flags, program=program)
        elsewhere = os.environ | {"ISHIDO_LINK_HOME": tempfile.mkdtemp(dir=tmp_path)}
        guest = join(start, port, "--bot", "greedy", env=elsewhere)
        assert (host.finish(), guest.finish()) == (0, 0)

    return play


def play_in_person(start, *arguments, program=COMMAND):
    """Without a bot in the seat, so that the game enters the high scores."""
    game = start("play", *arguments, program=program)
    while not (event := game.expect("turn", "end")).get("record"):
        game.say({"place": event["legal"][0]})
    assert game.finish() == 0


def holds(later, earlier):
    """Whether all of a JSON value is still there."""
    if isinstance(earlier, dict):
        return isinstance(later, dict) and all(holds(later.get(key), earlier[key]) for key in earlier)
    if isinstance(earlier, list):
        return isinstance(later, list) and all(any(holds(new, old) for new in later) for old in earlier)
    return later == earlier


def test_a_record_is_read_alike_or_refused_with_the_cause(release, version, home, link_game):
    link_game()
    link_game("--boards", 2)
    events("play", "hotseat", "--bot", "greedy")
    records = list((home / "records").glob("*.json"))
    assert len(records) == 3
    for record in records:
        if version == "1.0.0" and json.loads(record.read_bytes())["format"] == "ishido-two-boards":
            refused = run("verify", record, program=release)
            assert (refused.returncode, "format" in refused.stderr) == (1, True)
        else:
            assert_says_all_that_the_release_says(release, "verify", record)


@pytest.mark.parametrize("game", ["solitaire", "hotseat", "tournament", "computer", "computer --boards 2"])
def test_an_unfinished_game_goes_on_alike_or_is_kept(start, release, home, tmp_path, monkeypatch, game):
    opponent = ("--opponent", "formula") if game.startswith("computer") else ()
    today = start("play", *game.split(), *opponent, "--seed", "holly", "--name", "Ada")
    today.say({"place": today.expect("turn", player=0)["legal"][0]})
    today.expect("place", player=0)
    today.process.stdin.close()
    assert today.finish() == 0
    shutil.copytree(home, tmp_path / "copy")
    [save] = (home / "unfinished").glob("*.json")
    saved = save.read_bytes()

    old = run("play", "--continue", "--bot", "greedy", "--json", program=release)
    assert "Traceback" not in old.stderr
    if old.returncode != 0:
        assert save.read_bytes() == saved
        return
    monkeypatch.setenv("ISHIDO_LINK_HOME", str(tmp_path / "copy"))
    new = events("play", "--continue", "--bot", "greedy")[-1]["record"]
    assert lines_of(old.stdout)[-1]["record"]["result"] == new["result"]


def test_playing_with_the_release_loses_nothing_that_today_stored(start, release, version, home, link_game):
    link_game()
    play_in_person(start, "solitaire", "--name", "Ada")
    play_in_person(start, "tournament", "--seed", "holly", "--players", "Ada")
    update_settings(name="Zoë", theme="paper")
    remember_choices(distance=Distance.FORWARDED)
    before = {path: json.loads(path.read_bytes()) for path in home.rglob("*.json")}
    past_games = with_python_of([COMMAND[0], "-I"], LIST_PAST_GAMES).split()
    assert {"friends.json", "scores.json", "habits.json"} <= {path.name for path in before}

    link_game("--name", "other", program=release)
    play_in_person(start, "solitaire", "--name", "Lin", program=release)
    play_in_person(start, "tournament", "--seed", "holly", "--players", "Lin", program=release)
    with_python_of(release, "from ishido_link.store.settings import *; update_settings(timer=45)")
    if version != "1.0.0":  # which has no index
        assert set(past_games) < set(with_python_of(release, LIST_PAST_GAMES).split())

    assert [path for path, old in before.items() if not holds(json.loads(path.read_bytes()), old)] == []
    assert set(past_games) < set(with_python_of([COMMAND[0], "-I"], LIST_PAST_GAMES).split())
    settings, warnings = load_settings()
    assert (settings.name, settings.theme, settings.timer, list(warnings)) == ("Zoë", "paper", 45, [])
    assert recent_choices().distance is Distance.FORWARDED
