"""Reads the terminal's input as it comes, on each system."""

import codecs
import os
import sys
from collections.abc import Callable

import trio

from .decoder import Decoder
from .inputs import Input

if sys.platform == "win32":
    import ctypes
    import msvcrt
    from ctypes import wintypes

    from prompt_toolkit.win32_types import INPUT_RECORD

    _KEY_EVENT, _ALT_KEY = 1, 0x12

    class _Source:
        """The console sends the same sequences as other terminals, as key events of one UTF-16 unit each."""

        encoding = "utf-8"

        def __init__(self) -> None:
            self._handle = msvcrt.get_osfhandle(sys.stdin.fileno())
            self._join = unit_joiner()

        async def wait(self) -> None:
            await trio.lowlevel.WaitForSingleObject(self._handle)

        def read(self) -> bytes:
            kernel, handle = ctypes.windll.kernel32, wintypes.HANDLE(self._handle)
            records, count = (INPUT_RECORD * 1024)(), wintypes.DWORD()
            if not kernel.GetNumberOfConsoleInputEvents(handle, ctypes.byref(count)):
                raise EOFError
            if count.value:
                kernel.ReadConsoleInputW(handle, records, len(records), ctypes.byref(count))
            keys = [each.Event.KeyEvent for each in records[: count.value] if each.EventType == _KEY_EVENT]
            # A character that the layout lacks is pasted as if by Alt and digits, and comes as Alt is let go.
            typed = [key.uChar.UnicodeChar for key in keys if key.KeyDown or key.VirtualKeyCode == _ALT_KEY]
            return self._join("".join(typed).replace("\0", ""))

else:

    class _Source:
        def __init__(self) -> None:
            self.encoding = sys.stdin.encoding

        async def wait(self) -> None:
            await trio.lowlevel.wait_readable(sys.stdin)

        def read(self) -> bytes:
            if data := os.read(sys.stdin.fileno(), 65536):
                return data
            raise EOFError


def unit_joiner() -> Callable[[str], bytes]:
    """Turns UTF-16 units into UTF-8. An emoji is two units, which may come in different calls."""
    decoder = codecs.getincrementaldecoder("utf-16-le")("ignore")
    return lambda units: decoder.decode(units.encode("utf-16-le", "surrogatepass")).encode()


async def read_inputs(deliver: Callable[[Input], None]) -> None:
    """Raises `EOFError` or `OSError` when the terminal has gone."""
    source = _Source()
    decoder = Decoder(source.encoding)
    while True:
        with trio.move_on_after(decoder.patience or float("inf")) as silence:
            await source.wait()
        for each in decoder.flush() if silence.cancelled_caught else decoder.feed(source.read()):
            deliver(each)
