"""Section 5: the key exchange."""

import hashlib
import hmac
import os
from dataclasses import replace

import trio

from ishido_link.conformance.case import Leaves, both, guest, host
from ishido_link.conformance.sessions import (
    REDIAL_WATCH_S,
    GuestSession,
    HostSession,
    Session,
    hello,
    refusal,
    welcome,
)
from ishido_link.conformance.verdicts import Skip, require
from ishido_link.protocol import messages as m
from ishido_link.protocol.codec import encode
from ishido_link.protocol.errors import Rebuff
from ishido_link.protocol.keys import SCALAR_BYTES, KeyExchange, session_id
from ishido_link.protocol.limits import GUEST

_LOW_ORDER_SHARES = {
    "zero": ("the point 0", bytes(32)),
    "order-8": (
        "a point of order 8",
        bytes.fromhex("e0eb7a7c3b41b8ae1656e3faf19fc46ada098deb9c32b1fd866205165f49b800"),
    ),
}


async def _reaches_accept(session: Session) -> None:
    await (await session.seat()).link.ping()


both("K1-exchange", "proves the code and derives the keys", also="K4 F3")(_reaches_accept)
both("K1-normalised-code", "normalises the code", code="Amber_OTTER--\uff50iano.7")(_reaches_accept)
both("K1-long-code", "takes a code of more than 127 bytes", code="\u77f3\u9053" * 24)(_reaches_accept)


@host("K1-altered-hello", "binds the proof to the hello that it received", leaves=Leaves.SEAT_FREE)
async def altered_hello(session: HostSession) -> None:
    received = hello()
    link = await session.greet(greeting=received)
    meant = encode(replace(received, versions=(1, 2)))  # as if a version had been struck out on the way
    link.exchange = KeyExchange(GUEST, session.password, meant, link.first_received, os.urandom(SCALAR_BYTES))
    link.exchange.take_share(link.their_share)
    session.prove(link)
    await session.refused(link, Rebuff.WRONG_CODE)


@host("K1-replayed-proof", "refuses a handshake replayed from another connection", leaves=Leaves.SEAT_FREE)
async def replayed_proof(session: HostSession) -> None:
    first = await session.seal()
    link = await session.greet(greeting=first.first_sent)
    link.send(m.Proof(first.exchange.share, first.exchange.tag()))
    await session.refused(link, Rebuff.WRONG_CODE)


@host("K2-guest-first", "sends no tag before the guest's proof", leaves=Leaves.SEAT_FREE)
async def guest_first(session: HostSession) -> None:
    await (await session.greet()).expect_quiet("nothing before the proof")


@host("K2-wrong-code", "refuses a wrong code, and keeps the right one", also="U4", leaves=Leaves.SEAT_FREE)
async def wrong_code(session: HostSession) -> None:
    link = await session.guess()
    session.prove(link)
    await session.refused(link, Rebuff.WRONG_CODE)
    await session.expect_free_seat()


@host("K2-whole-tag", "checks the tag to its last bit", leaves=Leaves.SEAT_FREE)
async def whole_tag(session: HostSession) -> None:
    link = await session.greet()
    link.send(m.Proof(link.exchange.share, _last_bit_changed(link.exchange.tag())))
    await session.refused(link, Rebuff.WRONG_CODE)


@host("K2-empty-code", "refuses the empty code at a table that has one", leaves=Leaves.SEAT_FREE)
async def empty_code(session: HostSession) -> None:
    if not session.password:
        raise Skip("needs a table with a code")
    link = await session.greet(b"")
    session.prove(link)
    await session.refused(link, Rebuff.WRONG_CODE)


def _last_bit_changed(tag: bytes) -> bytes:
    return tag[:-1] + bytes([tag[-1] ^ 1])


@guest("K3-wrong-tag", "checks the host's tag to its last bit")
async def wrong_tag(session: GuestSession) -> None:
    link = await session.proved()
    link.send(m.Confirm(_last_bit_changed(link.exchange.tag())))
    await link.expect_close()


@guest("K3-reflected-tag", "does not take its own tag for the host's")
async def reflected_tag(session: GuestSession) -> None:
    link = await session.connect()
    session.greet(link)
    link.send(m.Confirm((await link.expect(m.Proof)).tag))
    await link.expect_close()


@both(
    "K4-lasting-secret", "keeps the match's id and secret through several resumes", leaves=Leaves.GAME_GOING
)
async def lasting_secret(session: Session) -> None:
    match = await session.our_turn()
    for _ in range(3):
        await match.cut()
        await match.resume()
    await match.play_round()


def _tag_for_zero_key(sid: bytes, host_share: bytes, guest_share: bytes) -> bytes:
    """The guest's tag that anyone can compute when K is all zero."""

    def lv(*parts: bytes) -> bytes:
        return b"".join(bytes([len(part)]) + part for part in parts)

    guest_part = lv(guest_share, b"guest")
    isk = hashlib.sha512(lv(b"CPace255_ISK", sid, bytes(32), host_share, b"host") + guest_part).digest()
    return hmac.digest(hashlib.sha512(b"CPaceMac" + sid + isk).digest(), guest_part, "sha512")


def _low_order(name: str, what: str, share: bytes) -> None:
    @host(f"K5-{name}", f"sends no tag for a share that is {what}", leaves=Leaves.SEAT_FREE)
    async def as_guest(session: HostSession) -> None:
        link = await session.greet()
        sid = session_id(link.first_sent, link.first_received)
        link.send(m.Proof(share, _tag_for_zero_key(sid, link.their_share, share)))
        await link.expect_close(m.Refuse)

    @guest(f"K5-{name}", f"sends no tag for a share that is {what}")
    async def as_host(session: GuestSession) -> None:
        link = await session.connect()
        link.send(welcome(), m.Share(share))
        await link.expect_close()


for _name, (_what, _share) in _LOW_ORDER_SHARES.items():
    _low_order(_name, _what, _share)


@guest("K6-no-downgrade", "never tries the empty code, whatever the host says", waits_s=3)
async def no_downgrade(session: GuestSession) -> None:
    link = await session.connect()
    deadline = trio.current_time() + REDIAL_WATCH_S
    while True:
        session.greet(link, b"", welcome(code=False))
        answer = await link.receive("a proof of the code, or a closed connection")
        if isinstance(answer, m.Proof):
            require(not session.is_proved_by(link, answer), "no proof of the empty code", "one")
            link.send(refusal(Rebuff.WRONG_CODE))
        if (caller := await session.caller(deadline - trio.current_time())) is None:
            return
        link = caller[0]
