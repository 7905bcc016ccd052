"""Whether a long match gets slower, larger, or slower to resume.

A long match and a short one are timed side by side, because a machine's speed wanders.
"""

import contextlib
import itertools
import os
import statistics
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor

from tests.cli.link_games import join, open_table
from tests.processes import Program

from .report import show
from .usage import resident_mb

FEW, MANY = 20, 200
RESUMES = 21
NOISE = 1.1


class Match:
    def __init__(self, stack: contextlib.ExitStack) -> None:
        self._env = os.environ | {"ISHIDO_LINK_HOME": stack.enter_context(tempfile.TemporaryDirectory())}
        self.host, port = open_table(Program, "--bot", "greedy", "--games", 1000, env=self._env)
        stack.callback(self.host.kill)
        self.guest = join(Program, port, "--bot", "greedy", env=self._env)
        stack.callback(self.guest.close)
        self._starts: list[float] = []

    def play(self, games: int) -> None:
        for _ in range(games):
            self.guest.expect("start")
            self._starts.append(time.perf_counter())

    def play_until(self, stop: threading.Event) -> None:
        while not stop.is_set():
            self.play(1)

    def recent_game_s(self) -> float:
        starts = self._starts[-FEW - 1 :]
        return statistics.median(later - earlier for earlier, later in itertools.pairwise(starts))

    def resume_s(self) -> float:
        began = time.perf_counter()
        with contextlib.closing(Program("resume", "--bot", "idle", env=self._env)) as guest:
            guest.expect("link", state="up")
            return time.perf_counter() - began


def _compare(label: str, unit: str, few: float, many: float) -> None:
    figures = f"{few:.1f} {unit} after {FEW}, {many:.1f} after {MANY}, {many / few:.2f}x"
    show(label, figures, "within 10%", many / few <= NOISE)


def main() -> None:
    with contextlib.ExitStack() as stack:
        long = Match(stack)
        long.play(MANY)
        stop = threading.Event()
        with ThreadPoolExecutor() as pool:
            playing = pool.submit(long.play_until, stop)
            try:
                short = Match(stack)
                short.play(FEW + 1)
            finally:
                stop.set()
            playing.result()
        both = short, long
        for match in both:
            match.guest.close()
        _compare("a game", "ms", *(1000 * match.recent_game_s() for match in both))
        _compare("the host's memory", "MB", *(resident_mb(match.host.process.pid) for match in both))
        resumes = [[match.resume_s() for match in both] for _ in range(RESUMES)]
        medians = (1000 * statistics.median(each) for each in zip(*resumes, strict=True))
        _compare("resume, start to link up", "ms", *medians)
