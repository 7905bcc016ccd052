"""A match of either kind, played one message at a time.

After each message of ours, the suite reads everything that the peer must send in answer. The peer then waits
for us and nothing is on its way, so whatever interrupts play there has exactly one right outcome.
"""

from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Sequence
from enum import Enum, auto
from typing import Any, Generic, TypeVar

import trio

from ishido_link.conformance.case import Behaviour
from ishido_link.conformance.conditions import ROUNDING_S, WATCH_S, patience_s
from ishido_link.conformance.opponent.base_match import BaseMatch
from ishido_link.conformance.opponent.connection import Connection
from ishido_link.conformance.opponent.session import Session
from ishido_link.conformance.opponent.transcript import describe
from ishido_link.conformance.verdicts import require
from ishido_link.engine import AnyGame, Game, Square
from ishido_link.protocol.features import Feature
from ishido_link.protocol.limits import HOST
from ishido_link.protocol.wire import messages as m

from .resumption import resumption

B = TypeVar("B", bound=BaseMatch[Any])


class Instead(Enum):
    """What our player may do instead of placing the stone."""

    PASS = auto()  # on two boards, a skip
    RESIGN = auto()


Choice = Square | Instead
Plan = Callable[["Stepwise[Any]"], Choice]


class Stepwise(ABC, Generic[B]):
    def __init__(self, session: Session, match: B, behaviour: Behaviour, plan: Plan) -> None:
        self.match = match
        self.behaviour = behaviour  # the peer's
        self.plan = plan
        self.sent: list[m.GameMessage] = []  # in the whole match, with those that were lost
        self.received: list[m.GameMessage] = []
        self.paused = False
        self.leaves_it_thinking = False  # if so, its moves are not waited for
        self.on_answer: Callable[[], None] = lambda: None
        self.last_loss: type[m.GameMessage] | None = None  # the first of those that were last lost together
        self.session = session
        self._unsent: deque[m.GameMessage] = deque()  # what the game calls for already
        self._ours, self._theirs = _Seen(), _Seen()
        self._spoke_at = trio.current_time()  # the peer's clock starts only on hearing from us
        self._answers = 0  # how many of `received` came after our last message
        self._pass_over()

    # What a kind provides.

    @property
    @abstractmethod
    def board(self) -> Game:
        """The one on which we place."""

    @abstractmethod
    def passes(self, player: int) -> int:
        """In a row. On two boards these are skips."""

    @abstractmethod
    def _due_in_game(self) -> type[m.GameMessage] | None:
        """What the peer must send next in a game that has begun for it, if it is not paused."""

    @abstractmethod
    def _is_choice(self, due: type[m.GameMessage] | None) -> bool:
        """Whether that is a move of the peer's player, which a pause holds back."""

    @abstractmethod
    def _choose(self, choice: Choice) -> None:
        """Have the game's log take this, so that its outbox holds our messages."""

    @abstractmethod
    def _watch(self) -> None:
        """The same for whatever a player does without a choice."""

    @abstractmethod
    async def resign_while_it_thinks(self) -> None: ...

    @abstractmethod
    def illegal_move(self) -> Sequence[m.GameMessage]:
        """Our messages for a square that holds a stone, where a move of ours is due."""

    @abstractmethod
    def log_with_invented_moves(self) -> bytes: ...

    @abstractmethod
    def log_without_our_last_move(self) -> bytes | None:
        """As an older copy of our files would have it. None if we have not moved in this game."""

    # Where the match stands.

    @property
    def connection(self) -> Connection:
        return self.match.connection

    @property
    def game(self) -> AnyGame | None:
        """None until we hold the peer's `ready` and have made ours."""
        game: AnyGame | None = self.match.lockstep.game
        return game

    @property
    def turn(self) -> int:
        return self.game.turn if self.game else 0

    @property
    def game_is_over(self) -> bool:
        return self.game is not None and self.game.over

    @property
    def is_last_game(self) -> bool:
        return self.match.number == self.match.terms.games

    @property
    def is_played_out(self) -> bool:
        return self.is_last_game and self._told(m.Done) and self._heard(m.Done)

    @property
    def resignations(self) -> int:
        return sum(isinstance(each, m.Resign) for each in (*self.sent, *self.received))

    @property
    def is_seated(self) -> bool:
        return bool(self.sent)  # the first is our commit

    @property
    def is_in_play(self) -> bool:
        """Whether the game has begun and has not ended, as far as the peer knows."""
        if not (self._told(m.Ready) and self._heard(m.Ready)) or self._told(m.Resign):
            return False
        self._collect()
        return not self.game_is_over or any(isinstance(each, m.Reveal) for each in self._unsent)

    @property
    def may_choose(self) -> bool:
        """Whether our next message is a move of our player's."""
        self._collect()
        return not self._unsent and self.match.lockstep.holds_turn(self.match.us)

    @property
    def may_resign(self) -> bool:
        return self.may_choose

    @property
    def holds_back_a_move(self) -> bool:
        """Whether the peer has a move to make, which is not to come yet."""
        return (self.paused or self.leaves_it_thinking) and self._is_choice(self._due())

    @property
    def sent_in_game(self) -> list[m.GameMessage]:
        return [message for message in self.sent if message.game == self.match.number]

    def _told(self, kind: type[m.GameMessage], turn: int | None = None) -> bool:
        return self._ours.has(kind, turn)

    def _heard(self, kind: type[m.GameMessage], turn: int | None = None) -> bool:
        return self._theirs.has(kind, turn)

    # Our messages.

    def choose(self, choice: Choice) -> None:
        """Make this our next message, whatever the plan says."""
        self._choose(choice)
        self._collect()

    def upcoming(self) -> m.GameMessage | None:
        """Our next message, or None if we must hear from the peer first."""
        self._turn_to_next_game()
        self._collect()
        if not self._unsent:
            self._make_next()
            self._collect()
        return self._unsent[0] if self._unsent else None

    def take_upcoming(self) -> m.GameMessage:
        """It counts as sent from here on. The caller sends it, forges it or loses it."""
        self.upcoming()
        return self.note_sent(self._unsent.popleft())

    def note_sent(self, message: m.GameMessage) -> m.GameMessage:
        self.sent.append(message)
        self._ours.add(message)
        return message

    async def step(self) -> None:
        """Send our next message, and read the answers."""
        self._say(self.take_upcoming())
        self._answers = 0
        await self.settle()

    def _say(self, *messages: m.Message) -> None:
        self._spoke_at = trio.current_time()
        self.connection.send(*messages)

    def _make_next(self) -> None:
        log = self.match.lockstep
        if not self._told(m.Commit):
            self._unsent.append(log.commit)
        elif not log.we_are_ready:
            if log.their_commitment is not None:
                log.note_sent(log.ready)
        elif log.holds_turn(self.match.us):
            self._choose(self.plan(self))
        elif log.under_way:
            self._watch()
        elif log.complete and not self._told(m.Done):
            self._unsent.append(m.Done(log.number))

    def _collect(self) -> None:
        outbox = self.match.lockstep.outbox
        self._unsent += [each for each in outbox if isinstance(each, m.GameMessage)]
        outbox.clear()

    def _turn_to_next_game(self) -> None:
        if self._told(m.Done) and self._heard(m.Done) and not self.is_last_game:
            self.match.turn_to_next_game()
            self._ours, self._theirs = _Seen(), _Seen()

    # The peer's messages.

    async def settle(self) -> None:
        """Read all that the peer must send before it hears from us again."""
        self._turn_to_next_game()
        while (due := self._due()) and not self.holds_back_a_move:
            is_time_out = self.behaviour is Behaviour.IDLE and self._is_choice(due)
            self.note_received(await self.match.expect(due))
            if is_time_out:
                self._require_its_whole_time(trio.current_time() - self._spoke_at)
            self.on_answer()
            self._turn_to_next_game()

    def _require_its_whole_time(self, took_s: float) -> None:
        timer = self.match.terms.timer or 0
        require(took_s >= timer - ROUNDING_S, f"a time-out after {timer} s", f"one after {took_s:.1f} s")

    def note_received(self, message: m.GameMessage) -> None:
        self.received.append(message)
        self._theirs.add(message)
        self._answers += 1

    def _due(self) -> type[m.GameMessage] | None:
        if not self._heard(m.Commit):
            goes_first = self.match.peer == HOST or self.match.number > 1
            return m.Commit if goes_first or self._told(m.Commit) else None
        if not self._heard(m.Ready):
            return m.Ready if self._told(m.Commit) else None
        return self._due_in_game() if self._told(m.Ready) else None

    async def expect_farewell(self) -> None:
        bye = await self.connection.expect(m.Bye, patience_s())
        require(bye.final, "bye with final=true (E4)", describe(bye))

    # Resuming.

    async def resume(self, *, answers_lost: bool = False, we_say_paused: bool = False) -> None:
        """With `answers_lost`, we deny all that the peer has sent since our last message."""
        await self._resume(self.sent, answers_lost=answers_lost, we_say_paused=we_say_paused)

    async def resume_after_losing(self, count: int) -> None:
        """Our last `count` messages never reached the peer."""
        await self._resume(self.sent[:-count], answers_lost=False, we_say_paused=False)

    async def _resume(self, arrived: list[m.GameMessage], *, answers_lost: bool, we_say_paused: bool) -> None:
        match, boards = self.match, self.match.terms.boards
        known = self.received[: len(self.received) - self._answers] if answers_lost else self.received
        ours = resumption(match.us, boards, self.sent, known)
        theirs = resumption(match.peer, boards, self.received, arrived)
        await self.reconnect()
        self.connection.heard -= set(theirs.again)
        was_paused = self.paused
        if was_paused or we_say_paused:
            self._note_pause()
        self._say(m.Sync(ours.game, ours.log, self.paused or None), *ours.again)
        sync = await match.expect_sync(m.Sync(theirs.game, theirs.log))
        if Feature.PAUSE in self.session.needs:
            expected = f"sync with paused={str(was_paused).lower()} (P5)"
            require(bool(sync.paused) == was_paused, expected, describe(sync))
        await match.expect_again(theirs.again)
        if len(arrived) < len(self.sent):
            self._answers = 0
        await self.settle()

    async def reconnect(self) -> None:
        await self.match.reconnect()
        self._pass_over()

    def _pass_over(self) -> None:
        """Say which messages may come between the others."""
        kinds: list[type[m.Message]] = [m.Chat]
        if Feature.ADDRESSES in self.session.features and self.match.peer == HOST:
            kinds.append(m.Addresses)
        if self.paused:
            kinds.append(m.Proceed)
        self.connection.passes_over = tuple(kinds)
        self.connection.passed_over.clear()

    # Pausing.

    async def pause(self) -> None:
        self._note_pause()
        self.connection.send(m.Pause())
        await self.connection.expect(m.Paused, patience_s())

    def _note_pause(self) -> None:
        self.paused = True
        self._pass_over()

    def note_running(self) -> None:
        self.paused = False
        self._pass_over()

    async def proceed(self) -> None:
        """A player may wait for a game before saying `proceed`, so first play on until there is one."""
        while not self.is_in_play:
            if self.is_played_out:
                return
            await self.step()
        connection = self.connection
        await connection.wait_for(lambda: m.Proceed() in connection.passed_over, "proceed (P4)", patience_s())
        if self.holds_back_a_move and not self.leaves_it_thinking:
            its_time_s = (self.match.terms.timer or 0) if self.behaviour is Behaviour.IDLE else 0
            await connection.expect_quiet("no move before our proceed (P1)", its_time_s + WATCH_S)
        self._say(m.Proceed())
        self.note_running()
        await self.settle()


class _Seen:
    """Which messages one side has sent in a game."""

    def __init__(self) -> None:
        self._keys: set[tuple[type, int | None]] = set()

    def add(self, message: m.GameMessage) -> None:
        for kind in (type(message), m.Entry):
            if isinstance(message, kind):
                self._keys |= {(kind, None), (kind, getattr(message, "turn", None))}

    def has(self, kind: type[m.GameMessage], turn: int | None) -> bool:
        return (kind, turn) in self._keys
