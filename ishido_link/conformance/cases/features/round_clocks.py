"""Section 21: a clock for each player, and steps that never come."""

from dataclasses import replace

import trio

from ishido_link.conformance import case
from ishido_link.conformance.case import TWO_BOARDS, Behaviour
from ishido_link.conformance.opponent.clocks import (
    expect_loss,
    expect_no_time_left,
    expect_overtime,
    expect_time_out,
    pause,
    read_time_left,
)
from ishido_link.conformance.opponent.session import Session
from ishido_link.conformance.opponent.transcript import describe
from ishido_link.conformance.opponent.two_board_match import two_boards
from ishido_link.conformance.verdicts import require
from ishido_link.engine import Terms
from ishido_link.engine.rules import FORFEIT_PASSES
from ishido_link.protocol.features import Feature
from ishido_link.protocol.two_boards.rounds import SKIP
from ishido_link.protocol.wire import messages as m

both = case.both.having(Feature.TWO_BOARDS)
with_pause = case.both.having(Feature.TWO_BOARDS, Feature.PAUSE)

_IDLE = Behaviour.IDLE
_AMPLE = replace(TWO_BOARDS, timer=60)
_SHORTEST = replace(TWO_BOARDS, timer=1)


@both(
    "W10-time-out",
    "seals 96 when its time has run, and has its whole time in each round",
    terms=replace(TWO_BOARDS, timer=2),
    behaviour=_IDLE,
    waits_s=6,
)
async def time_out(session: Session) -> None:
    match = await two_boards(session)
    await match.their_seal()
    await trio.sleep(1)
    opened_at = trio.current_time()
    reveal = await match.play_round()
    require(reveal.choice == SKIP, f"reveal with choice={SKIP}", describe(reveal))
    await expect_time_out(match, m.Seal, opened_at)


@both(
    "W10-own-clock",
    "keeps its clock running after our seal",
    also="C5",
    terms=_AMPLE,
    behaviour=_IDLE,
    waits_s=4,
)
async def own_clock(session: Session) -> None:
    match = await two_boards(session)
    match.choose()
    match.flush()
    (_, first), (_, second) = await read_time_left(match), await read_time_left(match)
    require(second < first, "a time that runs down", f"{first} s, then {second} s")


@both("W10-stops-at-its-seal", "reports no time once it has sealed", also="C5", terms=_AMPLE, waits_s=4)
async def stops_at_its_seal(session: Session) -> None:
    match = await two_boards(session)
    await match.their_seal()
    await expect_no_time_left(match, "after its seal")


def _forfeit(name: str, title: str, terms: Terms, behaviour: Behaviour, choice: int | None) -> None:
    @both(f"W10-{name}", title, also="W14", terms=terms, behaviour=behaviour, waits_s=5)
    async def script(session: Session) -> None:
        match = await two_boards(session)
        for _ in range(FORFEIT_PASSES):
            await match.play_round(choice)
        await match.expect_end()


_forfeit("we-forfeit", "wins at our fourth skip in a row", _AMPLE, Behaviour.RANDOM, SKIP)
_forfeit("it-forfeits", "loses at its fourth skip in a row", _SHORTEST, _IDLE, None)
_forfeit("both-forfeit", "gives the game to nobody when both forfeit in one round", _SHORTEST, _IDLE, SKIP)


@with_pause("W10-pause", "still reveals in a pause, and seals nothing new", also="P1", terms=_AMPLE)
async def paused(session: Session) -> None:
    match = await two_boards(session)
    await match.their_seal()
    await pause(match)
    await match.play_round()
    await match.connection.expect_quiet("no seal before our proceed")
    match.connection.send(m.Proceed())
    await match.play_round()


@both(
    "W11-overtime",
    "drops the link when our seal is 15 s over, and can resume",
    also="C6",
    terms=replace(TWO_BOARDS, timer=3),
    waits_s=21,
)
async def overtime(session: Session) -> None:
    match = await two_boards(session)
    await match.their_seal()
    sealed_at = trio.current_time()
    await match.play_round()
    await match.their_seal()
    await expect_overtime(match, sealed_at)
    await match.resume()
    await match.play_round()


@both(
    "W11-withheld-reveal",
    "drops the link when our reveal is 8 s late, and takes it after a resume",
    also="H3",
    terms=TWO_BOARDS,
    waits_s=9,
)
async def withheld_reveal(session: Session) -> None:
    match = await two_boards(session)
    since = trio.current_time()
    match.choose()
    match.flush()
    await match.their_seal()
    match.lose_ours()
    await match.lose(m.Reveal)
    await expect_loss(match.connection, since)
    await match.resume()
    await match.play_round()


@both(
    "W11-withheld-ack",
    "drops the link when our ack is 8 s late, and takes it after a resume",
    also="H3",
    terms=TWO_BOARDS,
    waits_s=9,
)
async def withheld_ack(session: Session) -> None:
    match = await two_boards(session)
    since = trio.current_time()
    await match.resign_in_round()
    match.lose_ours()
    await expect_loss(match.connection, since)
    await match.resume()
    await match.expect(m.Done)
