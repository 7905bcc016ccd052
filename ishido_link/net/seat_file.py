"""One seat's journal: how to reach the table again, and then the protocol's own entries."""

from __future__ import annotations

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

from ishido_link.engine import Rules, Terms
from ishido_link.engine.text import clean_text
from ishido_link.protocol.limits import GUEST, HOST
from ishido_link.protocol.match import Match, UnreadableMatch
from ishido_link.protocol.outputs import Persist
from ishido_link.store.journal import Journal, JournalDamaged, read_journal


@dataclass(frozen=True, slots=True, kw_only=True)
class Whereabouts:
    name: str
    code: str
    host: str | None  # where a guest dials or a host listens
    port: int
    terms: Terms | None = None  # only a host has them before a match
    upnp: bool = False

    @property
    def role(self) -> int:
        return GUEST if self.terms is None else HOST

    def encode(self) -> bytes:
        return json.dumps(asdict(self)).encode()

    @classmethod
    def decode(cls, entry: bytes) -> Whereabouts:
        try:
            fields = json.loads(entry)
            if terms := fields["terms"]:
                fields["terms"] = Terms(**(terms | {"rules": Rules(**terms["rules"])}))
            whereabouts = cls(**fields)
        except (ValueError, LookupError, TypeError, RecursionError):
            raise UnreadableMatch("it does not say where the table is") from None
        return whereabouts


@dataclass(frozen=True, slots=True)
class SavedSeat:
    whereabouts: Whereabouts
    match: Match | None
    entries: list[bytes]

    @classmethod
    def from_entries(cls, entries: Sequence[bytes]) -> SavedSeat:
        whereabouts = Whereabouts.decode(entries[0] if entries else b"")
        return cls(whereabouts, Match.restore(entries[1:]) if entries[1:] else None, list(entries[1:]))

    @classmethod
    def read(cls, path: Path) -> SavedSeat:
        try:
            return cls.from_entries(read_journal(path))
        except (JournalDamaged, UnreadableMatch) as error:
            where = clean_text(str(path))
            raise JournalDamaged(f"cannot resume from {where}: {error}. The file is kept as it is") from None


class SeatFile:
    def __init__(self, journal: Journal, whereabouts: Whereabouts, entries: Sequence[bytes] = ()) -> None:
        self.journal = journal
        self._entries = list(entries)
        self.move_to(whereabouts)

    def move_to(self, whereabouts: Whereabouts) -> None:
        self.whereabouts = whereabouts
        self.journal.rewrite([whereabouts.encode(), *self._entries])

    def persist(self, writes: Sequence[Persist]) -> None:
        """Make all of them durable with one write."""
        for write in writes:
            if write.replaces_all:
                self._entries.clear()
            self._entries.append(write.entry)
        if any(write.replaces_all for write in writes):
            self.move_to(self.whereabouts)
        elif writes:
            self.journal.append(write.entry for write in writes)
