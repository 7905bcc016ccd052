"""The empty squares that touch a stone: all that the search needs to know of a board.

A board is a row of `CELLS` stones: the 12 x 8 squares and a ring of empty cells round them, so that every
square's neighbours lie at the same offsets.
"""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from ishido_link.engine import COLUMNS, ROWS, SQUARES, Level
from ishido_link.engine.board import EMPTY

from .stone_sets import ALL_STONES, CLASHING, SAME_COLOUR, SAME_SYMBOL, Array, in_any, in_three, run_starts

_ROW = COLUMNS + 2
CELLS = _ROW * (ROWS + 2)
CELL_OF = np.array([(square.row + 1) * _ROW + square.column + 1 for square in SQUARES])
ON_BOARD = np.isin(np.arange(CELLS), CELL_OF)
INNER = np.isin(np.arange(CELLS), [CELL_OF[square] for square in SQUARES if not square.on_border])
# The four sides, then the four diagonals.
AROUND = np.array([[-_ROW], [_ROW], [-1], [1], [-_ROW - 1], [-_ROW + 1], [_ROW - 1], [_ROW + 1]])


@dataclass(frozen=True)
class Frontier:
    """The frontiers of many boards, end to end. The last axis runs over their squares, the *spots*."""

    owners: Array  # which board
    cells: Array  # where on it
    places: Array  # both in one number: an index into all the boards' cells, end to end
    spot_at: Array  # the spot at each place; a cell that is not a spot gets the index past the last
    inner: Array
    ways: Array
    stones: Array  # on the four sides
    spots: Array  # on the sides and diagonals
    room: Array  # whether each of those eight is an inner square that no stone touches
    fits: Array  # the set of stones that may go here now
    centres: Array  # the set that these neighbours would allow in a four-way
    starts: Array  # the first spot of each board; with 72 stones on 96 squares there always is one
    untouched: Array  # for each board and cell: an empty square that is not a spot

    @classmethod
    def of(cls, boards: Array, level: Level) -> Frontier:
        filled = (boards != EMPTY).view(np.uint8).ravel()
        touching = np.zeros_like(filled)
        touching[_ROW:-_ROW] = filled[: -2 * _ROW] + filled[2 * _ROW :]
        touching[1:-1] += filled[:-2] + filled[2:]
        empty, touched = (boards == EMPTY) & ON_BOARD, (touching > 0).reshape(boards.shape)
        untouched = empty & ~touched
        places = np.flatnonzero(empty & touched)
        owners = places // CELLS
        cells = places - owners * CELLS
        spot_at = np.full(boards.size, len(places))
        spot_at[places] = np.arange(len(places))
        around = places + AROUND

        ways, inner = touching.take(places), INNER.take(cells)
        stones = boards.take(around[:4]).astype(np.intp)
        fits = centres = ALL_STONES ^ in_any(CLASHING.take(stones))
        if level is not Level.BEGINNER:
            symbols, colours = SAME_SYMBOL.take(stones), SAME_COLOUR.take(stones)
            # Three neighbours that lack the colour, or the symbol, leave no room for two that have it.
            unshared = symbols ^ colours
            centres = centres & ~(in_three(symbols & unshared) | in_three(colours & unshared))
            split = in_any(symbols) & in_any(colours)
            fits = np.where(ways == 4, centres, np.where(ways == 1, fits, fits & split))
        spots, room = spot_at.take(around), (untouched & INNER).take(around)
        starts = run_starts(owners)
        return cls(
            owners=owners,
            cells=cells,
            places=places,
            spot_at=spot_at,
            inner=inner,
            ways=ways,
            stones=stones,
            spots=spots,
            room=room,
            fits=fits,
            centres=centres * inner,
            starts=starts,
            untouched=untouched,
        )

    def beside(self, values: Array, elsewhere: int | np.uint64 = 0) -> Array:
        """The values of the spots on each spot's four sides."""
        return np.append(values, values.dtype.type(elsewhere)).take(self.spots[:4])

    def by_place(self, values: Array) -> Array:
        """The spots' values at their places, and 0 in every other cell."""
        spread = np.zeros(len(self.spot_at), values.dtype)
        spread[self.places] = values
        return spread

    def union(self, sets: Array) -> Array:
        """For each board, the stones that are in the set of any of its spots."""
        return np.bitwise_or.reduceat(sets, self.starts, axis=-1)

    def repeated(self, sets: Array) -> Array:
        """For each board, the stones that are in the sets of two spots or more."""
        ranks = np.arange(len(sets)) - self.starts.take(self.owners)
        table = np.zeros((ranks.max() + 1, len(self.starts)), np.uint64)
        table[ranks, self.owners] = sets
        return np.bitwise_or.reduce(np.bitwise_or.accumulate(table)[:-1] & table[1:])
