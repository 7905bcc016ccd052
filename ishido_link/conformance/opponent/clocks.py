"""Reading the peer's clock, stopping it, and waiting for its time-outs."""

from typing import Any

import trio

from ishido_link.conformance.conditions import ROUNDING_S, patience_s, prompt_s
from ishido_link.conformance.verdicts import require
from ishido_link.protocol.limits import HEARTBEAT_S, OVERTIME_S, SILENCE_S
from ishido_link.protocol.wire import messages as m

from .base_match import BaseMatch
from .connection import Connection
from .transcript import describe

# A ping that was on its way when we stopped answering is that much older than our silence.
_IN_FLIGHT_S = 1.0
_NUDGE_S = 0.25


async def _next_ping(match: BaseMatch[Any]) -> tuple[float, m.Ping]:
    """The first ping that the peer sends after reading all that we have sent."""
    await match.connection.ping()
    pings, seen = match.connection.pings, len(match.connection.pings)
    await match.connection.wait_for(lambda: len(pings) > seen, "a ping (H1)", HEARTBEAT_S + prompt_s())
    return pings[seen]


async def read_time_left(match: BaseMatch[Any]) -> tuple[float, float]:
    """When we heard it, and the seconds that the peer has left."""
    heard_at, ping = await _next_ping(match)
    require(ping.left is not None, "a ping with left, since the peer's clock runs", describe(ping))
    return heard_at, (ping.left or 0) / 1000


async def expect_no_time_left(match: BaseMatch[Any], when: str) -> None:
    for _ in range(2):
        _, ping = await _next_ping(match)
        require(ping.left is None, f"a ping without left {when}", describe(ping))
    await match.connection.expect_quiet(f"no entry {when}", 0)


async def expect_time_kept(match: BaseMatch[Any], before: float, ran_s: float, resumed_at: float) -> None:
    """The clock showed `before`, and then ran for `ran_s` at most until it stopped."""
    heard_at, after = await read_time_left(match)
    least = before - ran_s - (heard_at - resumed_at) - 1
    require(
        least <= after <= before + 0.5, f"between {least:.1f} s and {before:.1f} s left", f"{after:.1f} s"
    )


async def pause(match: BaseMatch[Any]) -> None:
    """Both sides are paused, and the peer waits only for our `proceed`."""
    match.connection.send(m.Pause())
    await match.connection.expect(m.Paused, patience_s())
    await match.connection.expect(m.Proceed, patience_s())


async def expect_time_out(match: BaseMatch[Any], kind: type[m.GameMessage], since: float) -> None:
    timer = match.terms.timer or 0
    await match.expect(kind)
    took = trio.current_time() - since
    require(
        timer - ROUNDING_S <= took <= timer + prompt_s(),
        f"{kind.type_name()} after {timer} s",
        f"one after {took:.1f} s",
    )


async def expect_overtime(match: BaseMatch[Any], since: float) -> None:
    limit_s = (match.terms.timer or 0) + OVERTIME_S
    connection, deadline = match.connection, trio.current_time() + limit_s + prompt_s()
    while not connection.has_news and trio.current_time() < deadline:
        connection.send(m.Pong(0))  # overtime is judged as a message arrives
        await trio.sleep(_NUDGE_S)
    took = await connection.expect_close(seconds=HEARTBEAT_S) - since
    require(took >= limit_s - ROUNDING_S, f"the link to last {limit_s:.0f} s", f"a close after {took:.1f} s")


async def expect_loss(connection: Connection, since: float) -> None:
    took = await connection.expect_close(seconds=SILENCE_S + HEARTBEAT_S + prompt_s()) - since
    require(took >= SILENCE_S - _IN_FLIGHT_S, "the link to last 8 s", f"a close after {took:.1f} s")
