"""Section 9: the timer.

A busy machine can only make the peer late. So lower bounds are strict, measured from before the suite's
message left, and upper bounds are generous.
"""

import trio

from ishido_link.conformance.case import Behaviour, both
from ishido_link.conformance.opponent.clocks import (
    expect_no_time_left,
    expect_time_kept,
    expect_time_out,
    read_time_left,
)
from ishido_link.conformance.opponent.match import Match
from ishido_link.conformance.opponent.session import Session
from ishido_link.conformance.verdicts import require
from ishido_link.engine import Terms
from ishido_link.engine.rules import FORFEIT_PASSES
from ishido_link.protocol.errors import Fault
from ishido_link.protocol.wire import messages as m

_IDLE = Behaviour.IDLE
_AMPLE = Terms(timer=60)
_SHORTEST = Terms(timer=1)


async def _expect_time_out(match: Match, since: float) -> None:
    await expect_time_out(match, m.Pass, since)
    match.ack()


async def _pass(match: Match) -> None:
    await match.our_turn()
    await match.write(match.lockstep.pass_turn())


@both(
    "C1-from-the-beginning",
    "starts its clock as the game begins",
    also="S4",
    terms=Terms(timer=2),
    peer_starts=True,
    behaviour=_IDLE,
    waits_s=5,
)
async def from_the_beginning(session: Session) -> None:
    match = await session.new_match()
    await match.swap_commitments()
    await match.expect(m.Ready)
    await match.connection.expect_quiet("no clock to run before our ready", 3)
    began_at = trio.current_time()
    await match.begin()
    await _expect_time_out(match, began_at)


@both(
    "C1-each-turn",
    "has its whole time on each turn, from our entry",
    terms=Terms(timer=2),
    behaviour=_IDLE,
    waits_s=8,
)
async def each_turn(session: Session) -> None:
    match = await session.our_turn()
    for _ in range(2):
        await trio.sleep(1)
        moved_at = trio.current_time()
        await match.step()
        await _expect_time_out(match, moved_at)


@both("C2-our-pass", "takes over the stone that we pass", terms=_AMPLE)
async def our_pass(session: Session) -> None:
    match = await session.begin()
    await _pass(match)
    await match.step()


@both("C2-its-pass", "hands us the stone that it passes", terms=_SHORTEST, behaviour=_IDLE)
async def its_pass(session: Session) -> None:
    match = await session.begin()
    await match.their_entry()
    match.ack()
    await match.step()


@both("C3-our-fourth-pass", "plays on after three passes of ours, and wins at the fourth", terms=_AMPLE)
async def our_fourth_pass(session: Session) -> None:
    match = await session.begin()
    for _ in range(FORFEIT_PASSES):
        await _pass(match)
    await match.expect(m.Done)


@both("C3-count-reset", "counts our passes afresh after we place", terms=_AMPLE)
async def count_reset(session: Session) -> None:
    match = await session.begin()
    for _ in range(2):
        for _ in range(FORFEIT_PASSES - 1):
            await _pass(match)
        await match.play_round()


@both(
    "C3-its-fourth-pass",
    "forfeits at its fourth pass, though we place between",
    terms=_SHORTEST,
    behaviour=_IDLE,
    waits_s=5,
)
async def its_fourth_pass(session: Session) -> None:
    match = await session.begin()
    for _ in range(FORFEIT_PASSES):
        await match.their_turn()
        await match.expect(m.Pass)
        match.ack()
    await match.expect(m.Done)


@both(
    "C3-separate-counts",
    "counts each player's passes apart",
    terms=_SHORTEST,
    peer_starts=False,
    behaviour=_IDLE,
    waits_s=4,
)
async def separate_counts(session: Session) -> None:
    match = await session.begin()
    for _ in range(FORFEIT_PASSES):
        await _pass(match)
    await match.expect(m.Done)


@both("C4-untimed-pass", "refuses a pass in an untimed game", terms=Terms())
async def untimed_pass(session: Session) -> None:
    match = await session.our_turn()
    await match.rejects(match.lockstep.pass_turn(), Fault.ILLEGAL_MOVE)


@both(
    "C4-untimed-wait",
    "neither passes nor reports a time in an untimed game",
    also="C5",
    terms=Terms(),
    behaviour=_IDLE,
    waits_s=5,
)
async def untimed_wait(session: Session) -> None:
    match = await session.begin()
    await match.their_turn()
    await expect_no_time_left(match, "in an untimed game")


@both(
    "C5-time-left", "reports its time in milliseconds, running down", terms=_AMPLE, behaviour=_IDLE, waits_s=4
)
async def time_left(session: Session) -> None:
    began_at = trio.current_time()
    match = await session.begin()
    await match.their_turn()
    _, first = await read_time_left(match)
    await trio.sleep(1)
    heard_at, second = await read_time_left(match)
    least = 60 - (heard_at - began_at) - 1
    require(
        least <= second < first <= 60,
        f"times falling from 60 s to no less than {least:.1f} s",
        f"{first} s, then {second} s",
    )


@both("C5-not-on-our-turn", "reports no time on our turn", terms=_AMPLE, waits_s=4)
async def not_on_our_turn(session: Session) -> None:
    await expect_no_time_left(await session.our_turn(), "on our turn")


@both("C5-display-only", "does not act on the time that we report, due or not", also="C6", terms=_AMPLE)
async def display_only(session: Session) -> None:
    match = await session.new_match()
    await match.connection.ping(left=600_000)
    await match.begin()
    await match.our_turn()
    await match.connection.ping(left=0)
    await match.connection.expect_quiet("nothing on our turn")
    await match.play_round()


@both(
    "C7-no-pass-in-outage",
    "does not pass while the link is lost",
    also="R5",
    terms=Terms(timer=6),
    behaviour=_IDLE,
    waits_s=14,
)
async def no_pass_in_outage(session: Session) -> None:
    match = await session.begin()
    await match.their_turn()
    await match.cut()
    await trio.sleep(7)
    await match.resume()
    await match.connection.expect_quiet("the peer to have time left")
    await match.expect(m.Pass)


@both(
    "C7-time-kept", "resumes its clock where it stopped", also="C5", terms=_AMPLE, behaviour=_IDLE, waits_s=12
)
async def time_kept(session: Session) -> None:
    match = await session.begin()
    await match.their_turn()
    await trio.sleep(2)
    asked_at = trio.current_time()
    _, before = await read_time_left(match)
    await match.cut()
    ran_s = await match.connection.expect_close() - asked_at
    await trio.sleep(6)
    await match.reconnect()
    resumed_at = trio.current_time()
    match.send_sync()
    await match.expect_sync()
    await expect_time_kept(match, before, ran_s, resumed_at)
