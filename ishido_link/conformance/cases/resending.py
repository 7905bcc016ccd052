"""Section 11: what a peer sends again after each message that a cut can swallow."""

from ishido_link.conformance.case import Behaviour, Leaves, both, guest
from ishido_link.conformance.opponent.guest_session import GuestSession
from ishido_link.conformance.opponent.match import Match
from ishido_link.conformance.opponent.session import Session
from ishido_link.conformance.opponent.transcript import describe
from ishido_link.conformance.verdicts import require
from ishido_link.protocol.limits import HOST
from ishido_link.protocol.wire import messages as m

_GOING = Leaves.GAME_GOING


@both("R4-order", "sends again its commit, ready, last ack and open entry, in order", leaves=_GOING)
async def order(session: Session) -> None:
    match = await session.begin()
    while (await match.their_entry()).turn == 1:  # until it has acknowledged something
        pass
    await match.cut()
    await match.reconnect()
    await match.expect_sync()
    match.connection.heard = set()
    for kind in (m.Commit, m.Ready, m.Ack, m.Entry):
        due = match.last(kind)
        again = await match.connection.expect(kind)
        require(again == due, f"{describe(due)} again", describe(again))
    match.connection.heard.update(match.received)
    match.send_sync()


@both("R4-its-commit-lost", "sends its commitment again", also="S1")
async def its_commit_lost(session: Session) -> None:
    match = await session.new_match()
    if match.us == HOST:
        match.send(match.lockstep.commit)
    await match.lose(m.Commit)
    await _resume_and_play(match)


@guest("R4-our-commit-lost", "resumes before it holds any commitment", also="R1 S1")
async def our_commit_lost(session: GuestSession) -> None:
    match = await session.new_match()
    match.send_in_vain(match.lockstep.commit)
    await _resume_and_play(match)


@both("R4-our-ready-lost", "begins the game when our ready comes again")
async def our_ready_lost(session: Session) -> None:
    match = await session.new_match()
    await match.swap_commitments()
    await match.expect(m.Ready)
    match.send_in_vain(match.lockstep.ready)
    await _resume_and_play(match)


@both("R4-its-ready-lost", "sends its ready again, and the first entry behind it", peer_starts=True)
async def its_ready_lost(session: Session) -> None:
    match = await session.new_match()
    await match.swap_commitments()
    match.send(match.lockstep.ready)
    await match.lose(m.Ready)
    await match.lose(m.Entry)
    await _resume_and_play(match)


async def _resume_and_play(match: Match) -> None:
    await match.cut()
    await match.resume()
    await match.begin()
    await match.play_round()


@both("R4-our-entry-lost", "takes an entry that comes only after the resume", also="R6", leaves=_GOING)
async def our_entry_lost(session: Session) -> None:
    match = await session.our_turn()
    match.send_in_vain(match.placement())
    await _resume_and_play(match)


@both("R4-its-ack-lost", "sends its ack again, with the same chain link")
async def its_ack_lost(session: Session) -> None:
    match = await session.our_turn()
    match.send(match.placement())
    await match.lose(m.Ack)
    await match.lose(m.Entry)
    await _resume_and_play(match)


@both("R4-its-entry-lost", "sends the same entry again", leaves=_GOING)
async def its_entry_lost(session: Session) -> None:
    match = await session.begin()
    await match.their_turn()
    await match.lose(m.Entry)
    await _resume_and_play(match)


@both("R4-our-ack-lost", "takes our ack, and our next entry behind it, after the resume", also="R6")
async def our_ack_lost(session: Session) -> None:
    match = await session.begin()
    await match.their_entry()
    match.send_in_vain(match.placement())
    await _resume_and_play(match)


@both("R4-its-concede-lost", "concedes again", behaviour=Behaviour.CONCEDE)
async def its_concede_lost(session: Session) -> None:
    match = await session.our_turn()
    await match.lose(m.Concede)
    await match.cut()
    await match.resume()


@both("R4-its-done-lost", "sends done again")
async def its_done_lost(session: Session) -> None:
    match = await session.our_turn()
    await match.write(match.lockstep.resign(match.us))
    await match.lose(m.Done)
    await match.cut()
    await match.resume()
