"""Section 11: which logs a resuming peer accepts, and which are a conflict."""

from collections.abc import Callable

from ishido_link.conformance.case import TWO_GAMES, Behaviour, both
from ishido_link.conformance.opponent.match import Match
from ishido_link.conformance.opponent.session import Session
from ishido_link.conformance.opponent.transcript import describe
from ishido_link.conformance.verdicts import require
from ishido_link.protocol.errors import Fault
from ishido_link.protocol.wire import messages as m


async def _conflicts(match: Match, sync: m.Sync) -> None:
    await match.cut()
    await match.reconnect()
    await match.rejects(sync, Fault.CONFLICT)


def _false_sync(name: str, what: str, make: Callable[[Match, bytes], m.Sync]) -> None:
    @both(name, f"finds a sync that {what} a conflict")
    async def script(session: Session) -> None:
        match = await session.mid_game()
        await _conflicts(match, make(match, match.lockstep.log))


def _moved(square: int) -> bytes:
    return bytes([(square + 1) % 96])


_false_sync("R6-changed", "changes an entry", lambda _, log: m.Sync(1, _moved(log[0]) + log[1:]))
_false_sync("R6-dropped", "drops an entry that we acknowledged", lambda _, log: m.Sync(1, log[:-1]))
_false_sync(
    "R6-two-ahead", "adds two entries", lambda match, log: m.Sync(1, log + bytes(match.game.legal[:1] * 2))
)


@both(
    "R6-not-ours-to-add", "finds a sync that adds an entry on its turn a conflict", behaviour=Behaviour.IDLE
)
async def not_ours_to_add(session: Session) -> None:
    match = await session.begin()
    await match.their_turn()
    await _conflicts(match, m.Sync(1, match.lockstep.log + bytes(match.game.legal[:1])))


async def _until_it_asks_for_game_2(session: Session) -> tuple[Match, bytes]:
    """The match, and the log of game 1."""
    match = await session.begin()
    await match.resign()
    await match.swap_done()
    log = match.lockstep.log
    match.turn_to_next_game()
    await match.expect(m.Commit)
    return match, log


@both(
    "R7-we-are-behind",
    "takes a sync for the game before, and repeats done and commit",
    also="R4",
    terms=TWO_GAMES,
)
async def we_are_behind(session: Session) -> None:
    match, log = await _until_it_asks_for_game_2(session)
    await match.cut()
    await match.reconnect()
    match.connection.heard = set()
    match.connection.send(m.Sync(1, log), m.Done(1))
    await match.expect_sync()
    done = await match.connection.expect(m.Done)
    require(done.game == 1, "done game=1", describe(done))
    await match.expect(m.Commit)
    await match.begin()
    await match.play_round()


@both("R7-we-are-ahead", "takes a sync for the next game once it has sent done", terms=TWO_GAMES)
async def we_are_ahead(session: Session) -> None:
    match = await session.begin()
    await match.resign()
    its_sync = m.Sync(1, match.lockstep.log)
    match.turn_to_next_game()
    await match.cut()
    await match.reconnect()
    match.connection.send(m.Sync(2, b""), m.Done(1))
    await match.expect_sync(its_sync)
    await match.begin()
    await match.play_round()


_false_sync("R7-next-game-too-soon", "leaves an unfinished game", lambda _match, _log: m.Sync(2, b""))


@both("R7-next-game-with-log", "finds entries in a game that has not begun a conflict", terms=TWO_GAMES)
async def next_game_with_log(session: Session) -> None:
    match = await session.begin()
    await match.resign()
    await _conflicts(match, m.Sync(2, bytes([29])))


@both("R7-part-of-previous-game", "finds part of the previous game's log a conflict", terms=TWO_GAMES)
async def part_of_previous_game(session: Session) -> None:
    match, log = await _until_it_asks_for_game_2(session)
    await _conflicts(match, m.Sync(1, log[:-1]))


@both("R7-going-back", "finds a sync for the game before our last commit a conflict", terms=TWO_GAMES)
async def going_back(session: Session) -> None:
    match, log = await _until_it_asks_for_game_2(session)
    await match.begin()
    await _conflicts(match, m.Sync(1, log))
