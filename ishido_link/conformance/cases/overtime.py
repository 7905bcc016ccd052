"""Section 9: an opponent whose time has run out. As for the timer, only lower bounds are strict."""

import trio

from ishido_link.conformance.case import both
from ishido_link.conformance.opponent.clocks import expect_overtime
from ishido_link.conformance.opponent.session import Session
from ishido_link.engine import Terms
from ishido_link.protocol.limits import OVERTIME_S
from ishido_link.protocol.wire import messages as m

_SHORTEST = Terms(timer=1)


@both("C6-late-entry", "never passes for us, and takes an entry 4 s late", terms=_SHORTEST, waits_s=5)
async def late_entry(session: Session) -> None:
    match = await session.our_turn()
    await match.connection.expect_quiet("the peer to wait for our entry", 5)
    await match.step()


@both(
    "C6-overtime",
    "drops the link when we are 15 s over, and can resume",
    terms=_SHORTEST,
    peer_starts=False,
    waits_s=19,
)
async def overtime(session: Session) -> None:
    match = await session.new_match()
    began_at = trio.current_time()
    await match.begin()
    await expect_overtime(match, began_at)
    await match.resume()
    await match.connection.expect_quiet("overtime to be counted afresh on this connection")
    await match.step()


@both(
    "C6-after-a-resume",
    "gives us the whole 15 s again on a new connection",
    terms=_SHORTEST,
    peer_starts=False,
    waits_s=21,
)
async def after_a_resume(session: Session) -> None:
    match = await session.begin()
    await trio.sleep(2)
    await match.cut()
    await match.reconnect()
    resumed_at = trio.current_time()
    match.send_sync()
    await match.expect_sync()
    await expect_overtime(match, resumed_at)


@both(
    "C6-entry-ends-overtime",
    "takes an entry that is the first message past the limit",
    terms=_SHORTEST,
    peer_starts=False,
    waits_s=17,
)
async def entry_ends_overtime(session: Session) -> None:
    match = await session.begin()
    began_at = trio.current_time()
    await match.connection.expect_quiet("the peer to wait for our entry", 12)
    await match.connection.ping()
    match.connection.fall_silent()
    await trio.sleep_until(began_at + 1 + OVERTIME_S + 0.5)
    match.connection.answers_pings = True
    match.send(match.placement())
    match.connection.send(*(m.Pong(ping.id) for _, ping in match.connection.pings[-4:]))
    await match.expect(m.Ack)
    await match.connection.ping()
