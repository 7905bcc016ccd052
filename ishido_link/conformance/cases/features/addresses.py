"""Section 23: the feature `addresses`. The suite's connections are direct, so no peer has to act on any."""

from ishido_link.conformance import case
from ishido_link.conformance.opponent.guest_session import GuestSession
from ishido_link.conformance.opponent.host_session import HostSession
from ishido_link.conformance.opponent.match import Match
from ishido_link.protocol.errors import Fault
from ishido_link.protocol.features import Feature
from ishido_link.protocol.limits import ADDRESS_TEXT_LIMIT, COLLECTION_LIMIT
from ishido_link.protocol.wire import messages as m

host, guest = case.host.having(Feature.ADDRESSES), case.guest.having(Feature.ADDRESSES)

# Nothing can listen on port 0, so a guest that tries this disturbs nobody.
_NOWHERE = m.Addresses(("127.0.0.1:0", "[::1]:0"))


async def _seated(session: HostSession) -> Match:
    """From here on the host may send its addresses."""
    match = await session.new_match()
    await match.expect(m.Commit)
    await match.connection.expect_quiet("no addresses before our commit", 1.5)
    match.connection.passes_over += (m.Addresses,)
    await match.begin()
    return match


@host("D1-not-before-the-seat", "keeps its addresses until it holds our commit")
async def not_before_the_seat(session: HostSession) -> None:
    await (await _seated(session)).play_round()


@host("D1-from-a-guest", "finds addresses from a guest unexpected")
async def from_a_guest(session: HostSession) -> None:
    await (await _seated(session)).rejects(_NOWHERE, Fault.UNEXPECTED)


@guest("D1-any-time", "takes addresses at every point after its commit, and sends none")
async def any_time(session: GuestSession) -> None:
    match = await session.new_match()
    await match.swap_commitments()
    match.connection.send(_NOWHERE)
    await match.begin()
    await match.their_entry()
    match.connection.send(m.Addresses(()))
    await match.resign()
    match.connection.send(_NOWHERE)
    await match.connection.expect_quiet("addresses to go unanswered")


@guest("D1-before-sync", "finds addresses unexpected ahead of our sync", also="B2")
async def before_sync(session: GuestSession) -> None:
    match = await session.our_turn()
    await match.cut()
    await match.reconnect()
    await match.rejects(_NOWHERE, Fault.UNEXPECTED)


@guest("D1-idle", "counts addresses among the idle messages", also="H4")
async def idle(session: GuestSession) -> None:
    await (await session.our_turn()).connection.expect_flood_to_close(_NOWHERE)


@guest("D2-useless", "plays on, and resumes, after addresses that it cannot read or reach")
async def useless(session: GuestSession) -> None:
    match = await session.our_turn()
    unreadable = ("[::1", "127.0.0.1:99999", "\0", ":" * ADDRESS_TEXT_LIMIT)
    match.connection.send(
        m.Addresses((*unreadable, *_NOWHERE.addresses[:1] * (COLLECTION_LIMIT - len(unreadable))))
    )
    await match.connection.expect_quiet("the link to go on")
    await match.cut()
    await match.resume()
    await match.play_round()
