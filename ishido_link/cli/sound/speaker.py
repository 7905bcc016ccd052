"""Plays sound through a process of its own.

So the sound system's complaints never reach the screen, making samples never holds up a move, and a
driver that hangs or crashes takes no game with it.
"""

import contextlib
import importlib.util
import os
import subprocess
import sys
from collections.abc import AsyncIterator

import trio

from . import STALLED
from .notes import Effect

_START_DELAY_S = 0.2  # the screen that wants sound is drawn first
_START_LIMIT_S = 15
_STALL_LIMIT = 3  # after this many, the bell takes over for good
_REPEAT_WITHIN_S = 5  # an effect this recent was lost in the stall


class NoSound(Exception):
    """Its text says why."""


@contextlib.asynccontextmanager
async def _player() -> AsyncIterator[tuple[trio.Process, str]]:
    """The process once it is ready, and the name of the sound system."""
    if os.environ.get("SSH_CONNECTION") or os.environ.get("SSH_TTY"):
        raise NoSound("over ssh, music would play on the wrong computer")
    if not importlib.util.find_spec("miniaudio"):
        raise NoSound("the extra `sound`, which brings miniaudio, is not installed")
    try:
        process = await trio.lowlevel.open_process(
            [sys.executable, "-P", "-m", f"{__package__}.player"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )
    except OSError as error:
        raise NoSound(f"the sound player did not start ({error.strerror})") from None
    assert process.stdin
    assert process.stdout
    async with process.stdin, process.stdout:
        try:
            answer = b""
            with trio.move_on_after(_START_LIMIT_S):
                while b"\n" not in answer and (more := await process.stdout.receive_some()):
                    answer += more
            line = answer.decode(errors="replace").strip()
            if not line.startswith("ready "):
                raise NoSound(line or "the sound system does not answer")
            yield process, line.removeprefix("ready ")
        finally:
            process.kill()
            with trio.move_on_after(1, shield=True):
                await process.wait()


async def sound_system() -> str:
    """The name of the one that would be used. Raises `NoSound`."""
    async with _player() as (_, name):
        return name


class Speaker:
    """No call waits. The player is started when it is first wanted."""

    def __init__(self) -> None:
        self.works = False
        self.fault = ""  # why it does not, once that is known
        self._wanted = trio.Event()
        self._changed = trio.Event()
        self._choices = {"volume": "0", "music": "off"}
        self._effects: list[Effect] = []
        self._latest_effect: tuple[Effect, float] | None = None  # with its time

    def wake(self) -> None:
        self._wanted.set()

    def choose(self, music: str, volume: int) -> None:
        self._choices = {"volume": str(volume), "music": music}
        self._changed.set()
        if music != "off":
            self.wake()

    def play(self, effect: Effect) -> None:
        """An effect that cannot be played at once is dropped."""
        self.wake()
        if self.works and effect not in self._effects:
            self._effects.append(effect)
            self._latest_effect = (effect, trio.current_time())
            self._changed.set()

    async def run(self) -> None:
        """Returns if there can be no sound."""
        await self._wanted.wait()
        await trio.sleep(_START_DELAY_S)
        try:
            for _ in range(_STALL_LIMIT):
                if await self._run_player() != STALLED:
                    break
                self._repeat_lost_effect()
            self.fault = "the sound device stopped working"
        except NoSound as error:
            self.fault = str(error)

    async def _run_player(self) -> int:
        """Returns its exit status."""
        async with _player() as (process, _):
            self.works = True
            async with trio.open_nursery() as nursery:
                nursery.start_soon(self._send_orders, process)
                status = await process.wait()
                nursery.cancel_scope.cancel()
            self.works = False
        return status

    def _repeat_lost_effect(self) -> None:
        """Has the next player begin with it, and with the music."""
        if self._latest_effect:
            effect, played_at = self._latest_effect
            if trio.current_time() - played_at < _REPEAT_WITHIN_S:
                self._effects = [effect]
        self._changed.set()

    async def _send_orders(self, process: trio.Process) -> None:
        assert process.stdin
        sent: dict[str, str] = {}
        while True:
            await self._changed.wait()
            self._changed = trio.Event()
            orders = [f"{key} {value}\n" for key, value in self._choices.items() if sent.get(key) != value]
            orders += [f"effect {effect}\n" for effect in self._effects]
            sent, self._effects = self._choices, []
            with contextlib.suppress(trio.BrokenResourceError):  # its end is noticed above
                await process.stdin.send_all("".join(orders).encode())
