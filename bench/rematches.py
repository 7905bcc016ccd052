"""Whether a long match gets slower, larger, or slower to resume."""

import itertools
import statistics
import threading
import time

from ishido_link.table.matches import discard_match, unfinished_matches
from tests.cli.link_games import join, open_table
from tests.processes import Program

from .report import show
from .usage import resident_mb

RESUMES = 7
NOISE = 1.1


def _match_of(games: int) -> tuple[float, float, float]:
    """The median time of a game, the host's memory after the last, and the median time of a resume."""
    host, port = open_table(Program, "--bot", "greedy", "--games", 1000)
    guest = join(Program, port, "--bot", "greedy")
    threading.Thread(target=host.finish, daemon=True).start()
    starts = []
    for _ in range(games + 1):
        guest.expect("start")
        starts.append(time.perf_counter())
    guest.close()
    memory_mb = resident_mb(host.process.pid)
    resumes = []
    for _ in range(RESUMES):
        began = time.perf_counter()
        guest = Program("resume", "--bot", "idle")
        guest.expect("link", state="up")
        resumes.append(time.perf_counter() - began)
        guest.close()
    host.kill()
    for match in unfinished_matches():
        discard_match(match.id)
    game_s = statistics.median(later - earlier for earlier, later in itertools.pairwise(starts))
    return game_s, memory_mb, statistics.median(resumes)


def main() -> None:
    short, long = _match_of(20), _match_of(200)
    for label, unit, scale, few, many in zip(
        ("a game", "the host's memory", "resume, start to link up"),
        ("ms", "MB", "ms"),
        (1000, 1, 1000),
        short,
        long,
        strict=True,
    ):
        figures = f"{few * scale:.1f} {unit} after 20, {many * scale:.1f} after 200, {many / few:.2f}x"
        show(label, figures, "within 10%", many / few <= NOISE)
