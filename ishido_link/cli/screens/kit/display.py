"""The prompt_toolkit application behind the shell: one window that shows the shell's canvas."""

import asyncio
import contextlib
import os
import signal
import sys
from collections import defaultdict
from functools import lru_cache, partial
from typing import Any

from prompt_toolkit.application import Application
from prompt_toolkit.data_structures import Point
from prompt_toolkit.filters import Condition
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.key_binding.bindings.mouse import load_mouse_bindings
from prompt_toolkit.key_binding.key_processor import KeyProcessor
from prompt_toolkit.keys import Keys
from prompt_toolkit.layout import Layout, Window
from prompt_toolkit.layout.mouse_handlers import MouseHandlers
from prompt_toolkit.layout.screen import Char, Screen, WritePosition
from prompt_toolkit.mouse_events import MouseButton, MouseEvent, MouseEventType
from prompt_toolkit.output import ColorDepth

from .bridge import run_as_guest
from .canvas import Cell
from .shell import Flow, Key, Mouse, Paste, Shell, Wheel
from .terminal import detect

_KEY_NAMES = {"c-m": "enter", "c-j": "enter", "c-i": "tab", "c-h": "backspace"}
_WHEEL = {MouseEventType.SCROLL_UP: -1, MouseEventType.SCROLL_DOWN: 1}
_ESCAPE_WAIT_S = 0.05
_LONGEST_PAINT_DELAY_S = 0.03

_char = lru_cache(maxsize=4096)(Char)


class _CanvasWindow(Window):
    def __init__(self, display: "Display") -> None:
        super().__init__()
        self._display = display
        self._shown: list[list[Cell]] = []
        self._chars: dict[int, dict[int, Char]] = {}

    def write_to_screen(
        self, screen: Screen, mouse_handlers: MouseHandlers, write_position: WritePosition, *_: Any, **__: Any
    ) -> None:
        shell, app = self._display.shell, self._display.app
        shell.size = (write_position.width, write_position.height)
        if app.is_done or not shell.has_shown_a_page:
            return
        canvas = shell.compose()
        before = app.renderer.last_rendered_screen
        # The renderer compares two screens cell by cell. A row that has not changed is left out of both.
        for y, row in enumerate(canvas.rows):
            if before is not None and self._shown:
                before.data_buffer.pop(y, None)
                if row == self._shown[y]:
                    continue
                before.data_buffer[y].update(self._chars[y])
            self._chars[y] = {x: _char(*cell) for x, cell in enumerate(row)}
            screen.data_buffer[y].update(self._chars[y])
        self._shown = canvas.rows
        screen.height = write_position.height
        screen.show_cursor = canvas.caret is not None
        screen.set_cursor_position(self, Point(*canvas.caret or (0, 0)))
        mouse_handlers.mouse_handlers = defaultdict(lambda: defaultdict(lambda: self._display.on_mouse))


class Display:
    def __init__(self) -> None:
        self.shell = Shell(detect(os.environ, sys.stdout.encoding))
        self.app: Application[None] = Application(
            Layout(_CanvasWindow(self)),
            full_screen=True,
            mouse_support=Condition(lambda: self.shell.wants_mouse),
            color_depth=ColorDepth(f"DEPTH_{self.shell.terminal.depth.value}_BIT"),
            include_default_pygments_style=False,
            max_render_postpone_time=None,
            terminal_size_polling_interval=0.5 if sys.platform == "win32" else None,
        )
        self.app.ttimeoutlen = _ESCAPE_WAIT_S
        self.app.timeoutlen = None  # type: ignore[assignment]  # documented, but not in its type
        # In place of the line editor's hundreds of bindings, of which Esc starts many.
        bindings: KeyBindings = load_mouse_bindings()
        bindings.add(Keys.Any)(self._on_key)
        self.app.key_processor = KeyProcessor(bindings)
        self.shell.repaint = self._ask_for_paint
        self.shell.sound_bell = self._ask_for_bell
        self._paint_due: asyncio.TimerHandle | None = None
        self._bell_due = False
        self._fault: BaseException | None = None

    def run(self, flow: Flow) -> None:
        """However the flow ends, the terminal is restored before this returns or raises."""
        asyncio.run(self._run(flow))
        if self._fault:
            raise self._fault

    async def _run(self, flow: Flow) -> None:
        loop = asyncio.get_running_loop()
        loop.set_exception_handler(self._on_fault)
        if sys.platform != "win32":
            for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
                loop.add_signal_handler(number, self.shell.interrupt)
        guest = asyncio.ensure_future(run_as_guest(partial(self.shell.run, flow), self._paint))

        def close(_: object) -> None:
            if self.app.is_running and not self.app.is_done:
                self.app.exit()

        try:
            await self.app.run_async(
                lambda: guest.add_done_callback(close), set_exception_handler=False, handle_sigint=False
            )
        except (EOFError, OSError):
            pass  # the terminal has gone
        finally:
            if not (guest.done() or self.shell.interrupted):
                loop.call_soon(self.shell.interrupt)
            await guest

    def _on_fault(self, loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
        """Drawing failed. prompt_toolkit's own handler would wait for Enter in a half-drawn screen."""
        error = context.get("exception")
        if error and not isinstance(error, OSError):
            self._fault = self._fault or error
        if not self.shell.interrupted:
            self.shell.interrupt()

    def _ask_for_paint(self) -> None:
        """Painting waits until trio is idle: a move is on the wire first, and its events share one paint."""
        if self._paint_due is None:
            self._paint_due = asyncio.get_running_loop().call_later(_LONGEST_PAINT_DELAY_S, self._paint)

    def _ask_for_bell(self) -> None:
        self._bell_due = True
        self._ask_for_paint()

    def _paint(self) -> None:
        if self._paint_due is None:
            return
        self._paint_due.cancel()
        self._paint_due = None
        self.app.invalidate()
        if self._bell_due:
            self._bell_due = False
            with contextlib.suppress(OSError):
                self.app.output.bell()

    # Returning NotImplemented tells prompt_toolkit not to paint yet.

    def _on_key(self, event: KeyPressEvent) -> Any:
        key = event.key_sequence[0].key
        if key in (Keys.ControlC, Keys.SIGINT):
            self.shell.interrupt()
        elif key == Keys.ControlZ:
            self.app.suspend_to_background()
        elif key == Keys.ControlL:
            self.app.renderer.clear()
            self._ask_for_paint()
        elif key == Keys.BracketedPaste:
            self.shell.feed(Paste(event.data))
        else:
            name = key.value if isinstance(key, Keys) else key
            self.shell.feed(Key(_KEY_NAMES.get(name, name)))
        return NotImplemented

    def on_mouse(self, event: MouseEvent) -> Any:
        x, y = event.position
        if event.event_type in _WHEEL:
            self.shell.feed(Wheel(_WHEEL[event.event_type]))
        elif event.event_type is MouseEventType.MOUSE_MOVE:
            self.shell.feed(Mouse(x, y, pressed=False))
        elif event.event_type is MouseEventType.MOUSE_DOWN and event.button is MouseButton.LEFT:
            self.shell.feed(Mouse(x, y, pressed=True))
        return NotImplemented
