"""Frames: a 2-byte length and a payload."""

from ishido_link.protocol.errors import FrameError
from ishido_link.protocol.limits import FRAME_LIMIT_BYTES


def frame(payload: bytes) -> bytes:
    if not 1 <= len(payload) <= FRAME_LIMIT_BYTES:
        raise ValueError(f"a frame cannot hold {len(payload)} bytes")
    return len(payload).to_bytes(2) + payload


class FrameReader:
    def __init__(self) -> None:
        self._buffer = bytearray()

    def feed(self, data: bytes) -> None:
        self._buffer += data

    def next_payload(self) -> bytes | None:
        """The next whole payload, if it has arrived. A bad length is refused without waiting for more."""
        if len(self._buffer) < 2:
            return None
        length = int.from_bytes(self._buffer[:2])
        if not 1 <= length <= FRAME_LIMIT_BYTES:
            raise FrameError(f"a frame claims {length} bytes")
        if len(self._buffer) < 2 + length:
            return None
        payload = bytes(self._buffer[2 : 2 + length])
        del self._buffer[: 2 + length]
        return payload
