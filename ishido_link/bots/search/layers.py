"""What the two networks share: their stored weights, and two steps of arithmetic."""

from functools import cache
from pathlib import Path

import numpy as np

from .stone_sets import Array

Weights = dict[str, Array]

WEIGHTS_FOLDER = Path(__file__).parent / "weights"


@cache
def shipped_weights(name: str) -> Weights:
    with np.load(WEIGHTS_FOLDER / f"{name}.npz") as stored:
        return dict(stored)


def summed(rows: Array, spots: Array) -> Array:
    """For each spot, the sum of the rows of the spots named for it. The rows must end with a blank."""
    total = rows.take(spots[0], axis=0)
    for others in spots[1:]:
        total += rows.take(others, axis=0)
    return total


def with_blank(rows: Array) -> Array:
    """A row of zeros past the last spot stands for every cell that is not a spot."""
    return np.vstack([rows, np.zeros_like(rows[0])])


def rectified(values: Array) -> Array:
    # NumPy compares two arrays several times faster than an array and a number.
    return np.maximum(values, np.zeros_like(values), out=values)
