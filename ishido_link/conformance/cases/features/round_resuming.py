"""Section 21: resuming a game on two boards, after each step that a cut can swallow."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from ishido_link.conformance import case
from ishido_link.conformance.case import TWO_BOARDS, Behaviour
from ishido_link.conformance.opponent.session import Session
from ishido_link.conformance.opponent.transcript import describe
from ishido_link.conformance.opponent.two_board_match import TwoBoardMatch, two_boards
from ishido_link.conformance.verdicts import require
from ishido_link.protocol.errors import Fault
from ishido_link.protocol.features import Feature
from ishido_link.protocol.wire import messages as m

both = case.both.having(Feature.TWO_BOARDS)

_TWO_GAMES = replace(TWO_BOARDS, games=2)


async def _in_round_3(session: Session) -> TwoBoardMatch:
    match = await two_boards(session)
    for _ in range(2):
        await match.play_round()
    return match


async def _resume(match: TwoBoardMatch) -> None:
    await match.cut()
    await match.resume()


@both(
    "W15-empty-log", "resumes with an empty log before any step", terms=TWO_BOARDS, behaviour=Behaviour.IDLE
)
async def empty_log(session: Session) -> None:
    await _resume(await two_boards(session))


@both("W15-order", "sends again its commit, ready and last three steps, in order", terms=TWO_BOARDS)
async def order(session: Session) -> None:
    match = await _in_round_3(session)
    await match.their_seal()
    await match.cut()
    await match.reconnect()
    await match.expect_sync()
    match.connection.heard = set()
    for due in (*match.received[:2], *match.received[-3:]):
        again = await match.connection.expect(type(due))
        require(again == due, f"{describe(due)} again", describe(again))


@both("W15-its-seal-lost", "sends the same seal again, and reveals what it sealed", terms=TWO_BOARDS)
async def its_seal_lost(session: Session) -> None:
    match = await _in_round_3(session)
    await match.lose(m.Seal)
    await _resume(match)
    await match.play_round()


@both("W15-its-reveal-lost", "sends again its reveal, and the next seal behind it", terms=TWO_BOARDS)
async def its_reveal_lost(session: Session) -> None:
    match = await _in_round_3(session)
    await match.their_seal()
    match.choose()
    match.flush()
    await match.lose(m.Reveal)
    await match.lose(m.Seal)
    await _resume(match)
    await match.play_round()


@both(
    "W15-our-steps-lost",
    "takes a reveal and a seal that come only after the resume",
    also="W16",
    terms=TWO_BOARDS,
)
async def our_steps_lost(session: Session) -> None:
    match = await _in_round_3(session)
    await match.their_seal()
    match.choose()
    seal, reveal = match.unsent()
    match.connection.send(seal)
    match.lockstep.outbox.append(reveal)
    await match.expect(m.Reveal)
    match.choose()
    match.lose_ours()
    await _resume(match)
    await match.finish_round()


@both("W15-its-ack-lost", "sends its last ack again", terms=TWO_BOARDS)
async def its_ack_lost(session: Session) -> None:
    match = await _in_round_3(session)
    await match.their_seal()
    match.send_resignation()
    await match.lose(m.Ack)
    await _resume(match)
    match.flush()
    await match.expect(m.Done)


def _false_log(name: str, what: str, make: Callable[[list[int], int], Sequence[int]]) -> None:
    """`make` is given the true counts and our role."""

    @both(f"W16-{name}", f"finds a log of steps that {what} a conflict", terms=TWO_BOARDS)
    async def script(session: Session) -> None:
        match = await _in_round_3(session)
        await match.their_seal()
        await match.cut()
        await match.reconnect()
        await match.rejects(m.Sync(1, bytes(make(list(match.lockstep.log), match.us))), Fault.CONFLICT)


def _with(counts: list[int], player: int, more: int) -> list[int]:
    return [count + more if each == player else count for each, count in enumerate(counts)]


_false_log("length", "has three bytes", lambda counts, _: [*counts, 0])
_false_log("dropped", "lacks one of ours", lambda counts, us: _with(counts, us, -1))
_false_log("invented", "holds one more of its own than it sent", lambda counts, us: _with(counts, 1 - us, 1))


@both(
    "W16-before-ready", "finds a step in a game for which it has sent no ready a conflict", terms=_TWO_GAMES
)
async def before_ready(session: Session) -> None:
    match = await two_boards(session)
    await match.resign()
    await match.swap_done()
    match.turn_to_next_game()
    await match.expect(m.Commit)
    await match.cut()
    await match.reconnect()
    await match.rejects(m.Sync(2, bytes(_with([0, 0], match.us, 1))), Fault.CONFLICT)
