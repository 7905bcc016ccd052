"""Each rule about time, after each way to stop the clocks, on both kinds of game."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import NamedTuple

import trio

from ishido_link.conformance.case import Behaviour, both
from ishido_link.conformance.conditions import ROUNDING_S
from ishido_link.conformance.crossing.interruptions import CUT, Play
from ishido_link.conformance.crossing.kinds import features_for, kind_words, start_stepwise
from ishido_link.conformance.crossing.moments import AMPLE_S, TwoBoardMoments, lasting
from ishido_link.conformance.crossing.stepwise import Instead
from ishido_link.conformance.opponent.clocks import (
    expect_loss,
    expect_no_time_left,
    expect_overtime,
    expect_time_kept,
    read_time_left,
)
from ishido_link.conformance.opponent.session import Session
from ishido_link.conformance.verdicts import require
from ishido_link.engine import Terms
from ishido_link.protocol.features import Feature
from ishido_link.protocol.limits import AWAY_S, OVERTIME_S
from ishido_link.protocol.wire import messages as m

# Long enough to show in the time that the peer reports, which comes only every 2 s.
_STOP_S = 5.0
_USED_S = 5.0
_PAUSE = (Feature.PAUSE,)


class Stop(NamedTuple):
    """A way to stop the clocks. `begin` stops them, and `end` starts them again after some seconds."""

    name: str
    words: str
    begin: Callable[[Play], Awaitable[None]]
    features: tuple[str, ...] = ()

    async def end(self, play: Play, seconds: float) -> float:
        """Returns a time before which no clock can have run again."""
        if play.connection.closed:
            await trio.sleep(seconds)
        else:
            await play.connection.expect_quiet("nothing in a pause", seconds)
        ended_at = trio.current_time()
        await (play.proceed() if play.paused else play.resume())
        return ended_at


async def _cut(play: Play) -> None:
    await play.match.cut()
    await play.connection.expect_close()


async def _pause(play: Play) -> None:
    await play.pause()


async def _cut_in_a_pause(play: Play) -> None:
    await play.pause()
    await _cut(play)
    await play.resume()


async def _come_back_paused(play: Play) -> None:
    await _cut(play)
    await play.resume(we_say_paused=True)


_CUT = Stop("cut", "a cut", _cut)
STOPS = (
    _CUT,
    Stop("pause", "a pause", _pause, _PAUSE),
    Stop("cut-in-pause", "a cut in a pause", _cut_in_a_pause, _PAUSE),
    Stop("back-paused", "a pause that our sync began", _come_back_paused, _PAUSE),
)


async def _until_it_thinks(play: Play) -> float:
    """Returns a time before which its clock cannot have started."""
    began_at = trio.current_time()
    while not play.holds_back_a_move:
        began_at = trio.current_time()
        await play.step()
    return began_at


async def _keeps_its_time(play: Play, stop: Stop) -> None:
    """Twice in one turn, so that the first stop's sums are not lost. The next game has its whole time."""
    play.leaves_it_thinking = True
    await _until_it_thinks(play)
    await trio.sleep(_USED_S)
    for each in (stop, _CUT):
        asked_at = trio.current_time()
        _, before = await read_time_left(play.match)
        await each.begin(play)
        ran_s = trio.current_time() - asked_at
        await expect_time_kept(play.match, before, ran_s, await each.end(play, _STOP_S))
    await play.resign_while_it_thinks()
    began_at = await _until_it_thinks(play)
    heard_at, left = await read_time_left(play.match)
    least = (play.match.terms.timer or 0) - (heard_at - began_at) - ROUNDING_S
    require(left >= least, f"at least {least:.1f} s left in the next game", f"{left:.1f} s")


async def _until_our_move_in_game_2(play: Play) -> None:
    play.plan = lambda play: Instead.RESIGN if play.match.number == 1 else lasting(play)
    while play.match.number == 1 or not play.may_choose:
        await play.step()


