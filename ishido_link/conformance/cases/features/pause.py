"""Section 18: the feature `pause`. The peer agrees and proceeds at once, so only we prolong a pause."""

from dataclasses import replace

import trio

from ishido_link.conformance import case
from ishido_link.conformance.case import Behaviour
from ishido_link.conformance.conditions import patience_s
from ishido_link.conformance.opponent.clocks import (
    expect_no_time_left,
    expect_time_kept,
    pause,
    read_time_left,
)
from ishido_link.conformance.opponent.match import Match
from ishido_link.conformance.opponent.session import Session
from ishido_link.conformance.opponent.transcript import describe
from ishido_link.conformance.verdicts import require
from ishido_link.engine import Terms
from ishido_link.protocol.errors import Fault
from ishido_link.protocol.features import Feature
from ishido_link.protocol.limits import AWAY_S, OVERTIME_S
from ishido_link.protocol.wire import messages as m

both = case.both.having(Feature.PAUSE)

_AMPLE = Terms(timer=60)
_IDLE = Behaviour.IDLE


async def _paused_on_our_turn(session: Session) -> Match:
    match = await session.our_turn()
    await pause(match)
    return match


async def _expect_a_pause(match: Match) -> None:
    """The peer acknowledges our placement, and makes its own only after our `proceed`."""
    await match.step()
    await match.connection.expect_quiet("no entry before our proceed")
    match.connection.send(m.Proceed())
    await match.step()


@both("P1-no-entry", "acknowledges a move in a pause, and writes none", also="P4", terms=_AMPLE)
async def no_entry(session: Session) -> None:
    await _expect_a_pause(await _paused_on_our_turn(session))


@both("P1-no-pass", "does not pass in a pause", terms=Terms(timer=6), behaviour=_IDLE, waits_s=14)
async def no_pass(session: Session) -> None:
    match = await session.begin()
    await match.their_turn()
    await pause(match)
    await match.connection.expect_quiet("no pass before our proceed", 7)
    match.connection.send(m.Proceed())
    await match.expect(m.Pass)


@both(
    "P1-time-kept",
    "stops its clock, reports no time, and goes on from there",
    terms=_AMPLE,
    behaviour=_IDLE,
    waits_s=14,
)
async def time_kept(session: Session) -> None:
    match = await session.begin()
    await match.their_turn()
    await trio.sleep(2)
    asked_at = trio.current_time()
    _, before = await read_time_left(match)
    await pause(match)
    ran_s = trio.current_time() - asked_at
    await expect_no_time_left(match, "in a pause")
    await trio.sleep(3)
    went_on_at = trio.current_time()
    match.connection.send(m.Proceed())
    await expect_time_kept(match, before, ran_s, went_on_at)


@both(
    "P1-no-overtime",
    "counts no overtime in a pause, and counts afresh after it",
    also="P4",
    terms=Terms(timer=1),
    peer_starts=False,
    waits_s=20,
)
async def no_overtime(session: Session) -> None:
    match = await _paused_on_our_turn(session)
    await match.connection.expect_quiet("the link to last through a pause", 1 + OVERTIME_S + 2)
    match.connection.send(m.Proceed())
    await match.connection.expect_quiet("overtime to be counted afresh")
    await match.step()


@both("P1-concede", "writes our resignation in a pause", terms=_AMPLE, behaviour=_IDLE)
async def concede(session: Session) -> None:
    match = await session.begin()
    await match.their_turn()
    await pause(match)
    match.send(m.Concede(1))
    await match.expect(m.Resign)


@both("P1-next-game", "stays paused into the next game", terms=replace(_AMPLE, games=2), peer_starts=False)
async def next_game(session: Session) -> None:
    match = await _paused_on_our_turn(session)
    await match.resign()
    await match.rematch()
    await match.connection.expect_quiet("no entry before our proceed")
    match.connection.send(m.Proceed())
    await match.step()


@both("P2-agrees", "agrees to a pause, and to another after it", also="P4", terms=_AMPLE)
async def agrees(session: Session) -> None:
    for _ in range(2):
        match = await _paused_on_our_turn(session)
        match.connection.send(m.Proceed())
        await match.play_round()


def _unexpected(name: str, title: str, message: m.Message, terms: Terms = _AMPLE) -> None:
    @both(name, title, terms=terms)
    async def script(session: Session) -> None:
        await (await session.our_turn()).rejects(message, Fault.UNEXPECTED)


_unexpected("P2-unasked", "finds paused unexpected when it has not asked", m.Paused())


@both("P3-ignored", "ignores pause and paused while it is paused", terms=_AMPLE)
async def ignored(session: Session) -> None:
    match = await _paused_on_our_turn(session)
    match.connection.send(m.Pause(), m.Paused())
    await _expect_a_pause(match)


_unexpected("P4-running", "finds proceed unexpected while it is running", m.Proceed())


async def _resume(match: Match, *, we_say: bool, it_says: bool) -> None:
    await match.reconnect()
    match.send_sync(paused=we_say)
    sync = await match.expect_sync()
    require(bool(sync.paused) == it_says, f"sync with paused={str(it_says).lower()}", describe(sync))
    if we_say or it_says:
        await match.connection.expect(m.Proceed, patience_s())


@both("P5-short-cut", "goes on unasked after a short cut", terms=_AMPLE)
async def short_cut(session: Session) -> None:
    match = await session.our_turn()
    await match.cut()
    await _resume(match, we_say=False, it_says=False)
    await match.play_round()


@both("P5-we-come-back-paused", "is paused when our sync says so", terms=_AMPLE)
async def we_come_back_paused(session: Session) -> None:
    match = await session.our_turn()
    await match.cut()
    await _resume(match, we_say=True, it_says=False)
    await _expect_a_pause(match)


@both("P5-long-absence", "comes back paused after 30 s without a link", terms=_AMPLE, waits_s=33)
async def long_absence(session: Session) -> None:
    match = await session.our_turn()
    await match.cut()
    await match.connection.expect_close()
    await trio.sleep(AWAY_S + 2)
    await _resume(match, we_say=False, it_says=True)
    await _expect_a_pause(match)


@both("P6-says-it-again", "comes back paused from a pause, and sends proceed again", also="P5", terms=_AMPLE)
async def says_it_again(session: Session) -> None:
    match = await _paused_on_our_turn(session)
    await match.cut()
    await _resume(match, we_say=False, it_says=True)
    await _expect_a_pause(match)


_unexpected("P7-untimed", "finds pause unexpected in an untimed match", m.Pause(), Terms())


@both("P7-untimed-sync", "ignores paused in the sync of an untimed match", terms=Terms())
async def untimed_sync(session: Session) -> None:
    match = await session.our_turn()
    await match.cut()
    await match.reconnect()
    match.send_sync(paused=True)
    await match.expect_sync()
    await match.play_round()


@both("P7-idle", "counts pause among the idle messages", also="H4", terms=_AMPLE)
async def idle(session: Session) -> None:
    await (await _paused_on_our_turn(session)).connection.expect_flood_to_close(m.Pause())
