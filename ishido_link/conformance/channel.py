"""One connection to the peer. It keeps the heartbeat going by itself, and sends whatever a case likes."""

import contextlib
import itertools
import socket
import struct
import sys
from collections import deque
from collections.abc import Callable, Iterator
from typing import Any, TypeVar

import trio

from ishido_link.protocol import messages as m
from ishido_link.protocol.codec import decode, pack, to_map
from ishido_link.protocol.errors import Fault, FrameError, PeerError
from ishido_link.protocol.frames import Cipher, FrameReader, frame
from ishido_link.protocol.keys import KeyExchange
from ishido_link.protocol.limits import HEARTBEAT_S

from .transcript import Transcript, describe, show
from .verdicts import Failure, Hangup, require

# What "at once" may take on a busy machine. It is below the 8 s and 10 s after which a peer closes a
# connection anyway, so that a time-out cannot pass for an answer.
PROMPT_S = 6.0
# For what rests with the peer's player, or with its redialling.
PATIENCE_S = 15.0
# How long a peer that must not send something is watched.
WATCH_S = 0.7

_DRIP_PAUSE_S = 0.002
# On a busy machine each byte takes far longer, and would use up the peer's time to answer.
_DRIP_S = 2.0

M = TypeVar("M", bound=m.Message)
Fields = dict[Any, Any]
# A message, its fields, or its bytes before sealing. None of them has to be valid.
Sendable = m.Message | Fields | bytes


class Switchboard:
    """What the connections to one peer share."""

    def __init__(self, nursery: trio.Nursery) -> None:
        self.nursery = nursery
        self.channels: list[Channel] = []
        self.transcript = Transcript()
        self.encode: Callable[[Fields], bytes] = pack
        self._changed = trio.Event()

    def start_case(self) -> None:
        self.transcript = Transcript()
        self.encode = pack

    def notify(self) -> None:
        self._changed.set()
        self._changed = trio.Event()

    async def until(self, condition: Callable[[], object], seconds: float) -> bool:
        """Wait for something to become true of the connections. False if the time runs out first."""
        with trio.move_on_after(max(0.0, seconds)):
            while not condition():
                await self._changed.wait()
            return True
        await trio.sleep(0.02)  # if it was the suite that fell behind, the answer is waiting to be read
        return bool(condition())


