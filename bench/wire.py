"""Bytes on the wire for a game of all 66 stones, from the greeting to the goodbye."""

from ishido_link.engine.chain import LINK_BYTES, POUCH_SIZE
from tests.cli.link_games import join, open_table
from tests.processes import Program

from .proxy import MeasuringProxy
from .report import show

# For each number of boards: the 32-byte values that a stone needs, and the target in KB.
KINDS = {1: ("links and hashes", 3, 20), 2: ("seals, salts, links, hashes", 8, 45)}


def _whole_game_bytes(boards: int) -> int:
    while True:  # until a game empties the pouch
        host, port = open_table(Program, "--bot", "greedy", "--level", "beginner", "--boards", boards)
        proxy = MeasuringProxy(port)
        guest = join(Program, proxy.port, "--bot", "greedy")
        assert (host.finish(), guest.finish()) == (0, 0)
        if len(host.seen("place")) == boards * POUCH_SIZE:
            return sum(proxy.carried)


def main() -> None:
    for boards, (values, per_stone, target_kb) in KINDS.items():
        total = _whole_game_bytes(boards)
        show(f"--boards {boards}: its {values}", f"{POUCH_SIZE * per_stone * LINK_BYTES:,} bytes")
        label, target = "both directions, the first heartbeats included", f"at most {target_kb} KB"
        show(label, f"{total:,} bytes", target, total <= 1000 * target_kb)
