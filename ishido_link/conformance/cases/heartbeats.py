"""Section 10: heartbeats and loss."""

import trio

from ishido_link.conformance.case import Leaves, both
from ishido_link.conformance.channel import PROMPT_S, Channel
from ishido_link.conformance.sessions import Session
from ishido_link.conformance.verdicts import require
from ishido_link.protocol import messages as m
from ishido_link.protocol.limits import FLOOD_BURST, HEARTBEAT_S, SILENCE_S

# A ping that was on its way when we stopped answering is that much older than our silence.
_IN_FLIGHT_S = 1.0


async def _expect_pings(link: Channel, count: int) -> None:
    seen, seconds = len(link.pings), count * HEARTBEAT_S + 4
    await link.wait_for(lambda: len(link.pings) >= seen + count, f"{count} pings, 2 s apart", seconds)


async def _expect_loss(link: Channel, since: float) -> None:
    took = await link.expect_close(seconds=SILENCE_S + HEARTBEAT_S + PROMPT_S) - since
    require(took >= SILENCE_S - _IN_FLIGHT_S, "the link to last 8 s", f"a close after {took:.1f} s")


@both("H1-in-play", "pings every 2 s", leaves=Leaves.GAME_GOING, waits_s=10)
async def in_play(session: Session) -> None:
    await _expect_pings((await session.our_turn()).link, 5)


@both("H1-before-the-seat", "pings and answers pings from confirm on", also="H2", waits_s=4)
async def before_the_seat(session: Session) -> None:
    link = await session.offer()
    await link.ping()
    await _expect_pings(link, 2)


@both("H2-same-id", "answers with the ping's id, from 0 to 2^32-1", leaves=Leaves.GAME_GOING)
async def same_id(session: Session) -> None:
    link = (await session.begin()).link
    for ping_id in (2**32 - 1, 0, 2**31, 0):
        await link.ping(ping_id)


@both("H2-stray-pong", "ignores a pong that answers nothing", leaves=Leaves.GAME_GOING)
async def stray_pong(session: Session) -> None:
    match = await session.our_turn()
    match.link.send(m.Pong(0xC0FF0123))
    await match.step()


@both(
    "H3-silence", "drops the link after 8 s of silence, and can resume", leaves=Leaves.GAME_GOING, waits_s=9
)
async def silence(session: Session) -> None:
    match = await session.our_turn()
    since = trio.current_time()
    await match.link.ping()
    match.link.fall_silent()
    await _expect_loss(match.link, since)
    await match.resume()


@both("H3-unanswered-ping", "drops a link that carries our pings but no pongs", waits_s=11)
async def unanswered_ping(session: Session) -> None:
    match = await session.our_turn()
    since = trio.current_time()
    await match.link.ping()
    match.link.answers_pings = False
    await _expect_loss(match.link, since)
    await match.resume()


@both("H3-unanswered-entry", "drops a link on which its entry goes unacknowledged", waits_s=9)
async def unanswered_entry(session: Session) -> None:
    match = await session.our_turn()
    since = trio.current_time()
    await match.step()
    await match.expect(m.Entry)
    await _expect_loss(match.link, since)
    await match.resume()


@both("H3-reset", "survives a connection that is reset", leaves=Leaves.GAME_GOING)
async def reset(session: Session) -> None:
    match = await session.our_turn()
    await match.link.ping()
    match.link.reset()
    await match.resume()
    await match.step()


@both("H4-allowance", "bears 180 idle messages at once, and 16 a second after them", waits_s=4)
async def allowance(session: Session) -> None:
    match = await session.our_turn()
    match.link.send(*[m.Pong(0)] * (FLOOD_BURST - 20))
    await match.link.ping()
    for _ in range(48):
        await trio.sleep(1 / 16)
        await match.link.ping()
    await match.step()


@both("H4-flood", "drops the link under a flood, and can resume", leaves=Leaves.GAME_GOING)
async def flood(session: Session) -> None:
    match = await session.our_turn()
    frames = b"".join(match.link.framed(m.Pong(0)) for _ in range(5 * FLOOD_BURST))
    match.link.send_raw(frames, f"{5 * FLOOD_BURST} pongs")
    await match.link.expect_close()
    await match.resume()
