"""The waiting host's memory under crowds of strangers, and how long a real guest then needs."""

import contextlib
import resource
import time

from tests.cli.link_games import crowd, join, open_table
from tests.processes import Program

from .report import show
from .usage import resident_mb

CROWD = 500
WAVES = 20


def _joining_s(port: int) -> float:
    began = time.perf_counter()
    with contextlib.closing(join(Program, port, "--bot", "idle")) as guest:
        guest.expect("start")
        return time.perf_counter() - began


def main() -> None:
    resource.setrlimit(resource.RLIMIT_NOFILE, (4 * CROWD, resource.getrlimit(resource.RLIMIT_NOFILE)[1]))
    host, port = open_table(Program, "--bot", "idle")
    with contextlib.closing(host):
        show("joining an empty table", f"{_joining_s(port):.2f} s")
    host, port = open_table(Program, "--bot", "idle")
    with contextlib.closing(host):
        memory_mb = [resident_mb(host.process.pid)]
        for _ in range(WAVES):
            with contextlib.ExitStack() as strangers:
                crowd(strangers, port, CROWD)
                time.sleep(0.5)
                memory_mb.append(resident_mb(host.process.pid))
        with contextlib.ExitStack() as strangers:
            crowd(strangers, port, CROWD)
            show(f"joining behind {CROWD} from the same address", f"{_joining_s(port):.2f} s")
    show("memory before any stranger", f"{memory_mb[0]:.1f} MB")
    figures = f"{memory_mb[1]:.1f} MB, {memory_mb[-1]:.1f} MB"
    show(
        f"after {CROWD} and after {CROWD * WAVES:,}",
        figures,
        "within 10%",
        memory_mb[-1] <= 1.1 * memory_mb[1],
    )
