"""Faults in frames and messages."""

from ishido_link.protocol.errors import Fault, FrameError, PeerError
from ishido_link.protocol.wire import codec, frames, keys

from .patching import around, assign, caught_by


@caught_by("F1-split", "expected ack")
def takes_each_read_for_whole_frames():
    assign(frames.FrameReader, "feed", lambda reader, data: setattr(reader, "_buffer", bytearray(data)))


@caught_by("F2-too-long", "expected the connection to close")
def has_no_frame_limit():
    assign(frames, "FRAME_LIMIT_BYTES", 65535)


@caught_by("F3-counter", "expected (pong|a frame sealed)")  # either direction may reach 256 first
def keeps_its_counter_in_one_byte():
    around(keys.Cipher, "_next_nonce")(lambda nonce, cipher: bytes(11) + nonce(cipher)[-1:])


@caught_by("F4-altered", "got error")
def answers_an_altered_frame_with_an_error():
    @around(keys.Cipher, "open")
    def _(open_frame, cipher, sealed):
        try:
            return open_frame(cipher, sealed)
        except FrameError:
            raise PeerError(Fault.MALFORMED, "bad tag") from None


@caught_by("M1-repeated-key", "code malformed")
def lets_the_last_key_win():
    assign(codec, "_strict_map", dict)


@caught_by("M2-boolean", "code malformed, but got ack")
def takes_true_for_one():
    @around(codec, "from_map")
    def _(from_map, fields):
        return from_map(fields | {"game": 1} if fields.get("game") is True else fields)


@caught_by("M3-unknown-keys", "a closed connection")
def refuses_unknown_keys():
    @around(codec, "from_map")
    def _(from_map, fields):
        message = from_map(fields)
        if not all(key == "type" or hasattr(message, key) for key in fields):
            raise PeerError(Fault.MALFORMED, "an unknown key")
        return message


@caught_by("M4-deep", "code malformed")
def allows_any_depth():
    assign(codec, "DEPTH_LIMIT", 1000)


def _misread(change):
    around(codec, "from_map")(
        lambda from_map, fields: from_map({key: change(key, value) for key, value in fields.items()})
    )


@caught_by("M2-wrapped", "code malformed, but got ack")
def reads_integers_into_32_bits():
    _misread(lambda key, value: value % 2**32 if key == "square" else value)


@caught_by("S7-seed-with-no-break-space", "code malformed", roles=("guest",))
def knows_only_the_spaces_of_ascii():
    _misread(lambda key, value: value.replace("\u00a0", "_") if key == "seed" else value)
