"""What a review finds: a verdict on each stone, and what the verdicts add up to."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from ishido_link.bots import LADDER
from ishido_link.engine import Square

TURNING_POINTS = 3
_MOVES_TO_NAME_A_STEP = 10


class Unit(StrEnum):
    FOUR_WAYS = "four-ways"  # still to come, on a board of one's own
    CHANCE = "chance"  # of winning on a shared board, from 0 to 1


class Grade(StrEnum):
    SLIP = "slip"
    BLUNDER = "blunder"


# The least loss that earns each grade, the worst first.
_GRADES = {
    Unit.FOUR_WAYS: ((Grade.BLUNDER, 0.5), (Grade.SLIP, 0.25)),
    Unit.CHANCE: ((Grade.BLUNDER, 0.12), (Grade.SLIP, 0.05)),
}


def grade_of(loss: float, unit: Unit) -> Grade | None:
    return next((grade for grade, least in _GRADES[unit] if loss >= least), None)


@dataclass(frozen=True, slots=True)
class Verdict:
    """On one stone. Without a square it is the stone that fitted nowhere, which is all luck."""

    turn: int
    player: int
    luck: float
    prospect: float  # afterwards: the four-ways that the board should end with, or the player's chance
    square: Square | None = None
    best: Square | None = None
    loss: float = 0.0
    grade: Grade | None = None
    why: str | None = None  # the played square was worse than the best, where words can say
    ladder_losses: tuple[float, ...] = ()  # what each step loses here on average; none if nobody chose

    @property
    def swing(self) -> float:
        return max(self.loss, abs(self.luck))


@dataclass(frozen=True, slots=True)
class PlayerReview:
    name: str
    loss: float
    luck: float
    slips: int
    blunders: int
    step: str | None  # of the ladder, that played like that; None after too few moves

    @classmethod
    def of(cls, name: str, verdicts: Sequence[Verdict]) -> PlayerReview:
        grades = [verdict.grade for verdict in verdicts]
        return cls(
            name,
            math.fsum(verdict.loss for verdict in verdicts),
            math.fsum(verdict.luck for verdict in verdicts),
            grades.count(Grade.SLIP),
            grades.count(Grade.BLUNDER),
            _likest_step([verdict for verdict in verdicts if verdict.ladder_losses]),
        )


def _likest_step(choices: Sequence[Verdict]) -> str | None:
    """The step that would have lost about as much in these very positions."""
    if len(choices) < _MOVES_TO_NAME_A_STEP:
        return None
    # Greater losses scatter more, and roots even that out.
    lost = math.sqrt(sum(verdict.loss for verdict in choices))
    by_step = zip(*(verdict.ladder_losses for verdict in choices), strict=True)
    distances = [abs(math.sqrt(sum(losses)) - lost) for losses in by_step]
    return LADDER[distances.index(min(distances))]


@dataclass(frozen=True, slots=True)
class Review:
    unit: Unit
    names: tuple[str, ...]
    verdicts: tuple[Verdict, ...]  # in the order of play

    @property
    def placements(self) -> list[Verdict]:
        return [verdict for verdict in self.verdicts if verdict.square]

    @property
    def players(self) -> tuple[PlayerReview, ...]:
        return tuple(
            PlayerReview.of(name, [verdict for verdict in self.verdicts if verdict.player == player])
            for player, name in enumerate(self.names)
        )

    @property
    def turning_points(self) -> list[Verdict]:
        """The stones at which a mistake or the draw changed most, in the order of play."""
        greatest = sorted(self.verdicts, key=lambda verdict: -verdict.swing)[:TURNING_POINTS]
        return [verdict for verdict in self.verdicts if verdict in greatest]
