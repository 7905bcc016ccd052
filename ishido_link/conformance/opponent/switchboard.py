"""What the connections to one peer share."""

from collections.abc import Callable
from typing import Any

import trio

from ishido_link.protocol.wire.codec import pack

from .transcript import Transcript

Fields = dict[Any, Any]


class Switchboard:
    def __init__(self, nursery: trio.Nursery) -> None:
        self.nursery = nursery
        self.transcript = Transcript()
        self.encode: Callable[[Fields], bytes] = pack
        self._changed = trio.Event()

    def start_case(self) -> None:
        self.transcript = Transcript()
        self.encode = pack

    def notify(self) -> None:
        self._changed.set()
        self._changed = trio.Event()

    async def until(self, condition: Callable[[], object], seconds: float) -> bool:
        """Wait for something to become true of the connections. False if the time runs out first."""
        with trio.move_on_after(max(0.0, seconds)):
            while not condition():
                await self._changed.wait()
            return True
        await trio.sleep(0.02)  # if it was the suite that fell behind, the answer is waiting to be read
        return bool(condition())
