"""Section 11: resuming, from every point of a match."""

import os
from collections.abc import Callable

import trio

from ishido_link.conformance.case import Behaviour, Leaves, both, guest, host
from ishido_link.conformance.channel import PROMPT_S
from ishido_link.conformance.match import Match
from ishido_link.conformance.sessions import (
    REDIAL_WATCH_S,
    GuestSession,
    HostSession,
    Session,
    hello,
    refusal,
)
from ishido_link.conformance.transcript import describe
from ishido_link.conformance.verdicts import require
from ishido_link.engine import Terms
from ishido_link.protocol import messages as m
from ishido_link.protocol.errors import Fault, Rebuff
from ishido_link.protocol.limits import HOST

_GOING = Leaves.GAME_GOING
_TWO_GAMES = Terms(games=2)


async def _cut_on_our_turn(session: Session) -> Match:
    match = await session.our_turn()
    await match.cut()
    return match


@guest("R1-keeps-dialling", "dials about once a second until it is answered", leaves=_GOING, waits_s=5)
async def keeps_dialling(session: GuestSession) -> None:
    match = await _cut_on_our_turn(session)
    began_at, dials = trio.current_time(), 0
    while dials < 5 or trio.current_time() < began_at + 1:
        (await session.connect(match.keys)).close()
        dials += 1
    took = trio.current_time() - began_at
    require(took < 5 + 2 * PROMPT_S and dials < 20, "about one dial a second", f"{dials} in {took:.1f} s")
    await match.resume()


@guest("R1-one-proof", "has one proof under way at a time", waits_s=4)
async def one_proof(session: GuestSession) -> None:
    match = await _cut_on_our_turn(session)
    links = [await session.connect(match.keys)]
    if caller := await session.caller(REDIAL_WATCH_S):
        links.append(caller[0])
    for link in links:
        session.greet(link, match.keys.match_secret)
    await trio.sleep(0.7)

    def at_most_one() -> bool:
        return sum(bool(link.inbox) and not link.closed for link in links) <= 1

    require(await session.board.until(at_most_one, REDIAL_WATCH_S), "one proof under way", "two")


@host("R2-replaces", "closes the old connection when a new one proves the secret", leaves=_GOING)
async def replaces(session: HostSession) -> None:
    match = await session.our_turn()
    old = match.link
    await old.ping()
    await match.resume()
    await old.expect_close()
    await match.step()


@host("R2-unproved", "keeps its link while a resume is only claimed", also="U4", leaves=_GOING)
async def unproved(session: HostSession) -> None:
    match = await session.our_turn()
    await session.greet(match.keys.match_secret, hello(match.keys.match_id))
    await match.link.expect_quiet("the link to go on")
    await match.step()


@host("R2-code-is-not-enough", "refuses a resume that proves only the code", also="K2 U4", leaves=_GOING)
async def code_is_not_enough(session: HostSession) -> None:
    match = await session.our_turn()
    link = await session.greet(greeting=hello(match.keys.match_id))
    session.prove(link)
    await session.refused(link, Rebuff.WRONG_CODE)
    await match.step()


@both("R3-unprompted", "sends sync without waiting for ours", leaves=_GOING)
async def unprompted(session: Session) -> None:
    match = await _cut_on_our_turn(session)
    await match.reconnect()
    await match.expect_sync()
    match.send_sync()
    await match.step()


@both("R3-log-bytes", "writes a pass and a resignation into its log", terms=Terms(timer=60))
async def log_bytes(session: Session) -> None:
    match = await session.our_turn()
    await match.write(match.lockstep.pass_turn())
    await match.resign()
    await match.cut()
    await match.resume()


@both("R3-second-game", "resumes game 2 with that game's log alone", terms=_TWO_GAMES)
async def second_game(session: Session) -> None:
    match = await session.begin()
    await match.resign()
    await match.rematch()
    await match.play_round()
    await match.our_turn()
    await match.cut()
    await match.resume()
    await match.step()


@both("R4-order", "sends again its commit, ready, last ack and open entry, in order", leaves=_GOING)
async def order(session: Session) -> None:
    match = await session.begin()
    while (await match.their_entry()).turn == 1:  # until it has acknowledged something
        pass
    await match.cut()
    await match.reconnect()
    await match.expect_sync()
    match.link.heard = set()
    for kind in (m.Commit, m.Ready, m.Ack, m.Entry):
        due = match.last(kind)
        again = await match.link.expect(kind)
        require(again == due, f"{describe(due)} again", describe(again))
    match.link.heard.update(match.received)
    match.send_sync()


@both("R4-its-commit-lost", "sends its commitment again", also="S1")
async def its_commit_lost(session: Session) -> None:
    match = await session.seat()
    if match.us == HOST:
        match.send(match.lockstep.commit)
    await match.lose(m.Commit)
    await _resume_and_play(match)


@guest("R4-our-commit-lost", "resumes before it holds any commitment", also="R1 S1")
async def our_commit_lost(session: GuestSession) -> None:
    match = await session.seat()
    match.send_in_vain(match.lockstep.commit)
    await _resume_and_play(match)


