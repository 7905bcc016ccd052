import trio
import trio.testing

from ishido_link.conformance.conditions import prompt_s
from ishido_link.conformance.opponent import wire
from ishido_link.conformance.opponent.connection import Connection
from ishido_link.conformance.opponent.switchboard import Switchboard


async def test_dripping_on_a_slow_machine_leaves_the_peer_time_to_answer(
    autojump_clock, nursery, monkeypatch
):
    monkeypatch.setattr(wire, "_DRIP_PAUSE_S", 0.1)
    ours, theirs = trio.testing.memory_stream_pair()
    connection = Connection(Switchboard(nursery), 1, ours, trio.current_time(), "suite")
    reads = []
    with connection.dripping(), trio.fail_after(prompt_s() / 2):
        connection.send_raw(bytes(200), "zeros")
        while sum(reads) < 200:
            reads.append(len(await theirs.receive_some()))
    assert reads[:10] == [1] * 10
