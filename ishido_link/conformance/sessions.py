"""A case's dealings with one peer: reaching it, the handshake, and the seat."""

import contextlib
import os
import socket
from abc import ABC, abstractmethod
from dataclasses import replace
from typing import ClassVar

import trio

from ishido_link.engine import Rules, Terms
from ishido_link.protocol import messages as m
from ishido_link.protocol.code import normalise_code
from ishido_link.protocol.codec import to_map
from ishido_link.protocol.errors import FrameError, Rebuff
from ishido_link.protocol.keys import SCALAR_BYTES, KeyExchange, Keys
from ishido_link.protocol.limits import GUEST, HOST, MAGIC, NONCE_BYTES

from .channel import PATIENCE_S, PROMPT_S, Channel, Sendable, Switchboard
from .match import Match
from .transcript import describe
from .verdicts import Failure, Hangup, Skip, require

NAME = "conform"
# How long a guest that must not dial again is watched: several times its pause between attempts.
REDIAL_WATCH_S = 3.0


def hello(match_id: bytes | None = None, versions: tuple[int, ...] = (1,)) -> m.Hello:
    return m.Hello(MAGIC, versions, os.urandom(NONCE_BYTES), match_id)


def welcome(*, version: int = 1, code: bool = True) -> m.Welcome:
    return m.Welcome(MAGIC, version, os.urandom(NONCE_BYTES), code)


def refusal(reason: str, versions: tuple[int, ...] = (1,)) -> m.Refuse:
    return m.Refuse(MAGIC, reason, versions)


def terms_message(terms: Terms) -> m.Terms:
    return m.Terms(NAME, terms.rules.level, terms.rules.scoring, terms.games, terms.timer, terms.seed)


def _take_share(link: Channel, share: bytes) -> None:
    try:
        link.exchange.take_share(share)
    except FrameError:
        raise Failure("a share computed as in section 5 (K1)", f"one of low order: {share.hex()}") from None


class Session(ABC):
    role: ClassVar[int]  # the peer's

    def __init__(self, board: Switchboard, code: str, terms: Terms | None) -> None:
        """`terms` is None if the case can do with any."""
        self.board = board
        self.us = 1 - self.role
        self.password = normalise_code(code).encode()
        self.terms = terms
        self.match: Match | None = None

    @abstractmethod
    async def arrive(self) -> bool:
        """Wait a moment for the peer's first sign of life."""

    @abstractmethod
    async def connect(self) -> Channel:
        """A connection on which the suite's greeting is due."""

    @abstractmethod
    async def seal(self, resuming: Keys | None = None) -> Channel:
        """A connection that has just been sealed, with the code or with a match's secret."""

    @abstractmethod
    async def offer(self) -> Channel:
        """A sealed connection on which the suite's `terms` or `accept` is due."""

    @abstractmethod
    async def agree(self, link: Channel, **fields: object) -> Match:
        """Finish with the terms, up to `accept`. `fields` replace those of the suite's message."""

    @abstractmethod
    async def expect_no_resume(self, match: Match) -> None:
        """The peer holds this match to be over."""

    async def seat(self) -> Match:
        return await self.agree(await self.offer())

    async def begin(self) -> Match:
        """A game that has begun: a new one, or the one that a peer started by hand is playing already."""
        self.match = self.match or await self.seat()
        await self.match.begin()
        return self.match

    async def our_turn(self) -> Match:
        match = await self.begin()
        await match.our_turn()
        return match

    async def mid_game(self) -> Match:
        """On our turn, after an entry by each player."""
        match = await self.our_turn()
        while len(match.lockstep.entries) < 2:
            await match.step()
            await match.our_turn()
        return match


