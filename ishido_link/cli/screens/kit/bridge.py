"""prompt_toolkit runs only on asyncio, so trio runs as a guest on its loop and all stays on one thread."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any

import trio


class _IdleWatch(trio.abc.Instrument):
    def __init__(self, on_idle: Callable[[], None]) -> None:
        self._on_idle = on_idle

    def before_io_wait(self, timeout: float) -> None:
        if timeout > 0:
            self._on_idle()


async def run_as_guest(main: Callable[[], Awaitable[None]], on_idle: Callable[[], None]) -> None:
    """Run a trio function to its end. `on_idle` is called whenever every trio task is waiting."""
    loop = asyncio.get_running_loop()
    done: asyncio.Future[Any] = loop.create_future()
    trio.lowlevel.start_guest_run(
        main,
        run_sync_soon_threadsafe=loop.call_soon_threadsafe,
        run_sync_soon_not_threadsafe=loop.call_soon,
        done_callback=done.set_result,
        host_uses_signal_set_wakeup_fd=True,
        instruments=[_IdleWatch(on_idle)],
    )
    (await done).unwrap()
