"""What each player sees with 300 ms of round trip, against none."""

import contextlib
import statistics

from .report import show
from .screen_pair import ScreenPair

MOVES = 15
ONE_WAY_S = 0.150


def _medians_ms(one_way_s: float) -> dict[str, float]:
    with contextlib.closing(ScreenPair("lag", one_way_s=one_way_s)) as pair:
        moves = [vars(pair.move()) for _ in range(MOVES)]
    return {name: 1000 * statistics.median(move[name] for move in moves) for name in moves[0]}


def main() -> None:
    near, far = _medians_ms(0.0), _medians_ms(ONE_WAY_S)
    for name, label, trips in (
        ("own_stone", "your own stone", 0),
        ("their_stone", "the opponent sees it", 1),
        ("their_turn", "and their next stone", 1),
    ):
        took = round((far[name] - near[name]) / 1000 / ONE_WAY_S)
        show(
            label, f"{far[name]:.0f} ms, against {near[name]:.0f} ms", f"{trips} one-way trips", took == trips
        )