class HostSession(Session):
    """The peer is a host, so the suite dials."""

    role = HOST

    def __init__(self, board: Switchboard, code: str, terms: Terms | None, address: tuple[str, int]) -> None:
        super().__init__(board, code, terms)
        self.address = address
        self._first: Channel | None = None
        self._offered: dict[Channel, Terms] = {}

    async def arrive(self) -> bool:
        # The connection is kept for the case, so that the host sees no more than the case intends.
        try:
            self._first = await self._dial(None)
        except OSError:
            await trio.sleep(0.05)
        return self._first is not None

    async def _dial(self, source: str | None) -> Channel:
        began_at = trio.current_time()
        with trio.move_on_after(PROMPT_S):
            stream = await trio.open_tcp_stream(*self.address, local_address=source)
            return Channel(self.board, stream, began_at, "suite")
        raise TimeoutError

    async def connect(self, source: str | None = None) -> Channel:
        if self._first and source is None:
            link, self._first = self._first, None
            return link
        try:
            return await self._dial(source)
        except OSError:
            raise Hangup("the host to go on listening", "no connection") from None

    def other_address(self) -> str:
        """A second address from which to dial."""
        source = "127.0.0.2"
        if self.address[0] == "127.0.0.1":
            with contextlib.suppress(OSError), socket.socket() as trial:
                trial.bind((source, 0))
                return source
        raise Skip(f"needs to dial 127.0.0.1 from {source}, which is not possible here")

    async def greet(
        self, password: bytes | None = None, greeting: Sendable | None = None, source: str | None = None
    ) -> Channel:
        """A connection on which our `proof` is due."""
        link = await self.connect(source)
        link.send(greeting or hello())
        answer = await link.expect(m.Welcome)
        require(answer.version == 1, "welcome with version 1 (G2)", describe(answer))
        password = self.password if password is None else password
        scalar = os.urandom(SCALAR_BYTES)
        link.exchange = KeyExchange(GUEST, password, link.first_sent, link.first_received, scalar)
        link.their_share = (await link.expect(m.Share)).share
        _take_share(link, link.their_share)
        return link

    def prove(self, link: Channel) -> None:
        link.send(m.Proof(link.exchange.share, link.exchange.tag()))

    async def confirmed(self, link: Channel) -> Channel:
        confirm = await link.expect(m.Confirm)
        require(link.exchange.is_proved_by(confirm.tag), "the host's tag (K1)", describe(confirm))
        link.seal(GUEST)
        return link

    async def refused(self, link: Channel, reason: Rebuff) -> m.Refuse:
        refuse = await link.expect(m.Refuse)
        require(refuse.reason == reason, f"refuse with the reason {reason}", describe(refuse))
        await link.expect_close()
        return refuse

    async def guess(self) -> Channel:
        """A connection on which a `proof` of a wrong code is due."""
        return await self.greet(self.password + b"-wrong")

    async def seal(self, resuming: Keys | None = None) -> Channel:
        link = await (
            self.greet(resuming.match_secret, hello(resuming.match_id)) if resuming else self.greet()
        )
        self.prove(link)
        return await self.confirmed(link)

    async def offer(self) -> Channel:
        link = await self.seal()
        await self.take_terms(link)
        return link

    async def take_terms(self, link: Channel) -> None:
        said = await link.expect(m.Terms)
        terms = self._offered[link] = Terms(
            Rules(said.level, said.scoring), said.timer, said.games, said.seed
        )
        if self.terms is not None:
            asked = describe(replace(terms_message(self.terms), name=said.name))
            require(terms == self.terms, f"what the command asked for: {asked}", describe(said))

    async def agree(self, link: Channel, **fields: object) -> Match:
        link.send(to_map(m.Accept(NAME)) | fields)
        return Match(link, GUEST, self._offered[link], self.seal)

    async def expect_free_seat(self) -> None:
        """The code still leads to the terms."""
        (await self.offer()).close()

    async def expect_no_resume(self, match: Match) -> None:
        try:
            link = await self.greet(match.keys.match_secret, hello(match.keys.match_id))
            self.prove(link)
            await link.expect(m.Confirm)
        except Failure:
            return  # gone, refusing, or on its way out
        raise Failure("the match to be over", "confirm, on a connection that resumes it")


