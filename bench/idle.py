"""Processor use while both screens wait, against a bare pair that waits too."""

import contextlib
import time
from collections.abc import Sequence

from .ptys import Pty, collect, settle
from .report import show
from .screen_pair import ScreenPair
from .usage import processor_s

WATCH_S = 20


def _busiest_percent(ptys: Sequence[Pty]) -> float:
    settle(ptys)
    before, began = [processor_s(pty.process.pid) for pty in ptys], time.perf_counter()
    while time.perf_counter() - began < WATCH_S:
        collect(ptys, 0.1, once=True)
    used_s = max(processor_s(pty.process.pid) - earlier for pty, earlier in zip(ptys, before, strict=True))
    return 100 * used_s / (time.perf_counter() - began)


def main() -> None:
    with contextlib.closing(Pty("-m", "bench.bare_pair")) as bare:
        bare.wait_for("127")
        show("a bare screen with no heartbeat", f"{_busiest_percent([bare]):.2f}% of a core")
    for label, flags, limit in (
        ("untimed", (), 1),
        ("with the marker moving, 30 s timer", ("--timer", 30), 3),
    ):
        with contextlib.closing(ScreenPair("idle", *flags)) as pair:
            percent = _busiest_percent(pair.ptys)
        show(label, f"{percent:.2f}% of a core", f"under {limit}%", percent < limit)
