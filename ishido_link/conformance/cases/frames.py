"""Section 2: frames."""

from collections.abc import Callable

import trio

from ishido_link.conformance.case import Leaves, both
from ishido_link.conformance.conditions import random_bytes
from ishido_link.conformance.opponent.match import Match
from ishido_link.conformance.opponent.session import Session
from ishido_link.protocol.limits import FRAME_LIMIT_BYTES
from ishido_link.protocol.wire import messages as m
from ishido_link.protocol.wire.codec import encode, pack
from ishido_link.protocol.wire.frames import frame
from ishido_link.protocol.wire.keys import Cipher

_TAG_BYTES = 16


@both("F1-split", "reads a frame that arrives a byte at a time", leaves=Leaves.GAME_GOING)
async def split(session: Session) -> None:
    match = await session.our_turn()
    with match.connection.dripping():
        await match.step()


@both("F1-joined", "reads many frames that arrive in one write", leaves=Leaves.GAME_GOING)
async def joined(session: Session) -> None:
    connection = (await session.begin()).connection
    ids = range(1000, 1020)
    connection.send(*map(m.Ping, ids))
    await connection.wait_for(lambda: set(ids) <= set(connection.pongs), "a pong for each of the 20 pings")


@both("F2-longest", "reads a frame of 4096 bytes", leaves=Leaves.GAME_GOING)
async def longest(session: Session) -> None:
    connection = (await session.begin()).connection
    connection.send(_ping_in_frame_of(FRAME_LIMIT_BYTES))
    await connection.wait_for(lambda: FRAME_LIMIT_BYTES in connection.pongs, "a pong for the long ping")


def _ping_in_frame_of(size: int) -> bytes:
    def padded(padding: int) -> bytes:
        return pack({"type": "ping", "id": size, "padding": bytes(padding)})

    return padded(1000 + size - _TAG_BYTES - len(padded(1000)))


@both("F3-counter", "counts sealed frames past 255, big-endian", waits_s=7)
async def counter(session: Session) -> None:
    match = await session.our_turn()
    for number in range(270):
        await match.connection.ping()
        if number > 150:  # to stay within H4
            await trio.sleep(0.06)
    await match.play_round()


def _costs_the_connection(name: str, title: str, what: str, make: Callable[[Match], bytes]) -> None:
    @both(name, title, also="F4" if name.startswith("F2") else "", leaves=Leaves.GAME_GOING)
    async def script(session: Session) -> None:
        match = await session.our_turn()
        await match.connection.ping()
        match.connection.fall_silent()  # or our next frame, whose counter is now wrong, would close it anyway
        match.connection.send_raw(make(match), what)
        await match.connection.expect_close()
        await match.resume()


def _altered(match: Match) -> bytes:
    sealed = match.connection.framed(match.placement())
    return sealed[:-1] + bytes([sealed[-1] ^ 1])


def _reordered(match: Match) -> bytes:
    first, second = match.connection.framed(m.Ping(1)), match.connection.framed(match.placement())
    return second + first


def _reflected(match: Match) -> bytes:
    """Sealed with the counter that is due, but with the peer's own key."""
    cipher = Cipher(match.connection.exchange.keys().sending[match.peer])
    for _ in range(match.connection.frames_sealed):
        cipher.seal(b"")
    return frame(cipher.seal(encode(match.placement())))


_costs_the_connection(
    "F2-empty", "closes on a length of 0, and can resume", "a length of 0", lambda _: bytes(2)
)
_costs_the_connection(
    "F2-too-long",
    "closes on a length of 4097 without waiting for the payload, and can resume",
    "a length of 4097, and no payload",
    lambda _: (FRAME_LIMIT_BYTES + 1).to_bytes(2),
)
_costs_the_connection(
    "F3-unsealed",
    "does not act on a message sent in the clear after confirm",
    "a placement, not sealed",
    lambda match: frame(encode(match.placement())),
)
_costs_the_connection(
    "F4-altered",
    "closes on an altered frame without acting on it, and can resume",
    "a placement with one bit of its tag changed",
    _altered,
)
_costs_the_connection(
    "F4-replayed",
    "closes on a replayed frame, and can resume",
    "one sealed pong, twice",
    lambda match: match.connection.framed(m.Pong(0)) * 2,
)
_costs_the_connection(
    "F4-reordered",
    "closes on frames out of order, and can resume",
    "a ping and a placement, swapped after sealing",
    _reordered,
)
_costs_the_connection(
    "F4-reflected",
    "closes on a frame sealed with its own key, and can resume",
    "a placement sealed with the peer's key",
    _reflected,
)
_costs_the_connection(
    "F4-shorter-than-tag",
    "closes on a frame too short to hold a tag, and can resume",
    "a frame of 15 random bytes",
    lambda _: frame(random_bytes(_TAG_BYTES - 1)),
)