class Channel:
    # From the key exchange on:
    exchange: KeyExchange
    their_share: bytes

    def __init__(self, board: Switchboard, stream: trio.SocketStream, opened_at: float, opener: str) -> None:
        board.channels.append(self)
        self.number = len(board.channels)
        self.opened_at = opened_at
        self.closed_at: float | None = None
        self.inbox: deque[m.Message] = deque()  # all but heartbeats and chat, which may come at any time
        self.heard: set[m.Message] = set()  # a repeat of these is passed over, as L8 says
        self.pings: list[tuple[float, m.Ping]] = []
        self.pongs: list[int] = []
        self.sends_pings = True
        self.answers_pings = True
        self.first_sent = self.first_received = b""  # the greetings, which are hashed as they travelled
        self.frames_sealed = 0
        self._board = board
        self._stream = stream
        self._frames = FrameReader()
        self._sealer: Cipher | None = None
        self._opener: Cipher | None = None
        self._awaiting_keys: list[bytes] | None = None
        self._defect: Failure | None = None
        self._outbox = bytearray()
        self._outbox_filled = trio.Event()
        self._closing = False
        self._drips_until = 0.0
        self._ping_ids = itertools.count(1)
        self._note(opener, "opens the connection")
        board.nursery.start_soon(self._run)

    @property
    def closed(self) -> bool:
        """Whether the peer has closed its end."""
        return self.closed_at is not None

    @property
    def has_news(self) -> bool:
        while self.inbox and self.inbox[0] in self.heard:
            self.inbox.popleft()
        return bool(self.inbox or self._defect or self.closed)

    # Sending. Everything sent between two awaits leaves in one write.

    def send(self, *messages: Sendable) -> None:
        for message in messages:
            self.send_raw(self.framed(message), _describe_sendable(message))

    def framed(self, message: Sendable) -> bytes:
        """The frame that would carry this message. Sealing it uses up a counter."""
        if not isinstance(message, bytes):
            message = self._board.encode(to_map(message) if isinstance(message, m.Message) else message)
        self.first_sent = self.first_sent or message
        self.frames_sealed += self._sealer is not None
        return frame(self._sealer.seal(message) if self._sealer else message)

    def send_raw(self, data: bytes, what: str) -> None:
        if not self._closing and not self.closed:
            self._note("suite", what)
            self._outbox += data
            self._outbox_filled.set()

    def seal(self, role: int) -> None:
        """From here on frames are sealed, ours with the key of `role`."""
        keys = self.exchange.keys().sending
        self._sealer, self._opener = Cipher(keys[role]), Cipher(keys[1 - role])
        early, self._awaiting_keys = self._awaiting_keys or [], None
        for payload in early:
            self._take(payload)
        self._board.nursery.start_soon(self._beat)

    @contextlib.contextmanager
    def dripping(self) -> Iterator[None]:
        """Write a byte at a time."""
        self._drips_until = trio.current_time() + _DRIP_S
        try:
            yield
        finally:
            self._drips_until = 0.0

    def fall_silent(self) -> None:
        self.sends_pings = self.answers_pings = False

    def close(self) -> None:
        """Close our end, after whatever is still to be written."""
        if not self._closing and not self.closed:
            self._note("suite", "closes the connection")
        self._closing = True
        self._outbox_filled.set()

    def reset(self) -> None:
        """Abort the connection, as a router that has forgotten it would."""
        self._note("suite", "resets the connection")
        self._closing = True
        no_linger = struct.pack("HH" if sys.platform == "win32" else "ii", 1, 0)
        with contextlib.suppress(OSError):
            self._stream.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, no_linger)
        self._stream.socket.close()

    # Judging.

    async def receive(self, expected: str, seconds: float = PROMPT_S) -> m.Message | None:
        """The next message that is not a repeat, or None if the peer closes."""
        if not await self._board.until(lambda: self.has_news, seconds):
            raise Failure(expected, f"nothing for {seconds:.0f} s")
        if self.inbox:
            message = self.inbox.popleft()
            if isinstance(message, m.GameMessage):
                self.heard.add(message)
            return message
        if self._defect:
            raise self._defect
        return None

    async def expect(self, kind: type[M], seconds: float = PROMPT_S) -> M:
        expected = "place, pass or resign" if kind is m.Entry else kind.type_name()
        message = await self.receive(expected, seconds)
        if message is None:
            raise Hangup(expected, "a closed connection")
        if not isinstance(message, kind):
            raise Failure(expected, describe(message))
        return message

    async def expect_close(self, *allowed: type[m.Message], seconds: float = PROMPT_S) -> float:
        """The peer closes, having sent at most these kinds of message. Returns when it did."""
        expected = "the connection to close" + ("" if allowed else " with nothing more sent")
        deadline = trio.current_time() + seconds
        while message := await self.receive(expected, deadline - trio.current_time()):
            require(isinstance(message, allowed), expected, describe(message))
        require(not self._awaiting_keys, expected, "a further frame")
        assert self.closed_at is not None
        return self.closed_at

    async def expect_error(self, *codes: Fault) -> None:
        """The peer sends one of these codes and closes. Its own messages may cross with the fault."""
        expected = f"error with the code {' or '.join(codes)}"
        deadline = trio.current_time() + PROMPT_S
        while not isinstance(
            message := await self.receive(expected, deadline - trio.current_time()), m.Error
        ):
            if message is None:
                raise Failure(expected, "a closed connection, with no error")
            require(not isinstance(message, m.Ack), expected, describe(message))
        require(message.code in codes, expected, describe(message))
        await self.expect_close()

    async def expect_quiet(self, why: str, seconds: float = WATCH_S) -> None:
        """The connection stays open, and carries no more than heartbeats and chat."""
        if self._sealer:  # a slow peer is watched only once it has caught up
            ping_id = next(self._ping_ids)
            self.send(m.Ping(ping_id))
            await self.wait_for(lambda: ping_id in self.pongs or self.has_news, f"pong id={ping_id}")
        if await self._board.until(lambda: self.has_news, seconds):
            message = await self.receive(why)
            raise Failure(why, describe(message) if message else "a closed connection")

    async def ping(self, ping_id: int | None = None, left: int | None = None) -> None:
        """The peer answers a ping."""
        ping_id = next(self._ping_ids) if ping_id is None else ping_id
        since = len(self.pongs)
        self.send(m.Ping(ping_id, left))
        await self.wait_for(lambda: ping_id in self.pongs[since:], f"pong id={ping_id}")

    async def wait_for(
        self, condition: Callable[[], object], expected: str, seconds: float = PROMPT_S
    ) -> None:
        await self._board.until(lambda: condition() or self.closed or self._defect, seconds)
        if not condition():
            errors = [describe(message) for message in self.inbox if isinstance(message, m.Error)]
            otherwise = "a closed connection" if self.closed else f"no such thing in {seconds:.0f} s"
            raise self._defect or Failure(expected, errors[0] if errors else otherwise)

    # In the background.

    async def _run(self) -> None:
        async with self._stream, trio.open_nursery() as nursery:
            nursery.start_soon(self._write)
            with contextlib.suppress(trio.BrokenResourceError, trio.ClosedResourceError):
                async for data in self._stream:
                    self._feed(bytes(data))
            self.closed_at = trio.current_time()
            self._note("peer", "closes the connection")
            self._board.notify()
            nursery.cancel_scope.cancel()

    async def _write(self) -> None:
        with contextlib.suppress(trio.BrokenResourceError, trio.ClosedResourceError):
            while self._outbox or not self._closing:
                if not self._outbox:
                    self._outbox_filled = trio.Event()
                    await self._outbox_filled.wait()
                    continue
                drips = trio.current_time() < self._drips_until
                data = bytes(self._outbox[:1] if drips else self._outbox)
                del self._outbox[: len(data)]
                await self._stream.send_all(data)
                if drips:
                    await trio.sleep(_DRIP_PAUSE_S)
            # Not a full close: with bytes unread that is a reset, which can lose our last words.
            await self._stream.send_eof()

    async def _beat(self) -> None:
        while not self.closed:
            await trio.sleep(HEARTBEAT_S)
            if self.sends_pings:
                self.send(m.Ping(next(self._ping_ids)))

    def _feed(self, data: bytes) -> None:
        if self._defect:
            return
        self._frames.feed(data)
        try:
            while payload := self._frames.next_payload():
                self._take(payload)
        except FrameError as error:
            self._condemn("a frame of 1 to 4096 bytes (F2)", f"{error}, in {show(data)}")
        self._board.notify()

    def _take(self, payload: bytes) -> None:
        if self._defect:
            return
        if self._awaiting_keys is not None:
            self._awaiting_keys.append(payload)
            return
        self.first_received = self.first_received or payload
        try:
            payload = self._opener.open(payload) if self._opener else payload
            message = decode(payload)
        except FrameError:
            self._condemn("a frame sealed with the peer's key and next counter (F3, K4)", show(payload))
        except PeerError as error:
            self._condemn("a well-formed message (M1, M2, M4, M5)", f"{show(payload)}: {error}")
        else:
            self._note("peer", describe(message))
            self._sort(message)

    def _sort(self, message: m.Message) -> None:
        if self._opener is None:
            self.inbox.append(message)
            if isinstance(message, m.Proof | m.Confirm):
                self._awaiting_keys = []
        elif isinstance(message, m.Ping):
            self.pings.append((trio.current_time(), message))
            if self.answers_pings:
                self.send(m.Pong(message.id))
        elif isinstance(message, m.Pong):
            self.pongs.append(message.id)
        elif not isinstance(message, m.Chat):
            self.inbox.append(message)

    def _condemn(self, expected: str, actual: str) -> None:
        self._note("peer", f"unreadable: {actual}")
        self._defect = Failure(expected, actual)

    def _note(self, sender: str, text: str) -> None:
        self._board.transcript.note(self.number, sender, text)


def _describe_sendable(message: Sendable) -> str:
    return f"a message of the bytes {show(message)}" if isinstance(message, bytes) else describe(message)
