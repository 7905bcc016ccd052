"""A match's chat as its journal keeps it: the latest lines, and ours that wait to be sent."""

from collections import deque
from typing import Any

from ishido_link import events
from ishido_link.engine.text import CHAT_LIMIT

from .limits import CHAT_BACKLOG, CHAT_KEPT, GUEST, HOST
from .outputs import Persist
from .wire.codec import pack
from .wire.fields import text, whole

_read_line = text(1, CHAT_LIMIT)


class ChatLog:
    def __init__(self, role: int) -> None:
        self.lines: deque[events.Chat] = deque(maxlen=CHAT_KEPT)
        self.waiting: deque[str] = deque()
        self.entry_count = 0  # in the journal, which also holds lines that we no longer keep
        self._role = role

    def note_waiting(self, line: str) -> Persist:
        self.waiting.append(line)
        self.entry_count += 1
        return _waiting_entry(line)

    def note_said(self, said: events.Chat) -> Persist:
        """A line of our own is the oldest that waited."""
        if said.player == self._role and self.waiting:
            self.waiting.popleft()
        self.lines.append(said)
        self.entry_count += 1
        return _said_entry(said)

    def write_afresh(self) -> list[Persist]:
        """The entries for a journal that begins again."""
        self.entry_count = len(self.lines) + len(self.waiting)
        return [*map(_said_entry, self.lines), *map(_waiting_entry, self.waiting)]

    def replay(self, fact: dict[str, Any]) -> None:
        line = _read_line(fact["chat"])
        if "said_by" in fact:
            self.note_said(events.Chat(whole(HOST, GUEST)(fact["said_by"]), line))
        elif line and len(self.waiting) < CHAT_BACKLOG:
            self.note_waiting(line)
        else:
            raise ValueError("a line of chat that cannot have waited")


def _waiting_entry(line: str) -> Persist:
    return Persist(pack({"chat": line}))


def _said_entry(said: events.Chat) -> Persist:
    return Persist(pack({"chat": said.text, "said_by": said.player}))
