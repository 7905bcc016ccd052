"""Section 21: resigning, and the end of a game."""

from collections.abc import Callable
from dataclasses import replace

from ishido_link.conformance import case
from ishido_link.conformance.case import TWO_BOARDS, Behaviour
from ishido_link.conformance.conditions import patience_s, random_bytes
from ishido_link.conformance.opponent.session import Session
from ishido_link.conformance.opponent.switchboard import Fields
from ishido_link.conformance.opponent.two_board_match import TwoBoardMatch, two_boards
from ishido_link.conformance.opponent.wire import Sendable
from ishido_link.protocol.errors import Fault
from ishido_link.protocol.features import Feature
from ishido_link.protocol.wire import messages as m
from ishido_link.protocol.wire.codec import to_map

both = case.both.having(Feature.TWO_BOARDS)

_RESIGN = Behaviour.RESIGN


@both(
    "W12-we-resign",
    "takes our resignation after its seal, and plays a rematch",
    also="W13 E3",
    terms=replace(TWO_BOARDS, games=2),
)
async def we_resign(session: Session) -> None:
    match = await two_boards(session)
    await match.play_round()
    await match.resign()
    await match.rematch()
    await match.play_round()


@both(
    "W12-after-our-seal",
    "takes our resignation after our seal, while its player thinks",
    terms=TWO_BOARDS,
    behaviour=Behaviour.IDLE,
)
async def after_our_seal(session: Session) -> None:
    match = await two_boards(session)
    match.choose()
    match.send_resignation()
    await match.expect(m.Ack)
    match.flush()
    await match.expect(m.Done)


@both("W12-for-it", "refuses a resignation that names it", terms=TWO_BOARDS)
async def for_it(session: Session) -> None:
    match = await two_boards(session)
    await match.rejects(replace(match.resignation(), player=match.peer), Fault.ILLEGAL_MOVE)


@both(
    "W12-seal-crosses",
    "reveals nothing for a seal that crossed its resignation",
    terms=TWO_BOARDS,
    behaviour=_RESIGN,
)
async def seal_crosses(session: Session) -> None:
    match = await two_boards(session)
    match.choose()
    match.flush()
    await match.expect(m.Resign)
    await match.expect_end()


@both(
    "W13-waits-for-ack",
    "does not end a game that it has resigned before our ack",
    terms=TWO_BOARDS,
    behaviour=_RESIGN,
)
async def waits_for_ack(session: Session) -> None:
    match = await two_boards(session)
    await match.expect(m.Resign)
    await match.connection.expect_quiet("nothing before our ack")
    await match.expect_end()


@both(
    "W13-resignations-cross", "gives the game to nobody when both resign", terms=TWO_BOARDS, behaviour=_RESIGN
)
async def resignations_cross(session: Session) -> None:
    match = await two_boards(session)
    resignation = await match.connection.expect(m.Resign, patience_s())
    match.send_resignation()
    match.lockstep.note_received(resignation)
    await match.expect_end()


async def _our_ack_is_due(session: Session) -> tuple[TwoBoardMatch, m.GameMessage]:
    match = await two_boards(session)
    await match.resign_in_round()
    [ack] = match.unsent()
    return match, ack


@both(
    "W14-done-waits", "sends done only after our ack, and ignores a second ack", also="W9", terms=TWO_BOARDS
)
async def done_waits(session: Session) -> None:
    match, ack = await _our_ack_is_due(session)
    await match.connection.expect_quiet("no done before our ack")
    match.connection.send(ack, ack)
    await match.expect(m.Done)
    await match.connection.expect_quiet("nothing before our done")


def _at_the_end(
    name: str, title: str, make: Callable[[TwoBoardMatch, Fields], Sendable], *codes: Fault
) -> None:
    """`make` is given the fields of the ack that is due."""

    @both(name, title, terms=TWO_BOARDS)
    async def script(session: Session) -> None:
        match, ack = await _our_ack_is_due(session)
        match.connection.send(make(match, to_map(ack)))
        await match.connection.expect_error(*codes)


_at_the_end(
    "W14-bad-hash",
    "checks the hash in the last ack",
    lambda _, ack: ack | {"hash": random_bytes(32)},
    Fault.BAD_HASH,
)
_at_the_end(
    "W14-other-turn",
    "finds an ack for another round unexpected",
    lambda _, ack: ack | {"turn": 2},
    Fault.UNEXPECTED,
)
_at_the_end(
    "W14-needless-link",
    "refuses a chain link in the last ack",
    lambda match, ack: ack | {"link": match.chain_links[1]},
    Fault.BAD_LINK,
)
_at_the_end(
    "W14-done-before-ack",
    "finds done unexpected ahead of our ack",
    lambda _match, _ack: m.Done(1),
    Fault.UNEXPECTED,
)
_at_the_end(
    "W6-after-the-end",
    "refuses a seal after the end of the game",
    lambda match, _: match.forged(0)[0],
    Fault.ILLEGAL_MOVE,
)


@both("W14-ack-in-play", "finds an ack unexpected while the rounds go on", terms=TWO_BOARDS)
async def ack_in_play(session: Session) -> None:
    match = await two_boards(session)
    await match.rejects(m.Ack(1, 1, (await match.their_seal()).hash), Fault.UNEXPECTED)
