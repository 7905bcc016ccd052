"""Chat, kept to its rate in both directions."""

from collections import deque

from ishido_link.engine.text import parse_chat
from ishido_link.protocol.errors import NotNow
from ishido_link.protocol.limits import CHAT_BACKLOG, CHAT_PER_S
from ishido_link.protocol.wire.heartbeat import Allowance


class ChatQueue:
    def __init__(self) -> None:
        self.waiting: deque[str] = deque()
        # Generous, because the network can bunch lines that were sent well apart.
        self.incoming = Allowance(CHAT_BACKLOG, CHAT_PER_S)
        self._sent_at: deque[float] = deque(maxlen=CHAT_PER_S)

    def add(self, text: str) -> None:
        if len(self.waiting) >= CHAT_BACKLOG:
            raise NotNow(f"too much chat at once; the limit is {CHAT_PER_S} lines a second")
        self.waiting.append(parse_chat(text))

    def take_due(self, now: float) -> list[str]:
        lines = []
        while self.waiting and (len(self._sent_at) < CHAT_PER_S or now - self._sent_at[0] >= 1):
            self._sent_at.append(now)
            lines.append(self.waiting.popleft())
        return lines
