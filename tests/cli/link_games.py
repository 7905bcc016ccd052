"""Opening, joining and finishing link games between real processes."""

import contextlib
import socket
from random import Random

from ishido_link.protocol.wire import messages as m
from ishido_link.protocol.wire.codec import encode
from ishido_link.protocol.wire.frames import frame
from tests.processes import CODE


def open_table(start, *flags, **options):
    host = start(
        "host", "--bind", "127.0.0.1", "--port", 0, "--code", CODE, "--name", "host", *flags, **options
    )
    return host, host.expect("listening")["port"]


def join(start, port, *flags, **options):
    return start("join", f"{CODE}@127.0.0.1:{port}", "--name", "guest", *flags, **options)


def game_in(record):
    return {key: record[key] for key in ("players", "opening", "moves", "touchstone", "result", "deal")}


def assert_both_finish(*programs):
    assert [program.finish() for program in programs] == [0, 0]
    ours, theirs = (game_in(program.seen("end")[-1]["record"]) for program in programs)
    assert ours == theirs
    return ours


def crowd(stack, port, count):
    """Open connections that stay silent, browse, babble, trickle or guess, in turn."""
    random = Random(1)
    hello = frame(encode(m.Hello("ishido-link", (1,), bytes(16))))
    openers = [
        b"",
        b"GET / HTTP/1.1\r\nHost: example\r\n\r\n",
        random.randbytes(2000),
        hello[:9],
        hello + frame(encode(m.Proof(random.randbytes(32), bytes(64)))),
    ]
    for number in range(count):
        stranger = stack.enter_context(socket.create_connection(("127.0.0.1", port)))
        with contextlib.suppress(OSError):
            stranger.sendall(openers[number % len(openers)])
