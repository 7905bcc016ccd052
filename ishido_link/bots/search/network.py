"""The learned part: a small network from a position's features to its value."""

from __future__ import annotations

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from .features import Features
from .stone_sets import Array

Weights = dict[str, Array]

WEIGHTS_FOLDER = Path(__file__).parent / "weights"
POOL_SCALE = 0.1  # keeps a sum over a whole frontier near 1


class Layers(NamedTuple):
    """Each layer's output, kept because training needs them."""

    alone: Array  # what each spot is, taken by itself
    beside: Array  # that, summed over the spots on its sides
    diagonal: Array  # and over those on its diagonals
    in_context: Array  # what each spot is worth, given those around it
    board: Array  # that, summed over the board, and the position's totals
    hidden: Array
    output: Array


@cache
def shipped_weights(players: int) -> Weights:
    with np.load(WEIGHTS_FOLDER / ("solitaire.npz" if players == 1 else "duel.npz")) as stored:
        return dict(stored)


def forward(weights: Weights, features: Features) -> Layers:
    """Sums treat all directions alike, so a mirrored board has the same value."""
    alone = _rectified(features.facts @ weights["alone"])
    beside, diagonal = summed(alone, features.spots[:4]), summed(alone, features.spots[4:])
    in_context = alone @ weights["itself"]
    in_context += beside @ weights["beside"]
    in_context += diagonal @ weights["diagonal"]
    pooled = np.add.reduceat(_rectified(in_context), features.starts)
    board = np.hstack([pooled * POOL_SCALE, features.totals])
    hidden = _rectified(board @ weights["hidden"] + weights["hidden_bias"])
    output = hidden @ weights["output"] + weights["output_bias"]
    return Layers(alone, beside, diagonal, in_context, board, hidden, output)


def summed(rows: Array, spots: Array) -> Array:
    """For each spot, the sum of the rows of the spots named for it."""
    rows = np.vstack([rows, np.zeros_like(rows[0])])
    total = rows.take(spots[0], axis=0)
    for others in spots[1:]:
        total += rows.take(others, axis=0)
    return total


def _rectified(values: Array) -> Array:
    # NumPy compares two arrays several times faster than an array and a number.
    return np.maximum(values, np.zeros_like(values), out=values)
