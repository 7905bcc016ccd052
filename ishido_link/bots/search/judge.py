"""What positions and moves are worth to the player who has just moved.

In solitaire the unit is a four-way still to come. Between two players, 1 is a sure win and -1 a sure loss.
"""

from __future__ import annotations

import math
from dataclasses import dataclass

import numpy as np

from ishido_link.engine import Level
from ishido_link.engine.chain import POUCH_SIZE

from .duel_network import DuelNetwork
from .layers import shipped_weights
from .positions import Moves, Positions
from .solitaire_network import SolitaireNetwork
from .stone_sets import Array

# Other points only count late, when the multiplier is high, and so little that a value stays a forecast.
_LATE_POINTS = np.array([0, 0.01, 0.02, 0.04, 0.08])
_EMPTYING = 0.03


@dataclass(frozen=True)
class Judge:
    network: SolitaireNetwork | DuelNetwork

    @classmethod
    def of(cls, level: Level, players: int) -> Judge:
        if players == 2:
            return cls(DuelNetwork(shipped_weights("duel")))
        return cls(SolitaireNetwork(shipped_weights(level)))

    def likely_moves(self, positions: Positions, stones: Array, parents: Array, breadth: float) -> Moves:
        """About `breadth` moves for each draw: its best by the network's hunches, and the closest seconds."""
        moves, most = positions.moves(stones, parents), math.ceil(breadth * len(stones))
        if len(moves) <= most:
            return moves
        hunches = self.network.hunches(positions, stones, parents, moves)
        order = np.lexsort((moves.ranks(hunches), moves.shortfalls(hunches)))
        return moves[np.sort(order[:most])]

    def moves(self, moves: Moves) -> Array:
        return rewards(moves) + self.positions(moves.after)

    def positions(self, positions: Positions) -> Array:
        values, size = np.empty(len(positions)), self.network.BATCH
        for start in range(0, len(positions), size):
            batch = positions[start : start + size]
            prospects, blocking = self.network.appraise(batch)
            values[start : start + size] = blend(batch, blocking, prospects)
        return values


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
