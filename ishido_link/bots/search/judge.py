"""What positions and moves are worth to the player who has just moved.

In solitaire the unit is a four-way still to come. Between two players, 1 is a sure win and -1 a sure loss.
"""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from ishido_link.engine.chain import POUCH_SIZE

from .features import Features
from .network import Weights, forward
from .positions import Moves, Positions
from .stone_sets import Array

# Small enough to stay in the processor's cache, and so that no step holds up other threads.
_BATCH = 192

# A four-way about doubles the final score. Other points only count late, when the multiplier is high.
_LATE_POINTS = np.array([0, 0.03, 0.06, 0.12, 0.24])
_EMPTYING = 0.1


@dataclass(frozen=True)
class Judge:
    weights: Weights

    def moves(self, moves: Moves) -> Array:
        return rewards(moves) + self.positions(moves.after)

    def positions(self, positions: Positions) -> Array:
        values = np.empty(len(positions))
        for start in range(0, len(positions), _BATCH):
            batch = positions[start : start + _BATCH]
            features = Features.of(batch)
            prospects = squashed(forward(self.weights, features).output, batch.players)
            values[start : start + _BATCH] = blend(batch, features.blocking, prospects)
        return values


def squashed(outputs: Array, players: int) -> Array:
    return outputs if players == 1 else np.tanh(outputs)


def rewards(moves: Moves) -> Array:
    """What the moves themselves bring. Between two players only the outcome counts."""
    if moves.after.players == 2:
        return np.zeros(len(moves.after))
    left = moves.after.stones_left
    points = _LATE_POINTS[moves.inner_ways] * (1 - left / POUCH_SIZE) ** 4
    return (moves.inner_ways == 4) + points + _EMPTYING * (left == 0)


def blend(positions: Positions, blocking: Array, prospects: Array) -> Array:
    """The value of positions that end at once with the chance `blocking`, and else are worth `prospects`."""
    outcome = np.sign(positions.scores[:, 0] - positions.scores[:, -1])
    return blocking * outcome + (1 - blocking) * prospects
