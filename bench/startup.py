"""From starting the program to its first screen, against importing the three libraries that it must."""

import compileall
import contextlib
import os
import statistics
import tempfile
from pathlib import Path

import ishido_link

from .ptys import Pty
from .report import show

ROUNDS = 21
BASELINE = (("-c", "import trio, prompt_toolkit, msgpack; print('imported'); input()"), "imported")
STARTS = {
    "the menu": (("-m", "ishido_link"), "Host"),
    "host, to its invitation": (("-m", "ishido_link", "host", "--port", 0), "127.0.0.1:"),
    "play solitaire, to its board": (("-m", "ishido_link", "play", "solitaire"), "A   B   C"),
}


def _start_ms(arguments: tuple[object, ...], text: str) -> float:
    with tempfile.TemporaryDirectory() as home:
        os.environ["ISHIDO_LINK_HOME"] = home
        with contextlib.closing(Pty(*arguments)) as pty:
            return 1000 * (pty.when(lambda: text in pty.text) - pty.started)


def main() -> None:
    compileall.compile_dir(Path(ishido_link.__file__).parent, quiet=1)  # as pip has done for the baseline
    rounds = [[_start_ms(*start) for start in (BASELINE, *STARTS.values())] for _ in range(ROUNDS)]
    baseline, *ours = map(statistics.median, zip(*rounds, strict=True))
    show("import trio, prompt_toolkit, msgpack", f"{baseline:.0f} ms")
    for label, ms in zip(STARTS, ours, strict=True):
        show(label, f"{ms:.0f} ms, {ms / baseline:.2f}x", "at most 1.5x", ms <= 1.5 * baseline)
