"""From a key on one peer to the changed screen of the other, with journals on, against a bare pair."""

import contextlib
import statistics

from .ptys import Pty, collect, settle
from .report import show
from .screen_pair import ScreenPair

GAMES = 3


def _bare_press(ptys: tuple[Pty, Pty], number: int) -> float:
    mover, other = ptys[number % 2], ptys[1 - number % 2]
    settle(ptys)
    before = other.text
    pressed = mover.type("\r")
    collect(ptys, 0.05)
    return other.when(lambda: other.text != before) - pressed


def main() -> None:
    ours, bare = [], []
    with contextlib.ExitStack() as stack:
        first = stack.enter_context(contextlib.closing(Pty("-m", "bench.bare_pair")))
        port = first.wait_for(r":(\d+) ")[1]
        second = stack.enter_context(contextlib.closing(Pty("-m", "bench.bare_pair", port)))
        for pty in (first, second):
            pty.wait_for("linked")
        for game in range(GAMES):
            with contextlib.closing(ScreenPair(f"latency {game}")) as pair:
                while seen := pair.move():  # turn about with the baseline, so that both meet the same load
                    ours.append(seen.their_stone)
                    bare.append(_bare_press((first, second), len(ours)))
    ours_ms, bare_ms = statistics.median(ours) * 1000, statistics.median(bare) * 1000
    show(f"bare pair, median of {len(bare)}", f"{bare_ms:.1f} ms")
    show(
        "ishido-link", f"{ours_ms:.1f} ms, {ours_ms / bare_ms:.2f}x", "at most 1.4x", ours_ms <= 1.4 * bare_ms
    )
