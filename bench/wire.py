"""Bytes on the wire for a game of all 66 stones, from the greeting to the goodbye."""

from ishido_link.engine.chain import LINK_BYTES, POUCH_SIZE
from tests.cli.link_games import assert_both_finish, join, open_table
from tests.processes import Program

from .relay import MeasuringRelay
from .report import show


def main() -> None:
    while True:  # until a game empties the pouch
        host, port = open_table(Program, "--bot", "greedy", "--level", "beginner")
        relay = MeasuringRelay(port)
        if len(assert_both_finish(host, join(Program, relay.port, "--bot", "greedy"))["moves"]) == POUCH_SIZE:
            break
    total = sum(relay.carried)
    show("its links and hashes alone", f"{POUCH_SIZE * 3 * LINK_BYTES:,} bytes")
    show(
        "both directions, the first heartbeats included", f"{total:,} bytes", "at most 20 KB", total <= 20_000
    )
