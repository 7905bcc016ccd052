import trio
import trio.testing

from ishido_link.conformance import channel
from ishido_link.conformance.channel import PROMPT_S, Channel, Switchboard


async def test_dripping_on_a_slow_machine_leaves_the_peer_time_to_answer(
    autojump_clock, nursery, monkeypatch
):
    monkeypatch.setattr(channel, "_DRIP_PAUSE_S", 0.1)
    ours, theirs = trio.testing.memory_stream_pair()
    link = Channel(Switchboard(nursery), ours, trio.current_time(), "suite")
    reads = []
    with link.dripping(), trio.fail_after(PROMPT_S / 2):
        link.send_raw(bytes(200), "zeros")
        while sum(reads) < 200:
            reads.append(len(await theirs.receive_some()))
    assert reads[:10] == [1] * 10
