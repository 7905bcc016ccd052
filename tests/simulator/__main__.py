"""Run many seeds: `python -m tests.simulator COUNT [FIRST]`. A failing seed replays exactly."""

import sys
from collections import Counter

from .world import StormyWorld


def main(count, first=0):
    totals, failures = Counter(), 0
    for seed in range(first, first + count):
        world = StormyWorld(seed)
        try:
            world.play_out()
        except Exception as error:
            failures += 1
            print(f"seed {seed}: {error!r}", flush=True)
        totals += world.faults + Counter(f"games {game.reason}" for game in world.referee.endings[0].values())
    for name, total in sorted(totals.items()):
        print(f"{total:>9} {name}")
    print(f"{count - failures} of {count} seeds agreed")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
