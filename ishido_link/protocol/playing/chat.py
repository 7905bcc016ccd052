"""Chat, kept to its rate in both directions, and journalled once there is a match."""

from collections import deque
from collections.abc import Callable

from ishido_link import events
from ishido_link.engine.text import parse_chat
from ishido_link.protocol.chat_log import ChatLog
from ishido_link.protocol.errors import NotNow
from ishido_link.protocol.limits import CHAT_BACKLOG, CHAT_ENTRY_LIMIT, CHAT_PER_S
from ishido_link.protocol.match import Match
from ishido_link.protocol.outputs import Output, Persist
from ishido_link.protocol.token_bucket import TokenBucket
from ishido_link.protocol.wire import messages as m
from ishido_link.protocol.wire.connection import Connection


class Chat:
    def __init__(self, role: int, output: Callable[[Output], None]) -> None:
        self.log = ChatLog(role)
        self._role = role
        self._output = output
        self._match: Match | None = None
        # Generous, because the network can bunch lines that were sent well apart.
        self._incoming = TokenBucket(CHAT_BACKLOG, CHAT_PER_S)
        self._sent_at: deque[float] = deque(maxlen=CHAT_PER_S)
        self._announced_waiting: tuple[str, ...] = ()

    def attach(self, match: Match) -> None:
        """From now on this match keeps the chat, with any lines that wait already."""
        match.chat.waiting.extend(self.log.waiting)
        self.log, self._match = match.chat, match
        if self.log.lines:
            self._output(events.ChatRestored(tuple(self.log.lines)))

    def add(self, text: str) -> None:
        if len(self.log.waiting) >= CHAT_BACKLOG:
            raise NotNow(
                f"too much chat at once; {CHAT_BACKLOG} lines wait to be sent, "
                f"and {CHAT_PER_S} a second go while the link is up"
            )
        self._journal(self.log.note_waiting(parse_chat(text)))

    def receive(self, message: m.Chat, now: float) -> None:
        if message.text and self._incoming.spend(now):
            self._note_said(events.Chat(1 - self._role, message.text))

    def advance(self, connection: Connection | None, now: float) -> None:
        """No line is ever sent twice, so none is trusted to a connection that has gone quiet."""
        while self.log.waiting and connection and not connection.heartbeat.suspect(now) and self._is_due(now):
            line = self.log.waiting[0]
            self._sent_at.append(now)
            connection.send(m.Chat(line))
            self._note_said(events.Chat(self._role, line))
        waiting = tuple(self.log.waiting)
        if waiting != self._announced_waiting:
            self._announced_waiting = waiting
            self._output(events.ChatWaiting(waiting))

    def _is_due(self, now: float) -> bool:
        return len(self._sent_at) < CHAT_PER_S or now - self._sent_at[0] >= 1

    def _note_said(self, said: events.Chat) -> None:
        self._journal(self.log.note_said(said))
        self._output(said)

    def _journal(self, entry: Persist) -> None:
        if self._match is None:
            return
        # However long the two talk, the journal stays small.
        entries = self._match.write_afresh() if self.log.entry_count > CHAT_ENTRY_LIMIT else [entry]
        for each in entries:
            self._output(each)
