"""Section 10: heartbeats and loss."""

import trio

from ishido_link.conformance.case import Leaves, both
from ishido_link.conformance.opponent.clocks import expect_loss
from ishido_link.conformance.opponent.connection import Connection
from ishido_link.conformance.opponent.session import Session
from ishido_link.protocol.limits import FLOOD_BURST, HEARTBEAT_S
from ishido_link.protocol.wire import messages as m


async def _expect_pings(connection: Connection, count: int) -> None:
    seen, seconds = len(connection.pings), count * HEARTBEAT_S + 4
    await connection.wait_for(
        lambda: len(connection.pings) >= seen + count, f"{count} pings, 2 s apart", seconds
    )


@both("H1-in-play", "pings every 2 s", leaves=Leaves.GAME_GOING, waits_s=10)
async def in_play(session: Session) -> None:
    await _expect_pings((await session.our_turn()).connection, 5)


@both("H1-before-the-seat", "pings and answers pings from confirm on", also="H2", waits_s=4)
async def before_the_seat(session: Session) -> None:
    connection = await session.offer()
    await connection.ping()
    await _expect_pings(connection, 2)


@both("H2-same-id", "answers with the ping's id, from 0 to 2^32-1", leaves=Leaves.GAME_GOING)
async def same_id(session: Session) -> None:
    connection = (await session.begin()).connection
    for ping_id in (2**32 - 1, 0, 2**31, 0):
        await connection.ping(ping_id)


@both("H2-stray-pong", "ignores a pong that answers nothing", leaves=Leaves.GAME_GOING)
async def stray_pong(session: Session) -> None:
    match = await session.our_turn()
    match.connection.send(m.Pong(0xC0FF0123))
    await match.step()


@both(
    "H3-silence", "drops the link after 8 s of silence, and can resume", leaves=Leaves.GAME_GOING, waits_s=9
)
async def silence(session: Session) -> None:
    match = await session.our_turn()
    since = trio.current_time()
    await match.connection.ping()
    match.connection.fall_silent()
    await expect_loss(match.connection, since)
    await match.resume()


@both("H3-unanswered-ping", "drops a link that carries our pings but no pongs", waits_s=11)
async def unanswered_ping(session: Session) -> None:
    match = await session.our_turn()
    since = trio.current_time()
    await match.connection.ping()
    match.connection.answers_pings = False
    await expect_loss(match.connection, since)
    await match.resume()


@both("H3-unanswered-entry", "drops a link on which its entry goes unacknowledged", waits_s=9)
async def unanswered_entry(session: Session) -> None:
    match = await session.our_turn()
    since = trio.current_time()
    await match.step()
    await match.expect(m.Entry)
    await expect_loss(match.connection, since)
    await match.resume()


@both("H3-reset", "survives a connection that is reset", leaves=Leaves.GAME_GOING)
async def reset(session: Session) -> None:
    match = await session.our_turn()
    await match.connection.ping()
    match.connection.reset()
    await match.resume()
    await match.step()


@both("H4-allowance", "bears 180 idle messages at once, and 16 a second after them", waits_s=4)
async def allowance(session: Session) -> None:
    match = await session.our_turn()
    match.connection.send(*[m.Pong(0)] * (FLOOD_BURST - 20))
    await match.connection.ping()
    for _ in range(48):
        await trio.sleep(1 / 16)
        await match.connection.ping()
    await match.step()


@both("H4-flood", "drops the link under a flood, and can resume", leaves=Leaves.GAME_GOING)
async def flood(session: Session) -> None:
    match = await session.our_turn()
    await match.connection.expect_flood_to_close(m.Pong(0))
    await match.resume()
