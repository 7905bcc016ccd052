"""Asking whether a table answers. A greeting alone guesses no code and takes no seat."""

import os
from dataclasses import dataclass

import trio

from ishido_link.protocol import messages as m
from ishido_link.protocol.codec import decode, encode
from ishido_link.protocol.errors import FrameError, PeerError, Rebuff
from ishido_link.protocol.frames import FrameReader, frame
from ishido_link.protocol.guest import NOT_A_TABLE
from ishido_link.protocol.limits import MAGIC, NONCE_BYTES, VERSIONS

from .dialling import dial
from .invitation import Address
from .listening import NetworkError

_ANSWER_S = 5.0


@dataclass(frozen=True, slots=True)
class Probe:
    versions: tuple[int, ...]
    compatible: bool
    taken: bool
    needs_code: bool
    seconds: float


async def probe(address: Address) -> Probe:
    async with await dial(address) as stream:
        asked_at = trio.current_time()
        answer = await _greet(stream)
        seconds = trio.current_time() - asked_at
    if isinstance(answer, m.Welcome):
        return Probe((answer.version,), answer.version in VERSIONS, False, answer.code, seconds)
    if isinstance(answer, m.Refuse):
        return Probe(
            answer.versions, answer.reason != Rebuff.VERSION, answer.reason == Rebuff.TAKEN, False, seconds
        )
    raise NetworkError(NOT_A_TABLE)


async def _greet(stream: trio.SocketStream) -> m.Message | None:
    reader = FrameReader()
    with trio.move_on_after(_ANSWER_S):
        try:
            await stream.send_all(frame(encode(m.Hello(MAGIC, VERSIONS, os.urandom(NONCE_BYTES)))))
            async for data in stream:
                reader.feed(bytes(data))
                if payload := reader.next_payload():
                    return decode(payload)
        except (FrameError, PeerError, trio.BrokenResourceError):
            pass
    return None
