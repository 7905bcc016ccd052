"""Playing a match of any kind over whichever connection is up.

What the player wants is noted first and carried out by `advance`, which acts only while the link is up.
So input given during an outage waits, and nothing is sent that a resume could miss.
"""

from collections.abc import Callable

from ishido_link import events
from ishido_link.engine import Square
from ishido_link.engine.deal import GAME_NUMBER_LIMIT
from ishido_link.protocol import outputs as out
from ishido_link.protocol.errors import NotNow
from ishido_link.protocol.features import Feature
from ishido_link.protocol.game_log import RandomBytes
from ishido_link.protocol.limits import GUEST, HOST, SECRET_BYTES, SILENCE_S
from ishido_link.protocol.match import Match
from ishido_link.protocol.wire import messages as m
from ishido_link.protocol.wire.connection import Connection

from .clocks import Clocks
from .pause import NO_PAUSE, Pause


class Play:
    def __init__(self, match: Match, output: Callable[[out.Output], None], random_bytes: RandomBytes) -> None:
        base = match.base
        self.match = match
        self.role = base.role
        self.connection: Connection | None = None  # while the link is up
        self.clocks = Clocks(match, output)
        may_pause = Feature.PAUSE in base.features and base.terms.timer is not None
        self.pause = Pause(self.role, self._send, possible=may_pause)
        self._output = output
        self._random_bytes = random_bytes
        self._wants_to_start = False
        self._wants_pause = False
        self._wants_to_go_on = False
        self._wants_rematch = False
        self._wanted_move: m.GameMessage | None = None
        self._answer_awaited_since: float | None = None
        self._said_on_connection: set[m.GameMessage] = set()
        self._announced_game = self._announced_result = self._announced_turn = 0
        self._announced_pause: events.PauseChanged | None = NO_PAUSE

    def restore(self) -> None:
        """Go on after a restart."""
        self.pause.begin()
        if self.match.current.game is not None:
            self._follow_log(0.0, resumed=True)
        elif self.match.firm:
            self._announce_lobby()
        if self.match.their_offer:
            self._output(events.RematchOffered(1 - self.role))

    # What our player wants.

    def ready(self) -> None:
        """To start, or to go on after a pause. The second cannot be promised ahead."""
        self._wants_to_start = True
        self._wants_to_go_on = self.connection is not None

    def place(self, square: Square, turn: int | None) -> None:
        self._want(square, turn)

    def pass_turn(self, turn: int | None) -> None:
        self._want(None, turn)

    def resign(self, turn: int | None) -> None:
        self._require_turn(turn)
        if not self.match.current.we_concede:
            self._output(self.match.note_sent(m.Concede(self.match.current.number)))

    def ask_for_pause(self) -> None:
        """Or agree to the opponent's request."""
        self._require_turn(None)
        if self.match.base.terms.timer is None:
            raise NotNow("an untimed game needs no pause")
        if not self.pause.possible:
            raise NotNow("the other program cannot pause; quitting adjourns the match")
        if self.connection is None:
            raise NotNow("the link is down, so the clocks stand still already")
        self._wants_pause = True

    def rematch(self) -> None:
        current = self.match.current
        if current.game is None:
            return  # asked for already
        if not current.has_result or current.number == GAME_NUMBER_LIMIT:
            raise NotNow("a rematch can only follow a finished game")
        self.ready()
        if not self._wants_rematch:
            self._wants_rematch = True
            self._output(events.RematchOffered(self.role))

    def _want(self, square: Square | None, turn: int | None) -> None:
        self._require_turn(turn)
        current = self.match.current
        if not current.holds_turn(self.role):
            raise NotNow(current.why_not_our_turn)
        self._wanted_move = current.move(square, self._random_bytes)

    def _require_turn(self, turn: int | None) -> None:
        game = self.match.current.game
        if game is None or game.over:
            raise NotNow("the game is over" if game else "the game has not begun")
        if turn not in (None, game.turn):
            raise NotNow(f"that was meant for turn {turn}, and this is turn {game.turn}")

    # The link.

    def to_resend(self, now: float) -> list[m.Message]:
        """What opens a resumed connection."""
        current = self.match.current
        sync = m.Sync(current.number, current.log, paused=self.pause.wanted_on_resume(now) or None)
        return [sync, *self.match.to_resend()]

    def take_sync(self, sync: m.Sync) -> None:
        self.match.check_sync(sync)
        if sync.paused:
            self.pause.begin()

    def connect(self, connection: Connection, now: float) -> None:
        self.connection = connection
        self._answer_awaited_since = now if self.match.current.awaits_answer else None
        self._said_on_connection.clear()
        if self.match.settled:
            self._output(out.Settled())
        self._follow_pause(now)

    def disconnect(self, now: float) -> None:
        if self.connection is not None:
            self.connection = None
            self.pause.lose_link(now)
            self.clocks.run(False, now)
            if self._announced_pause != NO_PAUSE:
                self._announced_pause = None  # every answer is void, so the next link must say it again

    def answer_overdue(self, now: float) -> bool:
        since = self._answer_awaited_since
        return self.connection is not None and since is not None and now - since >= SILENCE_S

    @property
    def has_unsent_business(self) -> bool:
        """Whether a player who is leaving should wait a moment for the last exchange."""
        current = self.match.current
        ending = (current.has_result or current.we_concede) and not current.they_are_done
        return current.awaits_answer or ending

    def receive(self, message: m.GameMessage, now: float) -> bool:
        """Whether the message advanced the match."""
        current, was_firm = self.match.current, self.match.firm
        persist = self.match.note_received(message)
        if persist:
            self._output(persist)
            match message:
                case m.Commit() if not was_firm:
                    if self.role == GUEST:
                        self._send(current.commit)
                    self._announce_lobby()
                case m.Commit() if message.game > current.number:
                    self._output(events.RematchOffered(1 - self.role))
                case m.Done() if self.match.settled:
                    self._output(out.Settled())
                case _:
                    self._follow_log(now)
        if persist or isinstance(message, m.Concede):
            self.advance(now)
        return persist is not None

    def advance(self, now: float) -> None:
        if self.connection is None:
            return
        if self._wants_pause:
            self.pause.ask(now)
        if self._wants_to_go_on:
            self.pause.confirm()
        self._wants_pause = self._wants_to_go_on = False
        self._follow_pause(now)
        current = self.match.current
        if current.game is not None:
            while message := current.due() or self._our_move(now):
                self._write(message, now)
            self.clocks.note_time_used(now)
            for message in current.to_say_once():
                self._send_once(message)
        if self._wants_rematch and current.they_are_done:
            self._wants_rematch = False
            self._said_on_connection.clear()
            self._output(self.match.begin_next_game(self._random_bytes(SECRET_BYTES)))
            current = self.match.current
            self._send(current.commit)
        # To ask for a rematch is to be ready for it.
        willing = self._wants_to_start or current.number > 1
        if willing and current.their_commitment is not None and not current.we_are_ready:
            self._write(current.ready, now)

    def _our_move(self, now: float) -> m.GameMessage | None:
        if self.pause.on:
            return None
        if self._wanted_move is None and self.clocks.our_time_left(now) == 0:
            return self.match.current.move(None, self._random_bytes)
        return self._wanted_move

    def _write(self, message: m.GameMessage, now: float) -> None:
        self._output(self.match.note_sent(message))
        self._follow_log(now)

    def _send(self, message: m.Message) -> None:
        assert self.connection is not None
        self.connection.send(message)

    def _send_once(self, message: m.GameMessage) -> None:
        if message not in self._said_on_connection:
            self._said_on_connection.add(message)
            self._send(message)

    # What follows from a change.

    def _follow_log(self, now: float, *, resumed: bool = False) -> None:
        current = self.match.current
        for each in current.outbox:
            if isinstance(each, m.Message):
                self._send(each)
            else:
                self._output(each)
        current.outbox.clear()
        if current.game is None:
            if current.number == 1:
                self._announce_lobby()
            return
        if self._announced_game != current.number:
            self._announced_game, self._announced_turn, self._announced_pause = current.number, 0, NO_PAUSE
            self._output(out.Began(current.game, current.number, self.match.base.wins, resumed))
        self._follow_turn(current.game.turn, now)
        if current.has_result and self._announced_result != current.number:
            self._announced_result = current.number
            self._output(out.Finished(current.game, current.proof, self.match.wins))
        self._follow_pause(now)

    def _follow_turn(self, turn: int, now: float) -> None:
        current, since = self.match.current, self._answer_awaited_since
        since = now if since is None else since
        if turn != self._announced_turn and self.clocks.begin_turn(now, head_start_s=now - since):
            self._announced_turn = turn
        self.clocks.drop_finished()
        if not current.holds_turn(self.role):
            self._wanted_move = None
        self._answer_awaited_since = since if current.awaits_answer else None

    def _follow_pause(self, now: float) -> None:
        if self.connection is None:
            return
        if self.pause.possible and self.match.current.under_way:
            state = self.pause.state(now)
            if state != self._announced_pause:
                self._announced_pause = state
                self._output(state)
        self.clocks.run(not self.pause.on, now)

    def _announce_lobby(self) -> None:
        base, current = self.match.base, self.match.current
        ours, theirs = current.we_are_ready or current.number > 1, current.they_are_ready
        ready = (ours, theirs) if self.role == HOST else (theirs, ours)
        self._output(events.Lobby(base.names, self.role, base.terms, ready))
