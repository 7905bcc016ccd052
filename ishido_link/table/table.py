"""What a front end knows of any table."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable

import trio

from .commands import Command
from .events import Event

Emit = Callable[[Event], None]


class Table(ABC):
    def __init__(self) -> None:
        self._sender, self._commands = trio.open_memory_channel[Command](math.inf)

    def send(self, command: Command) -> None:
        """Queue a command. It never blocks or raises: a refusal comes back as a `Refused` event."""
        self._sender.send_nowait(command)

    @abstractmethod
    async def run(self, emit: Emit) -> None:
        """Play until the table closes or is sent `Leave`.

        A fatal fault is raised as a bare `IshidoError`, never in an exception group. Cancelling is
        safe at any time: whatever can be continued later is already on disk.
        """