class GuestSession(Session):
    """The peer is a guest, so the suite listens. Connections that no case takes up stay unanswered."""

    role = GUEST

    def __init__(
        self, board: Switchboard, code: str, terms: Terms | None, listeners: list[trio.SocketListener]
    ) -> None:
        super().__init__(board, code, terms)
        self._waiting: list[Channel] = []
        for listener in listeners:
            board.nursery.start_soon(self._accept_from, listener)

    async def _accept_from(self, listener: trio.SocketListener) -> None:
        while True:
            try:
                stream = await listener.accept()
            except OSError:
                await trio.sleep(0.1)  # out of sockets, because the guest dials without pause
                continue
            self._waiting.append(Channel(self.board, stream, trio.current_time(), "peer"))
            self.board.notify()

    async def arrive(self) -> bool:
        return await self.board.until(lambda: self._waiting, 0.1)

    def _newest_caller(self) -> Channel | None:
        return next((each for each in reversed(self._waiting) if each.has_news and not each.closed), None)

    async def caller(self, seconds: float) -> tuple[Channel, m.Hello] | None:
        """The newest open connection that has greeted us, if there is one in this time."""
        await self.board.until(self._newest_caller, seconds)
        if (link := self._newest_caller()) is None:
            return None
        self._waiting.remove(link)
        greeting = await link.expect(m.Hello)
        require(1 in greeting.versions and greeting.nonce, "version 1 and a nonce (G1)", describe(greeting))
        return link, greeting

    async def connect(self, resuming: Keys | None = None) -> Channel:
        caller = await self.caller(PATIENCE_S)
        if caller is None:
            expected = "the guest to dial again (R1)" if resuming else "hello"
            raise Failure(expected, f"no open connection with a hello in {PATIENCE_S:.0f} s")
        link, greeting = caller
        match_id = resuming.match_id if resuming else None
        expected = f"hello with match=<{match_id.hex()}> (R1)" if match_id else "hello without match (G1)"
        require(greeting.match == match_id, expected, describe(greeting))
        return link

    def greet(self, link: Channel, password: bytes | None = None, greeting: Sendable | None = None) -> None:
        """Answer a `hello` with our greeting and our share."""
        link.send(greeting or welcome(code=bool(self.password)))
        password = self.password if password is None else password
        scalar = os.urandom(SCALAR_BYTES)
        link.exchange = KeyExchange(HOST, password, link.first_received, link.first_sent, scalar)
        link.send(m.Share(link.exchange.share))

    def is_proved_by(self, link: Channel, proof: m.Proof) -> bool:
        link.their_share = proof.share
        _take_share(link, proof.share)
        return link.exchange.is_proved_by(proof.tag)

    async def proved(self, resuming: Keys | None = None) -> Channel:
        """A connection on which our `confirm` is due."""
        deadline = trio.current_time() + PATIENCE_S
        while True:
            link = await self.connect(resuming)
            self.greet(link, resuming.match_secret if resuming else None)
            try:
                proof = await link.expect(m.Proof)
            except Hangup:
                # A guest may give up one attempt for another.
                if trio.current_time() < deadline and await self.board.until(self._newest_caller, PROMPT_S):
                    continue
                raise
            password = "the match's secret (K1, K4)" if resuming else "the code (K1)"
            require(self.is_proved_by(link, proof), f"a tag that proves {password}", describe(proof))
            return link

    def confirm(self, link: Channel) -> Channel:
        link.send(m.Confirm(link.exchange.tag()))
        link.seal(HOST)
        return link

    async def seal(self, resuming: Keys | None = None) -> Channel:
        return self.confirm(await self.proved(resuming))

    async def offer(self) -> Channel:
        return await self.seal()

    async def agree(self, link: Channel, **fields: object) -> Match:
        terms = self.terms or Terms()
        link.send(to_map(terms_message(terms)) | fields)
        await link.expect(m.Accept, PATIENCE_S)
        return Match(link, HOST, terms, self.seal)

    async def expect_no_resume(self, match: Match) -> None:
        # A dial alone proves nothing, since it may have been under way already. Following it up does.
        deadline = trio.current_time() + REDIAL_WATCH_S
        while caller := await self.caller(deadline - trio.current_time()):
            self.greet(caller[0], match.keys.match_secret)
            if message := await caller[0].receive("the guest to give up this connection"):
                raise Failure("the guest not to dial again", f"a new connection, and {describe(message)}")
