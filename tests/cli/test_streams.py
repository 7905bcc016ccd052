import contextlib
import errno
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from ishido_link.cli.streams import reader_has_gone
from tests.processes import CODE, COMMAND, PATIENCE_S, run

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals and named pipes")


def fill(descriptor):
    os.set_blocking(descriptor, False)
    with contextlib.suppress(BlockingIOError):
        while True:
            os.write(descriptor, b"\n" * 512)
    os.set_blocking(descriptor, True)


def test_a_bot_that_loads_numpy_moves_while_the_input_is_waited_for(start):
    program = start("play", "computer", "--opponent", "novice", "--seed", "holly")
    while (event := program.expect("turn", "place")).get("event") != "place" or event["player"] == 0:
        if event["event"] == "turn" and event["player"] == 0:
            program.say({"place": event["legal"][0]})
    if sys.platform == "linux":
        assert Path(f"/proc/{program.process.pid}/fd/0").readlink() == Path(os.devnull)


def test_piped_output_is_utf_8_whatever_the_system_prefers(tmp_path):
    record = json.loads((Path(__file__).parents[1] / "store/formats/record-1-link.json").read_bytes())
    (tmp_path / "game.json").write_text(json.dumps(record | {"players": ["石道", "Zoë"]}))
    narrow = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    assert "石道: score" in run("verify", tmp_path / "game.json", env=narrow, encoding="utf-8").stdout


@pytest.mark.parametrize(("platform", "gone"), [("win32", True), ("linux", False)])
def test_a_closed_pipe_is_known_by_each_systems_error(monkeypatch, platform, gone):
    monkeypatch.setattr(sys, "platform", platform)
    assert reader_has_gone(BrokenPipeError())
    assert reader_has_gone(OSError(errno.EINVAL, "Invalid argument")) == gone
    assert not reader_has_gone(OSError(errno.EINVAL, "Invalid argument", "what?.json"))


@posix_only
def test_sigterm_ends_a_game_whose_output_nobody_reads_and_the_game_is_kept(home):
    reading, writing = os.pipe()
    command = [*COMMAND, "play", "solitaire", "--seed", "holly", "--json"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=writing, bufsize=0) as process:
        try:
            with os.fdopen(reading, "rb") as lines:
                process.stdin.write(b'{"place": "B1"}\n')
                next(line for line in lines if json.loads(line).get("turn") == 2)
                fill(writing)
                process.stdin.write(b"this gets an answer\n")
                process.terminate()
                assert process.wait(PATIENCE_S) == 1
        finally:
            process.kill()
            os.close(writing)
    assert len(list(home.glob("unfinished/*.json"))) == 1


@posix_only
@pytest.mark.parametrize("opened", [False, True])
def test_a_trace_that_nobody_reads_holds_up_neither_the_game_nor_sigterm(start, tmp_path, opened):
    os.mkfifo(trace := tmp_path / "trace")
    with contextlib.ExitStack() as stack:
        if opened:
            stack.callback(os.close, descriptor := os.open(trace, os.O_RDWR))
            fill(descriptor)
        host = start("host", "--port", 0, "--code", CODE, "--trace", trace)
        start("join", f"{CODE}@127.0.0.1:{host.expect('listening')['port']}")
        host.expect("turn")
        host.process.terminate()
        assert host.finish() == 1
