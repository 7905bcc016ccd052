"""Through the real relay server, between two symmetric NATs. It needs root and network namespaces.

Each peer is 80 ms of round trip from the relay, so they are 160 ms from each other.
"""

import statistics
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from pathlib import Path

from tests.namespaces.games import BOT, ByHand, invitations, open_table
from tests.namespaces.lab import Lab, Program
from tests.namespaces.two_homes import TwoHomes

from .report import show

ONE_WAY_S = 0.040
CUTS_S = (1, 3, 7, 12, 29)
# Retries come at fixed moments, so each cut is repeated a little longer to meet them at another phase.
PHASES_S = (0.0, 0.5, 1.0)
# As when the menu's Join page is open, the program has been loaded before the invitation comes.
_JOIN = """
import sys, ishido_link.cli.commands.join, ishido_link.cli.main as cli
print('{"event": "loaded"}', flush=True)
cli.main(["join", sys.argv[1], "--json"])
"""

Fault = Callable[[TwoHomes, ByHand, float], None]


@contextmanager
def _open_table() -> Iterator[tuple[TwoHomes, Program, dict[str, str]]]:
    with (
        tempfile.TemporaryDirectory() as folder,
        closing(Lab(Path(folder))) as lab,
        closing(TwoHomes(lab, ONE_WAY_S)) as homes,
    ):
        host, reachable = open_table(homes.host.computer, "--online", *BOT)
        yield homes, host, invitations(reachable)


def _seconds_to_the_terms(*, relayed: bool) -> tuple[float, float]:
    """Until the guest has accepted them: from pasting into a running program, and from starting it."""
    with _open_table() as (homes, _, texts):
        home, text = (homes.guest, texts["Anywhere"]) if relayed else (homes.host, texts["LAN (eth0)"])
        started = time.monotonic()
        guest = home.computer.python("-c", _JOIN, text)
        guest.expect("loaded")
        pasted = time.monotonic()
        guest.expect("route" if relayed else "start")
        return time.monotonic() - pasted, time.monotonic() - started


def _cut(seconds: float) -> Fault:
    def fault(homes: TwoHomes, guest: ByHand, phase_s: float) -> None:
        for home in (homes.host, homes.guest):
            home.cut()
        guest.place()
        time.sleep(seconds + phase_s)
        for home in (homes.host, homes.guest):
            home.mend()

    return fault


def _after(change: Callable[[TwoHomes], object]) -> Fault:
    def fault(homes: TwoHomes, guest: ByHand, phase_s: float) -> None:
        time.sleep(phase_s)
        change(homes)
        guest.place()

    return fault


def _recoveries(fault: Fault) -> list[float]:
    """From the end of the fault until the guest has the host's reply, and its own next turn."""
    with _open_table() as (homes, _, texts):
        guest, delays = ByHand(homes.guest.computer.ishido("join", texts["Anywhere"])), []
        for phase_s in PHASES_S:
            time.sleep(2)
            fault(homes, guest, phase_s)
            began = time.monotonic()
            guest.await_turn()
            delays.append(time.monotonic() - began)
        return delays


def _most_connections(*, seated: bool, relay_runs: bool) -> int:
    """By either peer, in its second minute of waiting or redialling."""
    with _open_table() as (homes, host, texts):
        if seated:
            ByHand(homes.guest.computer.ishido("join", texts["Anywhere"]))
        if not relay_runs:
            homes.relay.close()
        elif seated:
            host.kill()
        time.sleep(61)
        homes.count_connections()
        time.sleep(60)
        return max(homes.connections())


def main() -> None:
    relayed, direct = ([_seconds_to_the_terms(relayed=each) for _ in range(3)] for each in (True, False))
    for index, label in enumerate(("from pasting to the terms", "from starting `join` to the terms")):
        ours, baseline = (statistics.median(each[index] for each in times) for times in (relayed, direct))
        show(label, f"{ours:.2f} s, against {baseline:.2f} s on one computer", "1.5 s", ours <= 1.5)
    faults = {"no fault": _after(lambda homes: None)} | {f"a cut of {each} s": _cut(each) for each in CUTS_S}
    faults |= {
        "the host's outside address changes": _after(lambda homes: homes.host.change_outside_address()),
        "the host's own address changes": _after(lambda homes: homes.host.change_own_address()),
        "the guest's outside address changes": _after(lambda homes: homes.guest.change_outside_address()),
        "the relay restarts": _after(lambda homes: (homes.relay.close(), homes.relay.start())),
    }
    waits = {
        "a waiting host": (False, True),
        "a waiting host, the relay down": (False, False),
        "a redialling guest, the host away": (True, True),
        "both redialling, the relay down": (True, False),
    }
    # Nearly all of this is waiting, so several networks run at once.
    with ThreadPoolExecutor(6) as pool:
        counts = {
            name: pool.submit(_most_connections, seated=seated, relay_runs=runs)
            for name, (seated, runs) in waits.items()
        }
        for name, delays in zip(faults, pool.map(_recoveries, faults.values()), strict=True):
            figure = f"median {statistics.median(delays):.1f} s, worst {max(delays):.1f} s"
            show(name, figure, "6 s", max(delays) <= 6 if "cut" in name else None)
        for name, count in counts.items():
            show(name, f"{count.result()} connections a minute", "20", count.result() <= 20)
