"""Joins the shell to the real terminal: takes it over, reads it, paints it and gives it back."""

import base64
import contextlib
import os
import signal
import sys
from collections.abc import AsyncIterator, Callable, Iterator
from types import FrameType

import trio
from prompt_toolkit.input import create_input
from prompt_toolkit.output import create_output

from ishido_link.cli.streams import drop_blocked_output

from .inputs import Input, Key
from .keyboard import read_inputs
from .painter import Painter
from .shell import Flow, Shell
from .terminal import detect, window_size

_LONGEST_PAINT_DELAY_S = 0.03
_POLL_S = 0.25
_ENDING = ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT", "SIGBREAK")
_SIGNALS = [each for each in signal.Signals if each.name in (*_ENDING, "SIGTSTP", "SIGCONT", "SIGWINCH")]


class _IdleWatch(trio.abc.Instrument):
    """Tells when every task is waiting."""

    def __init__(self) -> None:
        self._idle: trio.Event | None = None

    async def wait(self) -> None:
        self._idle = trio.Event()
        await self._idle.wait()

    def before_io_wait(self, timeout: float) -> None:
        if self._idle is not None and timeout > 0:
            trio.lowlevel.current_trio_token().run_sync_soon(self._idle.set)
            self._idle = None


class Display:
    def __init__(self) -> None:
        self.shell = Shell(detect(os.environ, sys.stdout.encoding))
        self.shell.repaint = lambda: self._paint_due.set()
        self.shell.sound_bell = lambda: self._send("\a")
        self.shell.copy = lambda text: self._send(
            f"\x1b]52;c;{base64.b64encode(text.encode()).decode()}\x1b\\"
        )
        self._raw_mode = create_input().raw_mode()  # made once, so it restores what the shell had at first
        self._output = create_output()
        self._painter = Painter(self._output, self.shell.terminal.depth)
        self._idle = _IdleWatch()
        self._paint_due = trio.Event()
        self._unsent = ""
        self._reports_mouse = False
        self._holding = trio.CancelScope()
        self._once_given_back: Callable[[], None] | None = None
        self._fault: BaseException | None = None

    def run(self, flow: Flow) -> None:
        """However the flow ends, the terminal is restored before this returns or raises."""
        trio.run(self._run, flow, instruments=[self._idle])
        if self._fault:
            raise self._fault

    async def _run(self, flow: Flow) -> None:
        self.shell.size = window_size()
        with trio.open_signal_receiver(*_SIGNALS) as signals:
            _get_past_blocked_output(signal.SIGTERM)
            async with trio.open_nursery() as nursery:
                nursery.start_soon(self._obey, signals)
                nursery.start_soon(self._hold_terminal)
                try:
                    await self.shell.run(flow)
                except BaseException as error:
                    self._fault = self._fault or error
                nursery.cancel_scope.cancel()

    async def _obey(self, signals: AsyncIterator[int]) -> None:
        async for number in signals:
            match signal.Signals(number).name:
                case "SIGWINCH":
                    self._redraw()
                case "SIGTSTP":
                    self._suspend(os.getpid())
                case "SIGCONT":  # after SIGSTOP the shell has had the terminal, so it is taken anew
                    self._holding.cancel()
                case _:
                    self.shell.interrupt()

    async def _hold_terminal(self) -> None:
        try:
            while True:
                with trio.CancelScope() as self._holding:
                    await self._use_terminal()
                if self._once_given_back:
                    self._once_given_back()
                    self._once_given_back = None
        except* (EOFError, OSError):
            pass  # the terminal has gone
        if not self.shell.interrupted:
            self.shell.interrupt()

    async def _use_terminal(self) -> None:
        while not _in_foreground():  # in the background a game goes on, and leaves the terminal alone
            await trio.sleep(_POLL_S)
        with self._taken_over():
            async with trio.open_nursery() as nursery:
                nursery.start_soon(self._keep_painting)
                if sys.platform == "win32":
                    nursery.start_soon(self._watch_size)
                await read_inputs(self._on_input)

    @contextlib.contextmanager
    def _taken_over(self) -> Iterator[None]:
        output = self._output
        with self._raw_mode:
            try:
                output.enter_alternate_screen()
                output.enable_bracketed_paste()
                output.reset_cursor_key_mode()
                output.disable_autowrap()
                output.flush()
                self._redraw()
                yield
            finally:
                self._report_mouse(False)
                output.reset_attributes()
                output.enable_autowrap()
                output.disable_bracketed_paste()
                output.quit_alternate_screen()
                output.show_cursor()
                output.flush()

    async def _keep_painting(self) -> None:
        """Painting waits until all is idle: a move is on the wire first, and its events share one paint."""
        while True:
            await self._paint_due.wait()
            with trio.move_on_after(_LONGEST_PAINT_DELAY_S):
                await self._idle.wait()
            self._paint_due = trio.Event()
            self.shell.size = window_size()
            if self.shell.has_shown_a_page:
                self._report_mouse(self.shell.wants_mouse)
                try:
                    self._painter.paint(self.shell.compose())
                except Exception as error:  # raised once a table has said goodbye
                    self._fault = error
                    self.shell.interrupt()
                    return
            self._output.write_raw(self._unsent)
            self._unsent = ""
            self._output.flush()

    async def _watch_size(self) -> None:
        while True:
            await trio.sleep(_POLL_S)
            if window_size() != self.shell.size:
                self._redraw()

    def _report_mouse(self, wanted: bool) -> None:
        if wanted != self._reports_mouse:
            self._reports_mouse = wanted
            (self._output.enable_mouse_support if wanted else self._output.disable_mouse_support)()

    def _redraw(self) -> None:
        self._painter.forget()
        self.shell.repaint()

    def _send(self, control: str) -> None:
        self._unsent += control
        self.shell.repaint()

    def _suspend(self, target: int) -> None:
        """Stop a process, or with 0 this one's whole group, once the terminal is restored."""

        def stop() -> None:
            if sys.platform != "win32":
                ours = signal.signal(signal.SIGTSTP, signal.SIG_DFL)
                os.kill(target, signal.SIGTSTP)
                signal.signal(signal.SIGTSTP, ours)

        self._once_given_back = stop
        self._holding.cancel()

    def _on_input(self, event: Input) -> None:
        match event:
            case Key("c-c"):
                self.shell.interrupt()
            case Key("c-z") if sys.platform != "win32":
                self._suspend(0)
            case Key("c-l"):
                self._redraw()
            case _:
                self.shell.feed(event)


def _get_past_blocked_output(number: int) -> None:
    """trio only queues a signal, and never comes to it while the terminal takes no output."""
    queue = signal.getsignal(number)
    assert callable(queue)

    def handle(number: int, frame: FrameType | None) -> None:
        drop_blocked_output()
        queue(number, frame)

    signal.signal(number, handle)


def _in_foreground() -> bool:
    if sys.platform != "win32":
        with contextlib.suppress(OSError):  # without job control there is no background
            return os.tcgetpgrp(sys.stdin.fileno()) == os.getpgrp()
    return True