async def _counts_overtime(play: Play, stop: Stop) -> None:
    """The stop alone is longer than we may take, and so is not counted."""
    await _until_our_move_in_game_2(play)
    await trio.sleep(_USED_S)
    await stop.begin(play)
    back_at = await stop.end(play, (play.match.terms.timer or 0) + OVERTIME_S + 1)
    await expect_overtime(play.match, back_at)


def _declare(boards: int, stop: Stop) -> None:
    declare = both.having(*features_for(boards, stop.features))
    terms = Terms(timer=AMPLE_S, games=3, boards=boards)

    @declare(
        f"{'C7' if boards == 1 else 'W10'}-time-kept+{stop.name}",
        f"keeps the time that it has used through {stop.words}, {kind_words(boards)}",
        terms=terms,
        behaviour=Behaviour.IDLE,
        waits_s=25,
    )
    async def time_kept(session: Session) -> None:
        await _keeps_its_time(await start_stepwise(session, lasting, Behaviour.IDLE), stop)

    @declare(
        f"{'C6' if boards == 1 else 'W11'}-overtime+{stop.name}",
        f"counts our overtime afresh after {stop.words}, {kind_words(boards)}",
        terms=replace(terms, timer=3),
        waits_s=45,
    )
    async def overtime(session: Session) -> None:
        await _counts_overtime(await start_stepwise(session, lasting), stop)


def _declare_between_games(boards: int, due: type[m.GameMessage]) -> None:
    @both.having(*features_for(boards, ()))(
        f"{'C6' if boards == 1 else 'W11'}-no-clock+before-{due.type_name()}",
        f"runs no clock between games while our {due.type_name()} is due, {kind_words(boards)}",
        terms=Terms(timer=3, games=2, boards=boards),
        waits_s=25,
    )
    async def script(session: Session) -> None:
        play = await start_stepwise(session, lambda _: Instead.RESIGN)
        while not (play.resignations and isinstance(play.upcoming(), due)):
            await play.step()
        await expect_no_time_left(play.match, "between games")
        await play.connection.expect_quiet("the link to last between games", 3 + OVERTIME_S)
        await play.step()


def _declare_absence(boards: int) -> None:
    @both.having(*features_for(boards, _PAUSE))(
        f"{'P5' if boards == 1 else 'W10'}-absence+second-game",
        f"comes back paused after 30 s without a link, and only that once, {kind_words(boards)}",
        terms=Terms(timer=AMPLE_S, games=3, boards=boards),
        waits_s=38,
    )
    async def script(session: Session) -> None:
        play = await start_stepwise(session, lasting)
        await _until_our_move_in_game_2(play)
        await CUT.act(play)
        await _cut(play)
        await trio.sleep(AWAY_S + 2)
        play.paused = True  # as its sync must say
        await play.resume()
        await play.step()
        await play.proceed()
        await CUT.act(play)


def _declare_withheld(due: type[m.GameMessage], *, paused: bool) -> None:
    """Our board is finished, so none of our messages takes thought."""
    moment = TwoBoardMoments.WE_WATCH

    @both.having(*features_for(2, _PAUSE if paused else ()))(
        f"W11-withheld-{due.type_name()}+{'pause' if paused else 'we-watch'}",
        f"drops the link when our {due.type_name()} is 8 s late as we watch{' in a pause' if paused else ''}",
        terms=moment.terms,
        waits_s=12,
    )
    async def script(session: Session) -> None:
        play = await start_stepwise(session, moment.plan)
        since = trio.current_time()
        while not (moment.is_now(play) and play.may_resign):
            since = trio.current_time()
            await play.step()
        if paused:
            await play.pause()
        if due is m.Ack:
            play.choose(Instead.RESIGN)
        if due is not m.Seal:
            await play.step()
        await expect_loss(play.connection, since)
        await play.resume()
        await play.step()


for _boards in (1, 2):
    for _stop in STOPS:
        _declare(_boards, _stop)
    _declare_absence(_boards)
    for _due in (m.Done, m.Commit, m.Ready):
        _declare_between_games(_boards, _due)
for _step in (m.Seal, m.Reveal, m.Ack):
    for _paused in (False, True):
        _declare_withheld(_step, paused=_paused)
