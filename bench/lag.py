"""What each player sees with 300 ms of round trip, against none."""

import contextlib
import statistics

from .report import show
from .screen_pair import ScreenPair, TwoBoardPair

MOVES = 15
ONE_WAY_S = 0.150

# For each kind of game: what is seen, and after how many one-way trips it should be.
EXPECTED = {
    ScreenPair: (
        ("own_stone", "your own stone", 0),
        ("their_stone", "the opponent sees it", 1),
        ("their_turn", "and their next stone", 1),
    ),
    TwoBoardPair: (
        ("earlier", "two boards: the earlier chooser's next stone", 1),
        ("later", "two boards: the later chooser's next stone", 2),
    ),
}


def _medians_ms(kind: type[ScreenPair], one_way_s: float) -> dict[str, float]:
    with contextlib.closing(kind("lag", one_way_s=one_way_s)) as pair:
        moves = [vars(pair.move()) for _ in range(MOVES)]
    return {name: 1000 * statistics.median(move[name] for move in moves) for name in moves[0]}


def main() -> None:
    for kind, sights in EXPECTED.items():
        near, far = _medians_ms(kind, 0.0), _medians_ms(kind, ONE_WAY_S)
        for name, label, trips in sights:
            took = round((far[name] - near[name]) / 1000 / ONE_WAY_S)
            figure = f"{far[name]:.0f} ms, against {near[name]:.0f} ms"
            show(label, figure, f"{trips} one-way trips", took == trips)
