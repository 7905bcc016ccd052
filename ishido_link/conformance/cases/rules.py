"""Section 8: the rules on the wire. The steering module explains the patterns."""

from ishido_link.conformance.case import both
from ishido_link.conformance.sessions import Session
from ishido_link.conformance.steering import long_match, reach_ending, reach_pattern
from ishido_link.engine import OPENING_SQUARES, Level, Reason, Rules, Scoring, Terms
from ishido_link.protocol import messages as m
from ishido_link.protocol.errors import Fault

_ADVANCED, _INTERMEDIATE, _BEGINNER = Level.ADVANCED, Level.INTERMEDIATE, Level.BEGINNER


# A corner stone has no neighbour yet, so at this level nothing else forbids the placement.
@both("L2-occupied", "refuses a stone on top of another", terms=Terms(Rules(_BEGINNER)), peer_starts=False)
async def occupied(session: Session) -> None:
    match = await session.our_turn()
    await match.rejects(match.lockstep.place(OPENING_SQUARES[0]), Fault.ILLEGAL_MOVE)


def _forbidden(name: str, what: str, level: Level, pattern: str) -> None:
    @both(f"L2-{name}", f"refuses {what} ({level})", terms=long_match(level), waits_s=len(pattern))
    async def script(session: Session) -> None:
        match = await session.begin()
        square = await reach_pattern(match, pattern)
        await match.rejects(match.placement(square), Fault.ILLEGAL_MOVE)


def _allowed(name: str, what: str, level: Level, pattern: str) -> None:
    @both(f"L2-{name}", f"accepts {what} ({level})", terms=long_match(level), waits_s=len(pattern))
    async def script(session: Session) -> None:
        match = await session.begin()
        await match.write(match.placement(await reach_pattern(match, pattern)))


_forbidden("no-neighbour", "a stone with no neighbour", _ADVANCED, "")
_forbidden("mismatch", "a stone that shares nothing with its neighbour", _BEGINNER, "n")
_forbidden("third-mismatches", "a stone that suits two neighbours of three", _ADVANCED, "scn")
_forbidden("two-symbols", "two neighbours that share only the symbol", _ADVANCED, "ss")
_forbidden("two-colours", "two neighbours that share only the colour", _INTERMEDIATE, "cc")
_forbidden("three-symbols", "three neighbours that share only the symbol", _INTERMEDIATE, "sss")
_forbidden("four-way-one-colour", "a four-way of three symbols and one colour", _INTERMEDIATE, "sssc")
_forbidden("four-way-one-symbol", "a four-way of three colours and one symbol", _INTERMEDIATE, "cccs")
_allowed("lone-stone", "a stone with no neighbour", _INTERMEDIATE, "")
_allowed("twin", "a twin as the colour beside a symbol", _ADVANCED, "ts")
_allowed("three-way", "three neighbours split two and one", _ADVANCED, "ssc")
_allowed("any-split", "a four-way of three symbols and one colour", _BEGINNER, "sssc")


def _four_ways(scoring: Scoring) -> None:
    title = f"scores a player's first and second four-way ({scoring})"

    @both(f"L3-four-ways-{scoring}", title, also="L2", terms=long_match(_INTERMEDIATE, scoring), waits_s=5)
    async def script(session: Session) -> None:
        match = await session.begin()
        while match.game.standings[match.us].four_ways < 2:
            await match.write(match.placement(await reach_pattern(match, "sscc")))


_four_ways(Scoring.ISHIDO)
_four_ways(Scoring.SHIH_DAO)


def _ending(name: str, title: str, reason: Reason, *, by_peer: bool) -> None:
    waits_s = 30 if reason is Reason.EMPTIED else 3

    @both(name, title, also="L3 E1", terms=long_match(), waits_s=waits_s)
    async def script(session: Session) -> None:
        match = await session.begin()
        await reach_ending(match, reason, match.peer if by_peer else match.us)
        await match.expect(m.Done)


_ending("L2-blocked", "ends the game when its own stone fits nowhere", Reason.BLOCKED, by_peer=False)
_ending("L2-blocks-us", "ends the game when our stone fits nowhere", Reason.BLOCKED, by_peer=True)
_ending("S6-last-ack", "acknowledges the 66th stone with link 66", Reason.EMPTIED, by_peer=False)
_ending("S6-last-placement", "places the 66th stone with link 66", Reason.EMPTIED, by_peer=True)


@both(
    "L3-whole-game",
    "agrees on every state of a beginner's game",
    terms=Terms(Rules(_BEGINNER, Scoring.SHIH_DAO)),
)
async def whole_game(session: Session) -> None:
    match = await session.begin()
    await match.play_out()
    await match.expect(m.Done)
