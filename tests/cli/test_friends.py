"""Friends meeting again, with real processes that each have their own files."""

import json
import os

import pytest

from tests.processes import CODE, run


class Person:
    def __init__(self, start, folder, name):
        self.name = name
        self.folder = folder
        self._start = start
        self._environment = os.environ | {"ISHIDO_LINK_HOME": str(folder)}

    def start(self, *arguments, bot="greedy"):
        return self._start(*arguments, "--name", self.name, "--bot", bot, env=self._environment)

    def run(self, *arguments):
        return run(*arguments, env=self._environment)

    def friends(self):
        lines = map(json.loads, self.run("friends", "--json").stdout.splitlines())
        return {each["name"]: (each["wins"], each["losses"], each["draws"]) for each in lines}


@pytest.fixture
def person(start, tmp_path):
    return lambda name, folder=None: Person(start, tmp_path / (folder or name), name)


def meet(host, guest, *flags):
    """By a fresh invitation. The guest resigns."""
    table = host.start("host", "--port", 0, "--code", CODE, *flags)
    invitation = table.expect("reachable")["invitations"][0]["text"]
    joiner = guest.start("join", invitation, bot="resign")
    assert (table.finish(), joiner.finish()) == (0, 0)
    return table, joiner


def meet_again(host, guest):
    table = host.start("host", "--friend", guest.name.upper())
    assert table.expect("listening")["code"] == ""
    joiner = guest.start("join", "--friend", host.name, bot="resign")
    assert (table.finish(), joiner.finish()) == (0, 0)
    assert not any("@" in each["text"] for shown in table.seen("reachable") for each in shown["invitations"])
    return table.seen("start")[0]


def test_friends_meet_again_on_their_last_terms_and_swap_who_hosts(person):
    ada, lin = person("Ada"), person("Lin")
    meet(ada, lin, "--timer", 40, "--level", "beginner", "--boards", 2)
    start = meet_again(lin, ada)
    assert (start["players"], start["timer"], start["boards"]) == (["Lin", "Ada"], 40, 2)
    assert start["rules"]["level"] == "beginner"
    assert (ada.friends(), lin.friends()) == ({"Lin": (1, 1, 0)}, {"Ada": (1, 1, 0)})


@pytest.mark.slow
def test_friends_who_met_through_a_relay_meet_there_again_either_way_round(person, transit):
    ada, lin = person("Ada"), person("Lin")
    meet(ada, lin, "--relay", transit.address, "--relay-only")
    meet_again(ada, lin)
    meet_again(lin, ada)
    assert ada.friends() == {"Lin": (2, 1, 0)}
    # Ada kept her address to herself, and still does as the guest.
    assert json.loads((lin.folder / "friends.json").read_text())["friends"][0]["way"]["address"] is None


@pytest.mark.slow
def test_friends_can_change_their_way_to_a_relay(person, transit):
    ada, lin = person("Ada"), person("Lin")
    meet(ada, lin)
    table = ada.start("host", "--friend", "Lin", "--port", 0, "--relay", transit.address, "--relay-only")
    [number] = table.expect("reachable")["invitations"]
    joiner = lin.start("join", "--friend", "Ada", number["text"], bot="resign")
    assert (table.finish(), joiner.finish()) == (0, 0)
    meet_again(ada, lin)


@pytest.mark.slow
def test_a_discarded_game_is_lost_and_a_resumed_one_counts_once(person):
    ada, lin = person("Ada"), person("Lin")
    meet(ada, lin)
    for discards in (False, True):
        table = ada.start("host", "--friend", "Lin", bot="idle")
        table.expect("listening")
        joiner = lin.start("join", "--friend", "Ada", bot="idle")
        for program in (table, joiner):
            program.expect("turn")
        for program in (table, joiner):
            program.kill()
        if discards:
            ada.run("resume", "--discard", json.loads(ada.run("resume", "--list", "--json").stdout)["id"])
        else:
            programs = ada.start("resume"), lin.start("resume", bot="resign")
            assert [program.finish() for program in programs] == [0, 0]
    assert ada.friends() == {"Lin": (2, 1, 0)}


@pytest.mark.slow
def test_a_fresh_code_keeps_one_entry_and_a_namesake_is_a_stranger(person):
    ada, lin, impostor = person("Ada"), person("Lin"), person("Lin", "elsewhere")
    meet(ada, lin)
    assert meet(ada, lin)[0].seen("error") == []
    [warning] = meet(ada, impostor)[0].seen("error")
    assert "not your friend Lin" in warning["text"]
    assert ada.friends() == {"Lin": (2, 0, 0), "Lin (2)": (1, 0, 0)}
    table = ada.start("host", "--friend", "Lin", "--port", 0)
    turned_away = impostor.start("join", "--friend", "Ada", f"127.0.0.1:{table.expect('listening')['port']}")
    assert "not Ada's table for you" in turned_away.expect("error", fatal=True)["text"]


@pytest.mark.slow
def test_a_friend_who_is_not_there_and_one_who_is_forgotten(person):
    ada, lin = person("Ada"), person("Lin")
    meet(ada, lin)
    assert "Ada is not waiting" in lin.start("join", "--friend", "Ada").expect("error", fatal=True)["text"]
    assert ada.run("friends").stdout.endswith("Lin: 1 won, 0 lost, 0 drawn\n")
    assert ada.run("friends", "--forget", "lin").stdout == "Lin is forgotten.\n"
    assert ada.friends() == {}
    assert "no friend called" in ada.start("host", "--friend", "Lin").expect("error", fatal=True)["text"]


@pytest.mark.slow
def test_a_damaged_list_stops_no_game_and_is_left_alone(person):
    ada = person("Ada")
    ada.folder.mkdir()
    (ada.folder / "friends.json").write_text("{")
    table, _ = meet(ada, person("Lin"))
    assert ["friends.json" in each["text"] for each in table.seen("error")] == [True, True]
    assert (ada.folder / "friends.json").read_text() == "{"
