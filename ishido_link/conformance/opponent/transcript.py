"""What passed between the suite and the peer during one case."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import trio

from ishido_link.protocol.wire import messages as m
from ishido_link.protocol.wire.codec import to_map

_VALUE_LIMIT = 120


@dataclass(frozen=True, slots=True)
class Line:
    seconds: float  # since the case began
    connection: int
    sender: str  # "suite" or "peer"
    text: str

    @property
    def is_heartbeat(self) -> bool:
        return self.text.startswith(("ping id=", "pong id="))

    def __str__(self) -> str:
        return f"{self.seconds:6.2f}  #{self.connection} {self.sender:>5}: {self.text}"


class Transcript:
    def __init__(self) -> None:
        self.lines: list[Line] = []
        self._began_at = trio.current_time()

    def note(self, connection: int, sender: str, text: str) -> None:
        self.lines.append(Line(trio.current_time() - self._began_at, connection, sender, text))


def describe(message: m.Message | Mapping[Any, Any]) -> str:
    """One line of printable ASCII, whatever the message holds."""
    fields = dict(to_map(message) if isinstance(message, m.Message) else message)
    name = fields.pop("type", "(no type)")
    return " ".join([str(name), *(f"{key}={show(value)}" for key, value in fields.items())])


def kind_name(kind: type[m.Message]) -> str:
    return "place, pass or resign" if kind is m.Entry else kind.type_name()


def show(value: object) -> str:
    if isinstance(value, bytes):
        return f"<{value[:32].hex()}{f'... {len(value)} bytes' if len(value) > 32 else ''}>"
    text = json.dumps(value, default=repr) if isinstance(value, str | bool | tuple | None) else ascii(value)
    return text if len(text) <= _VALUE_LIMIT else f"{text[:_VALUE_LIMIT]}..."
