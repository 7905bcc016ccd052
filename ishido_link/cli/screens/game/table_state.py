"""All that the screen knows of a table, gathered from its events. The time is passed in."""

from collections import deque
from enum import Enum, auto
from typing import NamedTuple

from ishido_link.engine import AnyGame, Game, Square, Stone, TurnClock
from ishido_link.table import events
from ishido_link.table.commands import Command

from ..kit.text import sentence
from . import narration

_CHAT_KEPT = 200
_LONGEST_WARNING_S = 10


class Stage(Enum):
    CONNECTING = auto()
    WAITING = auto()
    OFFERED = auto()
    LOBBY = auto()
    PLAYING = auto()
    OVER = auto()


class Tone(Enum):
    PLAIN = auto()
    GOOD = auto()
    WARNING = auto()


class Status(NamedTuple):
    text: str = ""
    tone: Tone = Tone.PLAIN


def _told_apart(players: tuple[str, ...]) -> tuple[str, ...]:
    """Two terminals on one computer both start with the login name."""
    if len(set(players)) == len(players):
        return players
    return tuple(f"{name} {seat}" for seat, name in enumerate(players, start=1))


class TableState:
    def __init__(self) -> None:
        self.stage = Stage.CONNECTING
        self.status = Status()
        self.explains_refusals = True
        self.players: tuple[str, ...] = ()
        self.you: int | None = None
        self.leaving = False
        self.adjourned = False
        self.closed = ""  # why the opponent has gone for good
        # Before the first game.
        self.listening: events.Listening | None = None
        self.reachable: events.Reachable | None = None
        self.offer: events.Offered | None = None
        self.lobby: events.Lobby | None = None
        # The link.
        self.link_lost: str | None = None  # the reason, while it is down
        self.round_trip_s: float | None = None
        self.chat: deque[events.Chat] = deque(maxlen=_CHAT_KEPT)
        self.rematch_from: set[int] = set()
        # The game, from `Started` on.
        self.started: events.Started
        self.game: Game
        self.wins: tuple[int, ...] = ()
        self.yours = False
        self.clock: TurnClock | None = None
        self.ended: events.Ended | None = None
        self.hint: events.Hinted | None = None
        self.pouch: tuple[Stone, ...] | None = None
        self.autoplay: events.AutoplayChanged | None = None
        self.standings: events.Standings | None = None

    @property
    def has_game(self) -> bool:
        return self.stage in (Stage.PLAYING, Stage.OVER)

    @property
    def on_link(self) -> bool:
        return not self.has_game or self.started.mode is events.Mode.LINK

    @property
    def last_square(self) -> Square | None:
        return next((move.square for move in reversed(self.game.moves) if move.square is not None), None)

    def allows(self, command: type[Command]) -> bool:
        return self.has_game and not self.closed and command in self.started.allowed

    def urgent(self, now: float) -> bool:
        """Whether a skip is near."""
        clock = self.clock
        return clock is not None and clock.left(now) <= min(_LONGEST_WARNING_S, clock.limit_s / 3)

    def say(self, text: str, tone: Tone = Tone.PLAIN) -> None:
        self.status = Status(text, tone)

    def apply(self, event: events.Event, now: float) -> None:
        self._apply_to_game(event, now)
        self._apply_to_link(event, now)
        match event:
            case events.Refused(square=None):
                self.say(sentence(event.text), Tone.WARNING)
            case events.Refused():
                why = f": {event.text}" if self.explains_refusals else ""
                self.say(f"{event.square} refused{why}", Tone.WARNING)
            case events.Notice():
                self.say(sentence(event.text), Tone.WARNING if event.warning else Tone.PLAIN)

    def _apply_to_game(self, event: events.Event, now: float) -> None:
        match event:
            case events.Started():
                self.started, self.you, self.wins = event, event.you, event.wins
                self.players = _told_apart(event.players)
                self.rematch_from.clear()
                self._move_on(event.game)
                first = f"{self.players[event.game.first]} starts." if event.game.players > 1 else ""
                self.say("The game goes on where it stopped." if event.resumed else first)
            case events.Turn():
                self.game, self.yours = event.game.board_of(self.you or 0), event.yours
                if event.seconds is not None:
                    self._set_clock(event.seconds, self.link_lost is None, now)
            case events.ClockSet() if self.stage is Stage.PLAYING:
                self._set_clock(event.seconds, event.running, now)
            case events.Placed():
                stood_in = self.started.mode is events.Mode.SOLITAIRE and self.autoplay and self.autoplay.on
                self._move_on(event.game)
                tone = Tone.GOOD if self.game.board.ways(event.square) == 4 else Tone.PLAIN
                self.say(
                    narration.placed(event, "The computer" if stood_in else self.players[event.player]), tone
                )
            case events.Passed():
                self._move_on(event.game)
                tone = Tone.WARNING if event.player == self.you else Tone.PLAIN
                self.say(narration.passed(event, self.players[event.player]), tone)
            case events.Rewound():
                self._move_on(event.game)
                self.say(event.text)
            case events.Ended():
                self._move_on(event.game)
                self.stage, self.ended, self.wins = Stage.OVER, event, event.wins
                verdict = narration.verdict(event.game, self.players)
                self.say(f"{verdict}. {narration.why_over(event.game, self.players)}")
            case events.Hinted():
                self.hint = event
            case events.PouchShown():
                self.pouch = event.stones
            case events.AutoplayChanged():
                self.autoplay = event
            case events.Standings():
                self.standings = event

    def _apply_to_link(self, event: events.Event, now: float) -> None:
        match event:
            case events.Listening():
                self.listening = event
                if self.stage is Stage.CONNECTING:
                    self.stage = Stage.WAITING
            case events.Reachable():
                self.reachable = event
            case events.Offered():
                self.stage, self.offer = Stage.OFFERED, event
            case events.Lobby():
                if self.stage is not Stage.LOBBY:
                    self.say("")
                self.stage, self.lobby, self.you = Stage.LOBBY, event, event.you
                self.players = _told_apart(event.players)
            case events.LinkChanged():
                if event.up and self.link_lost is not None:
                    self.say("The link is back.", Tone.GOOD)
                elif self.link_lost is None and not event.up:
                    self.say("")
                self.link_lost = None if event.up else event.text
                if self.clock:
                    self.clock = self.clock.started(now) if event.up else self.clock.paused(now)
            case events.RoundTrip():
                self.round_trip_s = event.seconds
            case events.Chat():
                self.chat.append(event)
            case events.RematchOffered():
                self.rematch_from.add(event.player)
                if event.player != self.you:
                    self.say(f"{self.players[event.player]} offers a rematch. Press n to accept.", Tone.GOOD)
                elif len(self.rematch_from) == 1:
                    self.say(f"You offered a rematch. Waiting for {self.players[1 - event.player]}.")
            case events.Adjourned():
                self.adjourned = True
            case events.MatchOver():
                self.closed, self.yours, self.clock, self.link_lost = event.text, False, None, None
                self.say(event.text, Tone.WARNING)

    def _move_on(self, game: AnyGame) -> None:
        self.stage, self.game, self.yours = Stage.PLAYING, game.board_of(self.you or 0), False
        self.clock = self.ended = self.hint = self.pouch = None

    def _set_clock(self, seconds: float, running: bool, now: float) -> None:
        limit_s = self.started.timer or seconds or 1
        self.clock = TurnClock(limit_s, limit_s - seconds, now if running else None)
