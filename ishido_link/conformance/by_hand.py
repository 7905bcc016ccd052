"""Running cases in turn, against one peer that was started by hand."""

import contextlib
from collections.abc import Sequence
from functools import partial

import trio

from ishido_link.engine import Terms
from ishido_link.protocol import messages as m

from .case import Case, Leaves
from .conditions import DEFAULTS, WATCH_S, Conditions, stretched
from .judging import Report, await_arrival, judge, open_session, skipped
from .opponent.match import Match
from .opponent.session import Session
from .results import Status
from .verdicts import Failure, Skip

_CONNECT_S = 3.0
LISTEN_S = 120.0
_FAREWELL_S = 5.0
# Enough for all the cases that share one match.
_BY_HAND_TERMS = Terms(games=3)


async def run_by_hand(
    cases: Sequence[Case], code: str, host: str, port: int, report: Report, conditions: Conditions = DEFAULTS
) -> None:
    """The cases all have one role: a host is dialled at this address, and a guest is awaited there."""
    with conditions.applied(cases[0].id):
        await _run_in_turn(cases, code, host, port, report)


async def _run_in_turn(cases: Sequence[Case], code: str, host: str, port: int, report: Report) -> None:
    reasons = {case: _not_by_hand(case, alone=len(cases) == 1) for case in cases}
    runnable = [case for case in cases if not reasons[case]]
    role = cases[0].role
    terms = cases[0].terms if len(cases) == 1 else _BY_HAND_TERMS
    async with open_session(role, code, terms if role == "guest" else None, host, port) as session:
        for case, reason in reasons.items():
            if reason:
                report(skipped(case, reason))
        if not runnable:
            return
        seconds = _CONNECT_S if role == "host" else LISTEN_S
        arrival = await judge(runnable[0], session, lambda: await_arrival(session, port, seconds))
        spoilt = None
        if arrival.status is Status.FAILED:
            report(arrival)
            runnable, spoilt = runnable[1:], "the peer was not reached"
        for case in sorted(runnable, key=lambda case: case.leaves.value):
            if spoilt:
                report(skipped(case, spoilt))
                continue
            result = await judge(case, session, partial(case.script, session))
            report(result)
            if result.status is Status.FAILED and case.leaves is not Leaves.SEAT_FREE:
                spoilt = f"the match cannot go on after {case.id}"
            await _tidy(session)
        if session.match and session.match.lockstep.game:
            await _see_out(session.match)
            session.match = None
            await _tidy(session)


async def _see_out(match: Match) -> None:
    """Resign whatever is left of the match, so that the peer ends as it does after any other."""
    with trio.move_on_after(stretched(_FAREWELL_S)), contextlib.suppress(Failure, Skip):
        for _ in range(_BY_HAND_TERMS.games):
            if not match.game.over:
                await match.resign()
            if match.number == match.terms.games:
                await match.swap_done()
                break
            await match.rematch()
    match.connection.send(m.Bye(final=True))
    match.connection.close()


def _not_by_hand(case: Case, *, alone: bool) -> str | None:
    if case.placeholders or case.code:
        return "needs --spawn, to start the peer in a particular way"
    if case.leaves is Leaves.NOTHING and not alone:
        return "needs a peer to itself: use --spawn, or name it alone with --only"
    return None


async def _tidy(session: Session) -> None:
    """Close what the last case left open, so that it does not count against the next."""
    connection = session.match.connection if session.match else None
    others = [each for each in session.connections if each is not connection and not each.closed]
    for other in others:
        other.close()
    await session.switchboard.until(lambda: all(other.closed for other in others), WATCH_S)
    session.switchboard.start_case()
