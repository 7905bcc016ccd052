"""The baseline: trio as a guest of prompt_toolkit, relaying a key and repainting a coloured 12x8 grid.

Run with no argument it listens and shows its port; with a port it connects.
"""

import asyncio
import sys

import trio
from prompt_toolkit import Application
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.layout import FormattedTextControl, Layout, Window

COLOURS = ("#d04040", "#e09030", "#d0d040", "#40b060", "#4080e0", "#a060d0")
cells = [0] * 96
presses = 0
status = ""
keys_out, keys_in = trio.open_memory_channel[bytes](100)
bindings = KeyBindings()


def grid() -> list[tuple[str, str]]:
    fragments = [("", status + "\n")]
    for line in range(16):
        row = cells[line // 2 * 12 :][:12]
        fragments += [(f"bg:{COLOURS[(cell + at) % 6]} #000000", f" {cell}  ") for at, cell in enumerate(row)]
        fragments.append(("", "\n"))
    return fragments


def change() -> None:
    global presses
    cells[presses % 96] = (cells[presses % 96] + 1) % 10
    presses += 1
    application.invalidate()


@bindings.add("enter")
def press(event: KeyPressEvent) -> None:
    keys_out.send_nowait(b"k")
    change()


application: Application[None] = Application(
    Layout(Window(FormattedTextControl(grid))),
    key_bindings=bindings,
    full_screen=True,
    max_render_postpone_time=None,
)


def say(text: str) -> None:
    global status
    status = text
    application.invalidate()


async def relay() -> None:
    if sys.argv[1:]:
        stream = await trio.open_tcp_stream("127.0.0.1", int(sys.argv[1]))
    else:
        [listener] = await trio.open_tcp_listeners(0, host="127.0.0.1")
        say(f"127.0.0.1:{listener.socket.getsockname()[1]} ")
        stream = await listener.accept()
    say("linked")

    async def send() -> None:
        async for key in keys_in:
            await stream.send_all(key)

    async with trio.open_nursery() as nursery:
        nursery.start_soon(send)
        async for _ in stream:
            change()


async def main() -> None:
    loop = asyncio.get_running_loop()
    trio.lowlevel.start_guest_run(
        relay,
        run_sync_soon_threadsafe=loop.call_soon_threadsafe,
        run_sync_soon_not_threadsafe=loop.call_soon,
        done_callback=lambda outcome: application.exit(),
        host_uses_signal_set_wakeup_fd=True,
    )
    await application.run_async()


if __name__ == "__main__":
    asyncio.run(main())
