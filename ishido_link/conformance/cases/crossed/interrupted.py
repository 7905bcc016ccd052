"""Each way to interrupt play, at each moment of a match.

A case is named `REQUIREMENT-interruption+moment`.
"""

from collections.abc import Hashable
from dataclasses import replace

import trio

from ishido_link.conformance.case import both
from ishido_link.conformance.conditions import stretched
from ishido_link.conformance.crossing.interruptions import (
    CUT,
    ENDINGS,
    LOSSES,
    PAUSES,
    RARER,
    RESIGNATIONS,
    RESUMES,
    Interruption,
    Play,
)
from ishido_link.conformance.crossing.kinds import features_for, kind_words, start_stepwise
from ishido_link.conformance.crossing.moments import AMPLE_S, Moment
from ishido_link.conformance.crossing.moments import OneBoardMoments as One
from ishido_link.conformance.crossing.moments import TwoBoardMoments as Two
from ishido_link.conformance.opponent.session import Session
from ishido_link.conformance.opponent.steering import STEERING_S
from ishido_link.conformance.verdicts import Skip
from ishido_link.protocol.features import Feature

# What is left out cannot happen at that moment, or would cost much time for what a neighbouring row shows.
TABLE: tuple[tuple[Moment, tuple[Interruption, ...]], ...] = (
    (One.IT_STARTS, (*RESUMES, *PAUSES, *RARER)),
    (One.WE_START, (*RESUMES, *PAUSES, *RESIGNATIONS)),
    (One.OUR_PASSES, (*RESUMES, *PAUSES, *RESIGNATIONS)),
    (One.ITS_PASSES, (*RESUMES, *PAUSES)),
    (One.IT_RESIGNS, RESUMES),
    (One.BETWEEN_GAMES, (*RESUMES, *PAUSES, *RARER)),
    (One.SECOND_GAME, (*RESIGNATIONS, *ENDINGS)),
    (One.LAST_TURNS, (*RESUMES, *PAUSES, *RARER, *RESIGNATIONS, *ENDINGS)),
    (One.BLOCKED, LOSSES),
    (One.HOST_EMPTIES, RESUMES),
    (One.GUEST_EMPTIES, RESUMES),
    (One.MATCH_END, RESUMES),
    (Two.FIRST_ROUNDS, (*RESUMES, *PAUSES, *RARER, *RESIGNATIONS)),
    (Two.OUR_SKIPS, (*RESUMES, *PAUSES, *RESIGNATIONS)),
    (Two.ITS_SKIPS, (*RESUMES, *PAUSES)),
    (Two.IT_RESIGNS, RESUMES),
    (Two.BETWEEN_GAMES, (*RESUMES, *PAUSES, *RARER)),
    (Two.SECOND_GAME, (*RESIGNATIONS, *ENDINGS)),
    (Two.WE_WATCH, (*RESUMES, *PAUSES, *RESIGNATIONS, *ENDINGS)),
    (Two.IT_WATCHES, (*RESUMES, *PAUSES, *RESIGNATIONS, *ENDINGS)),
    (Two.LAST_ROUNDS, (*RESUMES, *PAUSES, *RARER, *RESIGNATIONS, *ENDINGS)),
    (Two.MATCH_END, RESUMES),
)

_STEPS_AFTERWARDS = 6  # enough to get from a resignation to a move in the next game


async def _interrupt_throughout(play: Play, moment: Moment, interruption: Interruption) -> None:
    """Interrupt each step of the moment, until it has had each of its outcomes and has passed."""
    outcomes: set[Hashable] = set()

    def note_outcome() -> None:
        if moment.is_now(play) and (outcome := moment.outcome(play)) is not None:
            outcomes.add(outcome)

    play.on_answer = note_outcome
    deadline = trio.current_time() + stretched(STEERING_S)
    while not play.is_played_out and (moment.is_now(play) or len(outcomes) < moment.outcomes):
        if moment.is_now(play) and interruption.is_possible(play):
            await interruption.act(play)
        else:
            await _step_towards(play, moment, deadline)


async def _reach(play: Play, moment: Moment, interruption: Interruption) -> None:
    """Play up to the first step of the moment at which this interruption can happen."""
    deadline = trio.current_time() + stretched(STEERING_S)
    while not (moment.is_now(play) and interruption.is_possible(play)):
        await _step_towards(play, moment, deadline)


async def _step_towards(play: Play, moment: Moment, deadline: float) -> None:
    if trio.current_time() > deadline:
        raise Skip(f"{play.match.number} games did not lead to the moment {moment.name}")
    await play.step()


async def _play_on(play: Play) -> None:
    """Show that the match is unharmed."""
    for _ in range(_STEPS_AFTERWARDS):
        if play.is_played_out:
            await play.expect_farewell()
            return
        await play.step()


def _declare(moment: Moment, interruption: Interruption) -> None:
    terms = moment.terms
    if (requirement := interruption.requirement(terms.boards)) is None:
        return
    if Feature.PAUSE in interruption.features:
        terms = replace(terms, timer=terms.timer or AMPLE_S)

    @both.having(*features_for(terms.boards, interruption.features))(
        f"{requirement}-{interruption.name}+{moment.name}",
        f"{interruption.words} {moment.words}, {kind_words(terms.boards)}",
        terms=terms,
        peer_starts=moment.peer_starts,
        behaviour=moment.behaviour,
        squares=moment.squares,
        waits_s=moment.waits_s,
    )
    async def script(session: Session) -> None:
        play = await start_stepwise(session, moment.plan, moment.behaviour)
        if interruption in (*RESIGNATIONS, *ENDINGS):  # these can happen only once
            await _reach(play, moment, interruption)
            await interruption.act(play)
        else:
            await _interrupt_throughout(play, moment, interruption)
        if interruption in PAUSES:
            await CUT.act(play)  # its sync must not say paused any more
        if interruption not in ENDINGS:
            await _play_on(play)


for _moment, _interruptions in TABLE:
    for _interruption in _interruptions:
        _declare(_moment, _interruption)
