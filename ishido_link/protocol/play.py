"""Playing a match over whichever connection is up.

What the player wants is noted first and carried out by `advance`, which acts only while the link is up.
So input given during an outage waits, and nothing is sent that a resume could miss.
"""

from collections.abc import Callable
from dataclasses import replace

from ishido_link import events
from ishido_link.engine import Game, Reason, Square
from ishido_link.engine.deal import GAME_NUMBER_LIMIT

from . import messages as m
from . import outputs as out
from .connection import Connection
from .errors import NotNow
from .limits import GUEST, HEARTBEAT_S, HOST, SECRET_BYTES, SILENCE_S
from .match import Match
from .turn_timer import TurnTimer

RandomBytes = Callable[[int], bytes]


class Play:
    def __init__(self, match: Match, output: Callable[[out.Output], None], random_bytes: RandomBytes) -> None:
        self.match = match
        self.role = match.base.role
        self.link: Connection | None = None
        self.timer: TurnTimer | None = None
        self._output = output
        self._random_bytes = random_bytes
        self._restored_game: int | None = None
        self._wants_to_start = False
        self._wants_rematch = False
        self._wanted_entry: m.Entry | None = None
        self._ack_awaited_since = 0.0
        self._said_on_link: set[m.GameMessage] = set()

    def announce_restored(self) -> None:
        current = self.match.current
        self._restored_game = current.number
        if current.game is not None:
            self._announce_game(0.0)
        elif self.match.firm:
            self._announce_waiting()
        if self.match.their_offer:
            self._output(events.RematchOffered(1 - self.role))

    # What our player wants.

    def ready(self) -> None:
        self._wants_to_start = True

    def place(self, square: Square, turn: int | None) -> None:
        self._require_our_turn(turn)
        self._want(self.match.current.place(square))

    def pass_turn(self, turn: int | None) -> None:
        self._require_our_turn(turn)
        self._want(self.match.current.pass_turn())

    def resign(self, turn: int | None) -> None:
        self._require_turn(turn)
        if not self.match.current.we_concede:
            self._output(self.match.note_sent(m.Concede(self.match.current.number)))

    def rematch(self) -> None:
        current = self.match.current
        if current.game is None:
            return  # asked for already
        if not current.has_result or current.number == GAME_NUMBER_LIMIT:
            raise NotNow("a rematch can only follow a finished game")
        if not self._wants_rematch:
            self._wants_rematch = True
            self._output(events.RematchOffered(self.role))

    def _want(self, entry: m.Entry) -> None:
        self.match.current.after(entry)  # refuses an illegal move now, even while the link is down
        self._wanted_entry = entry

    def _require_turn(self, turn: int | None) -> None:
        game = self.match.current.game
        if game is None or game.over:
            raise NotNow("the game is over" if game else "the game has not begun")
        if turn not in (None, game.turn):
            raise NotNow(f"that was meant for turn {turn}, and this is turn {game.turn}")

    def _require_our_turn(self, turn: int | None) -> None:
        self._require_turn(turn)
        if self.match.current.owner != self.role:
            raise NotNow("it is not your turn")

    # The link.

    def connect(self, link: Connection, now: float) -> None:
        self.link = link
        self._ack_awaited_since = now
        self._said_on_link.clear()
        if self.match.settled:
            self._output(out.Settled())
        if self.timer:
            self.timer.start(now)
            self._output(events.ClockSet(self.timer.left(now), running=True))

    def disconnect(self, now: float) -> None:
        self.link = None
        if self.timer and self.timer.running:
            self.timer.pause(now)
            self._output(events.ClockSet(self.timer.left(now), running=False))
            if self.timer.ours:
                self._output(self.match.note_time_used(self.timer.used(now)))

    def ack_overdue(self, now: float) -> bool:
        return (
            bool(self.link) and self.match.current.awaits_ack and now - self._ack_awaited_since >= SILENCE_S
        )

    def our_time_left(self, now: float) -> float | None:
        return self.timer.left(now) if self.timer and self.timer.ours and self.timer.running else None

    def hear_time_left(self, seconds: float, now: float) -> None:
        if self.timer and self.timer.running and not self.timer.ours:
            self.timer.correct(seconds, now)
            self._output(events.ClockSet(self.timer.left(now), running=True))

    @property
    def has_unsent_business(self) -> bool:
        """Whether a player who is leaving should wait a moment for the last exchange."""
        current = self.match.current
        ending = (current.has_result or current.we_concede) and not current.they_are_done
        return current.awaits_ack or ending

    def receive(self, message: m.GameMessage, now: float) -> bool:
        """Whether the message advanced the match."""
        current = self.match.current
        before, was_firm, had_result = current.game, self.match.firm, current.has_result
        persist = self.match.note_received(message)
        if persist is None:
            # A player who asked just as we moved owns the turn now, and writes the entry itself.
            if isinstance(message, m.Concede) and (message.game, current.owner) == (
                current.number,
                self.role,
            ):
                self._write(current.resign(1 - self.role), now)
            return False
        self._output(persist)
        match message:
            case m.Commit() if not was_firm:
                if self.role == GUEST:
                    self._send(current.commit)
                self._announce_waiting()
            case m.Commit() if message.game > current.number:
                self._output(events.RematchOffered(1 - self.role))
            case m.Ready():
                self._announce_readiness(now)
            case m.Entry():
                assert before is not None
                self._send(current.acks[-1])
                self._announce_move(before, message)
                self._announce_position(now)
            case m.Ack() if not had_result:
                self._announce_position(now)
            case m.Done() if self.match.settled:
                self._output(out.Settled())
        self.advance(now)
        return True

    def advance(self, now: float) -> None:
        if self.link is None:
            return
        current = self.match.current
        if current.owner == self.role:
            self._take_our_turn(now)
        elif current.we_concede and current.game and not current.game.over:
            self._send_once(m.Concede(current.number))
        if current.complete:
            self._send_once(m.Done(current.number))
        if self._wants_rematch and current.they_are_done:
            self._wants_rematch = False
            self._said_on_link.clear()
            self._output(self.match.begin_next_game(self._random_bytes(SECRET_BYTES)))
            current = self.match.current
            self._send(current.commit)
        # To ask for a rematch is to be ready for it.
        willing = self._wants_to_start or current.number > 1
        if willing and current.their_commitment is not None and not current.we_are_ready:
            self._output(self.match.note_sent(current.ready))
            self._send(current.ready)
            self._announce_readiness(now)

    def _take_our_turn(self, now: float) -> None:
        current = self.match.current
        if current.we_concede:
            self._write(current.resign(self.role), now)
        elif self._wanted_entry:
            self._write(self._wanted_entry, now)
        elif self.timer and self.timer.left(now) == 0:
            self._write(current.pass_turn(), now)
        elif self.timer and self.timer.used(now) - self.match.used_s >= HEARTBEAT_S:
            self._output(self.match.note_time_used(self.timer.used(now)))

    def _write(self, entry: m.Entry, now: float) -> None:
        before = self.match.current.game
        assert before is not None
        self._output(self.match.note_sent(entry))
        self._send(entry)
        self._wanted_entry = None
        self._ack_awaited_since = now
        self._announce_move(before, entry)
        self._announce_position(now)

    def _send(self, message: m.Message) -> None:
        assert self.link is not None
        self.link.send(message)

    def _send_once(self, message: m.GameMessage) -> None:
        if message not in self._said_on_link:
            self._said_on_link.add(message)
            self._send(message)

    # Reports.

    def announce_broken(self) -> None:
        current = self.match.current
        if current.game and not current.has_result:
            self._output(
                out.Finished(replace(current.game, reason=Reason.BROKEN), current.proof, self.match.wins)
            )

    def _announce_waiting(self) -> None:
        current = self.match.current
        ours, theirs = current.we_are_ready or current.number > 1, current.they_are_ready
        base, ready = self.match.base, (ours, theirs) if self.role == HOST else (theirs, ours)
        self._output(events.Lobby(base.names, self.role, base.terms, ready))

    def _announce_readiness(self, now: float) -> None:
        if self.match.current.game is not None:
            self._announce_game(now)
        elif self.match.current.number == 1:
            self._announce_waiting()

    def _announce_game(self, now: float) -> None:
        current = self.match.current
        assert current.game is not None
        resumed = current.number == self._restored_game
        self._output(out.Began(current.game, current.number, self.match.base.wins, resumed))
        self._announce_position(now)

    def _announce_move(self, before: Game, entry: m.Entry) -> None:
        if not isinstance(entry, m.Resign):
            after = self.match.current.game
            assert after is not None
            if isinstance(entry, m.Place) and after.touchstone is not None:
                after = replace(after, touchstone=None, reason=Reason.UNFINISHED)  # the draw is reported next
            move = after.moves[-1]
            if move.stone is None or move.square is None:
                self._output(events.Passed(after, move.player))
            else:
                points = before.points_for(move.square)
                self._output(events.Placed(after, move.player, move.stone, move.square, points))

    def _announce_position(self, now: float) -> None:
        current = self.match.current
        assert current.game is not None
        self.timer = None
        if current.has_result:
            self._output(out.Finished(current.game, current.proof, self.match.wins))
        elif current.owner is not None:
            if current.terms.timer is not None:
                self.timer = TurnTimer(
                    current.terms.timer, ours=current.owner == self.role, used_s=self.match.used_s
                )
                if self.link:
                    self.timer.start(now)
            self._output(
                events.Turn(
                    current.game, self.timer.left(now) if self.timer else None, current.owner == self.role
                )
            )
            if self.timer and not self.timer.running:
                self._output(events.ClockSet(self.timer.left(now), running=False))
