"""The choices that make up a rule set, and what each move is worth under them."""

from dataclasses import dataclass
from enum import StrEnum

from .pieces import Square

FORFEIT_PASSES = 4
TIMER_LIMIT_S = 600

_FOUR_WAY_BONUSES = (25, 50, 100, 200, 400, 600, 800, 1000, 5000, 10000, 25000, 50000)
_STONES_LEFT_BONUSES = {0: 1000, 1: 500, 2: 100}
_FIRST_SHUFFLE_PRICE = 25


class Level(StrEnum):
    ADVANCED = "advanced"
    INTERMEDIATE = "intermediate"
    BEGINNER = "beginner"


class Scoring(StrEnum):
    ISHIDO = "ishido"
    SHIH_DAO = "shih-dao"


@dataclass(frozen=True, slots=True)
class Rules:
    level: Level = Level.ADVANCED
    scoring: Scoring = Scoring.ISHIDO

    def __post_init__(self) -> None:
        # Plain strings are welcome; everything else compares the enums by identity.
        object.__setattr__(self, "level", Level(self.level))
        object.__setattr__(self, "scoring", Scoring(self.scoring))


def move_points(scoring: Scoring, square: Square, ways: int, four_ways: int) -> int:
    """The points for a stone with `ways` neighbours, by a player who had made `four_ways` before."""
    if scoring is Scoring.SHIH_DAO:
        return 100 + 1500 * four_ways if ways == 4 else 10 * ways * (four_ways + 1)
    return 0 if ways == 0 or square.on_border else 1 << (ways - 1 + four_ways)


def four_way_bonus(scoring: Scoring, four_ways: int) -> int:
    return sum(_FOUR_WAY_BONUSES[:four_ways]) if scoring is Scoring.ISHIDO else 0


def stones_left_bonus(scoring: Scoring, stones_left: int) -> int:
    return _STONES_LEFT_BONUSES.get(stones_left, 0) if scoring is Scoring.ISHIDO else 0


def shuffle_cost(shuffles: int) -> int:
    """What this many shuffles cost together."""
    return _FIRST_SHUFFLE_PRICE * ((1 << shuffles) - 1)