@both("R4-our-ready-lost", "begins the game when our ready comes again")
async def our_ready_lost(session: Session) -> None:
    match = await session.seat()
    await match.swap_commitments()
    await match.expect(m.Ready)
    match.send_in_vain(match.lockstep.ready)
    await _resume_and_play(match)


@both("R4-its-ready-lost", "sends its ready again, and the first entry behind it", peer_starts=True)
async def its_ready_lost(session: Session) -> None:
    match = await session.seat()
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


@both("R4-its-ack-lost", "sends its ack again, with the same link")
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


@both(
    "R5-waits-for-sync",
    "writes nothing new before our sync",
    also="C7",
    terms=Terms(timer=4),
    behaviour=Behaviour.IDLE,
    waits_s=9,
)
async def waits_for_sync(session: Session) -> None:
    match = await session.begin()
    await match.their_turn()
    await match.cut()
    await match.reconnect()
    await match.expect_sync()
    await match.link.expect_quiet("nothing new before our sync", 4.5)
    match.send_sync()
    await match.expect(m.Pass)


@both("R5-cut-again", "resumes after a resume that was cut short", leaves=_GOING)
async def cut_again(session: Session) -> None:
    match = await _cut_on_our_turn(session)
    await match.reconnect()
    await match.expect_sync()
    match.link.close()
    await match.resume()
    await match.play_round()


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
    terms=_TWO_GAMES,
)
async def we_are_behind(session: Session) -> None:
    match, log = await _until_it_asks_for_game_2(session)
    await match.cut()
    await match.reconnect()
    match.link.heard = set()
    match.link.send(m.Sync(1, log), m.Done(1))
    await match.expect_sync()
    done = await match.link.expect(m.Done)
    require(done.game == 1, "done game=1", describe(done))
    await match.expect(m.Commit)
    await match.begin()
    await match.play_round()


@both("R7-we-are-ahead", "takes a sync for the next game once it has sent done", terms=_TWO_GAMES)
async def we_are_ahead(session: Session) -> None:
    match = await session.begin()
    await match.resign()
    its_sync = m.Sync(1, match.lockstep.log)
    match.turn_to_next_game()
    await match.cut()
    await match.reconnect()
    match.link.send(m.Sync(2, b""), m.Done(1))
    await match.expect_sync(its_sync)
    await match.begin()
    await match.play_round()


_false_sync("R7-next-game-too-soon", "leaves an unfinished game", lambda _match, _log: m.Sync(2, b""))


@both("R7-next-game-with-log", "finds entries in a game that has not begun a conflict", terms=_TWO_GAMES)
async def next_game_with_log(session: Session) -> None:
    match = await session.begin()
    await match.resign()
    await _conflicts(match, m.Sync(2, bytes([29])))


@both("R7-part-of-previous-game", "finds part of the previous game's log a conflict", terms=_TWO_GAMES)
async def part_of_previous_game(session: Session) -> None:
    match, log = await _until_it_asks_for_game_2(session)
    await _conflicts(match, m.Sync(1, log[:-1]))


@both("R7-going-back", "finds a sync for the game before our last commit a conflict", terms=_TWO_GAMES)
async def going_back(session: Session) -> None:
    match, log = await _until_it_asks_for_game_2(session)
    await match.begin()
    await _conflicts(match, m.Sync(1, log))


@guest("R8-accept-lost", "joins again with the code if the host never heard its accept")
async def accept_lost(session: GuestSession) -> None:
    await (await session.seat()).cut()
    deadline = trio.current_time() + 2 * PROMPT_S
    while True:
        caller = await session.caller(deadline - trio.current_time())
        require(caller and trio.current_time() < deadline, "hello without match", "none in 12 s")
        assert caller is not None
        link, greeting = caller
        if greeting.match is None:
            break
        link.send(refusal(Rebuff.UNKNOWN_MATCH))
    session.greet(link)
    proof = await link.expect(m.Proof)
    require(session.is_proved_by(link, proof), "a tag that proves the code", describe(proof))
    match = await session.agree(session.confirm(link))
    await match.begin()
    await match.play_round()


@guest("R8-refused", "keeps dialling with its match, whatever the refusal", leaves=_GOING, waits_s=4)
async def refused(session: GuestSession) -> None:
    match = await _cut_on_our_turn(session)
    for refuse in (refusal(Rebuff.UNKNOWN_MATCH), refusal(Rebuff.TAKEN), refusal(Rebuff.VERSION, (2,))):
        link = await session.connect(match.keys)
        link.send(refuse)
        await link.expect_close()
    await match.resume()


@guest("R8-impostor", "keeps dialling after a host that lacks the secret", also="K3", leaves=_GOING)
async def impostor(session: GuestSession) -> None:
    match = await _cut_on_our_turn(session)
    link = await session.proved(match.keys)
    link.send(m.Confirm(os.urandom(64)))
    await link.expect_close()
    await match.resume()
