import os
import socket
import subprocess
import threading

import pytest

from ishido_link.protocol.wire import messages as m
from ishido_link.protocol.wire.codec import decode, encode
from ishido_link.protocol.wire.frames import frame
from tests.processes import CODE, COMMAND, run

from .link_games import assert_both_finish, join, open_table


def assert_one_line(done, status, complaint):
    assert (done.returncode, done.stderr.count("\n")) == (status, 1), done.stderr
    assert complaint in done.stderr


@pytest.mark.parametrize(
    ("arguments", "status", "complaint"),
    [
        (["join", f"{CODE}@0.0.0.0", "--json"], 2, "cannot be dialled"),
        (["join", f"{CODE}@4839201756", "--json"], 2, "is mistyped"),
        (["host", "--online", "--no-code", "--json"], 2, "--online needs a code"),
        (["host", "--relay", "127.0.0.1:x", "--json"], 2, "not a port"),
        (["host", "--timer", "601", "--json"], 2, "from 1 to 600"),
        (["host", "--name", "x" * 25, "--json"], 2, "1 to 24 characters"),
        (["host", "--bot", "clever", "--json"], 2, "no bot called"),
        (["host", "--record", ".", "--json"], 2, "cannot write a file"),
        (["host", "--bind", "127.0.0.1"], 1, "--json"),
        (["resume", "--json"], 1, "no unfinished match"),
        (["verify", "missing.json"], 1, "cannot read missing.json"),
    ],
)
def test_bad_input_gets_one_line(arguments, status, complaint):
    assert_one_line(run(*arguments), status, complaint)


@pytest.mark.skipif(os.name != "posix", reason="limits the size of files")
def test_output_that_cannot_be_written_gets_one_line(tmp_path):
    import resource

    limit = 1_000_000
    with (tmp_path / "output").open("wb") as full:
        full.seek(limit)
        done = subprocess.run(
            [*COMMAND, "host", "--bind", "127.0.0.1", "--port", "0", "--bot", "random", "--json"],
            stdout=full,
            stderr=subprocess.PIPE,
            text=True,
            timeout=60,
            check=False,
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit)),
        )
    assert_one_line(done, 1, "File too large")


@pytest.mark.skipif(os.name != "posix", reason="needs a named pipe")
def test_a_trace_that_cannot_be_written_does_not_stop_the_game(start, tmp_path):
    os.mkfifo(trace := tmp_path / "trace")
    reader = os.open(trace, os.O_RDONLY | os.O_NONBLOCK)
    host, port = open_table(start, "--bot", "greedy", "--trace", trace)
    os.close(reader)
    assert_both_finish(host, join(start, port, "--bot", "random"))
    assert ["the trace stops" in error["text"] for error in host.seen("error")] == [True]


@pytest.mark.skipif(os.name != "posix", reason="closes a descriptor as the process starts")
@pytest.mark.parametrize("descriptor", [0, 1, 2])
def test_a_closed_standard_stream_is_no_error(descriptor):
    done = run("play", "solitaire", "--json", preexec_fn=lambda: os.close(descriptor))
    assert (done.returncode, done.stderr) == (0, "")


def test_a_refused_connection_and_a_busy_port(home):
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        port = held.getsockname()[1]
        assert_one_line(run("join", f"{CODE}@127.0.0.1:{port}", "--json"), 1, "refused")
        held.listen()
        assert_one_line(run("host", "--bind", "127.0.0.1", "--port", port, "--json"), 1, "already in use")
    assert list((home / "matches").iterdir()) == []


@pytest.mark.parametrize(
    ("answer", "complaint"),
    [
        (b"SSH-2.0-OpenSSH_9.2\r\n", "not an Ishido Link table"),
        (
            frame(encode(m.Refuse("ishido-link", "version", (2, 3)))),
            "version 2, 3 and this program speaks version 1",
        ),
    ],
)
def test_something_else_answers(answer, complaint):
    def serve():
        with server.accept()[0] as connection:
            connection.recv(4096)
            connection.sendall(answer)

    with socket.create_server(("127.0.0.1", 0)) as server:
        threading.Thread(target=serve, daemon=True).start()
        done = run("join", f"{CODE}@127.0.0.1:{server.getsockname()[1]}", "--json", "--bot", "random")
    assert_one_line(done, 1, complaint)


def test_the_host_is_told_of_wrong_codes_and_versions_and_keeps_waiting(start):
    host, port = open_table(start, "--bot", "greedy")
    assert_one_line(run("join", f"wrong-code@127.0.0.1:{port}", "--json", "--bot", "random"), 1, "wrong code")
    assert "wrong code" in host.expect("error", fatal=False)["text"]
    with socket.create_connection(("127.0.0.1", port)) as later_guest:
        later_guest.sendall(frame(encode(m.Hello("ishido-link", (9,)))))
        assert decode(later_guest.recv(4096)[2:]) == m.Refuse("ishido-link", "version", (1,))
    assert "version 9 and this program speaks version 1" in host.expect("error", fatal=False)["text"]
    assert_both_finish(host, join(start, port, "--bot", "random"))
