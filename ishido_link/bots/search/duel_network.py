"""The network for a shared board: from a position's features to who will win."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from ishido_link.engine.board import EMPTY

from .features import Features
from .frontier import AROUND, CELL_OF
from .layers import Weights, rectified, summed, with_blank
from .positions import Moves, Positions
from .stone_sets import Array

POOL_SCALE = 0.1  # keeps a sum over a whole frontier near 1


class Layers(NamedTuple):
    """Each layer's output, kept because training needs them."""

    alone: Array  # what each spot is, taken by itself
    beside: Array  # that, summed over the spots on its sides
    diagonal: Array  # and over those on its diagonals
    in_context: Array  # what each spot is worth, given those around it
    board: Array  # that, summed over the board, and the position's totals
    hidden: Array
    output: Array  # from -1 for a sure loss to 1 for a sure win


class DuelNetwork:
    BATCH = 192  # positions: few enough to stay in the processor's cache, and to hold up no other thread

    def __init__(self, weights: Weights) -> None:
        self._weights = weights

    def appraise(self, positions: Positions) -> tuple[Array, Array]:
        """Each position's prospects if the next stone fits, and the chance that it does not."""
        features = Features.of(positions)
        return forward(self._weights, features).output, features.blocking

    def hunches(self, positions: Positions, stones: Array, parents: Array, moves: Moves) -> Array:
        """This network learns no hunches: a square looks the better, the more stones lie round it."""
        around = CELL_OF[moves.squares] + AROUND
        return (positions.boards[parents[moves.draws], around] != EMPTY).sum(axis=0)


def forward(weights: Weights, features: Features) -> Layers:
    """Sums treat all directions alike, so a mirrored board has the same value."""
    alone = rectified(features.facts @ weights["alone"])
    rows = with_blank(alone)
    beside, diagonal = summed(rows, features.spots[:4]), summed(rows, features.spots[4:])
    in_context = alone @ weights["itself"]
    in_context += beside @ weights["beside"]
    in_context += diagonal @ weights["diagonal"]
    pooled = np.add.reduceat(rectified(in_context), features.starts)
    board = np.hstack([pooled * POOL_SCALE, features.totals])
    hidden = rectified(board @ weights["hidden"] + weights["hidden_bias"])
    output = np.tanh(hidden @ weights["output"] + weights["output_bias"])
    return Layers(alone, beside, diagonal, in_context, board, hidden, output)
