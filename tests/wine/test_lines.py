"""A Windows program without a screen, alone and against a Linux one."""

import json
import subprocess

import pytest

from tests.cli.link_games import assert_both_finish, join, open_table
from tests.processes import CODE, COMMAND, PATIENCE_S, run

pytestmark = pytest.mark.wine

UNHURRIED = ("--bot", "greedy", "--pace", 0.05)


@pytest.mark.parametrize("boards", [1, 2])
@pytest.mark.parametrize("role", [0, 1], ids=["host", "guest"])
def test_a_killed_windows_peer_resumes_against_a_linux_one(
    start, windows, tmp_path, monkeypatch, role, boards
):
    def on(system):
        monkeypatch.setenv("ISHIDO_LINK_HOME", str(tmp_path / str(system is windows)))
        return system

    systems = [windows if each == role else COMMAND for each in (0, 1)]
    terms = ("--level", "beginner", "--boards", boards, "--timer", 60)
    host, port = open_table(start, *UNHURRIED, *terms, program=on(systems[0]))
    peers = [host, join(start, port, *UNHURRIED, program=on(systems[1]))]
    peers[role].expect("turn", turn=6)
    peers[role].kill()
    peers[1 - role].expect("link", state="lost")
    peers[role] = start("resume", "--bot", "greedy", program=on(windows))
    assert len(peers[role].expect("start")["moves"]) >= 5
    assert [peer.finish() for peer in peers] == [0, 0]
    ours, theirs = (peer.seen("end")[-1]["record"]["result"] for peer in peers)
    assert ours == theirs


def test_master_moves_while_standard_input_is_being_read(start, windows):
    game = start("play", "computer", "--opponent", "master", program=windows)
    for _ in range(2):
        game.say({"place": game.expect("turn", player=0)["legal"][0]})
        game.expect("place", player=1)


def test_names_and_chat_cross_pipes_whole(start, windows):
    host, port = open_table(start, "--name", "Zoë 石", program=windows)
    guest = join(start, port)
    assert guest.expect("start")["players"][0] == "Zoë 石"
    host.say(json.dumps({"chat": "grüß 🙂"}, ensure_ascii=False).encode())
    assert guest.expect("chat")["text"] == "grüß 🙂"
    host.say({"resign": True})
    assert_both_finish(host, guest)


def test_a_line_typed_at_a_console_need_not_be_ascii(start, console):
    host, port = open_table(start)
    guest = console("join", f"{CODE}@127.0.0.1:{port}", "--json")
    host.expect("start")
    guest.send('{"chat": "grüß 石 🙂"}\r'.encode())
    assert host.expect("chat")["text"] == "grüß 石 🙂"


def test_piped_text_keeps_its_names(windows, tmp_path):
    record = tmp_path / "game.json"
    run("play", "solitaire", "--name", "Zoë 石", "--bot", "greedy", "--record", record, "--json")
    assert "Zoë 石" in run("verify", record, program=windows, encoding="utf-8").stdout


def test_a_closed_pipe_ends_it_quietly(windows):
    command = [*windows, "play", "demo", "--games", "100000", "--json"]
    pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, **pipes) as demo:
        demo.stdout.readline()
        demo.stdout.close()
        demo.wait(PATIENCE_S)
        assert demo.stderr.read() == b""
