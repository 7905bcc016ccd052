"""Many positions at once, and their legal moves: the engine's rules, restated for arrays."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np

from ishido_link.engine import COLUMNS, SQUARES, STONES, Game, Level, Rules, Scoring
from ishido_link.engine.board import EMPTY
from ishido_link.engine.rules import four_way_bonus, move_points

from .frontier import CELL_OF, CELLS, INNER, Frontier
from .stone_sets import ALL_STONES, ONLY, Array, count, run_starts

_MOST_FOUR_WAYS = 32  # no two are side by side, so the 60 inner squares hold fewer


@cache
def gains(scoring: Scoring) -> Array:
    """What a move adds to a score, bonus included, by four-ways so far, being inner, and ways."""
    table = np.zeros((_MOST_FOUR_WAYS, 2, 5))
    for made, inner, ways in np.ndindex(table.shape):
        table[made, inner, ways] = move_points(scoring, SQUARES[inner * (COLUMNS + 1)], ways, made)
        if ways == 4:
            table[made, inner, ways] += four_way_bonus(scoring, made + 1) - four_way_bonus(scoring, made)
    return table


@dataclass(frozen=True)
class Positions:
    """Games between a placement and the next draw. Every array has a row for each."""

    rules: Rules
    boards: Array
    once: Array  # the set of stones of which at least one is left
    twice: Array  # the set of which both are left
    scores: Array  # a column for each player, first the one who has just moved
    four_ways: Array  # likewise

    @classmethod
    def of(cls, games: Sequence[Game]) -> Positions:
        """These games, with the stone on the touchstone back in the pouch."""

        def left(game: Game, copies: int) -> int:
            return sum(1 << stone for stone in STONES if game.left.count(stone) >= copies)

        def players(game: Game) -> list[int]:
            return [0] if game.players == 1 else [1 - game.player, game.player]

        boards = np.full((len(games), CELLS), EMPTY, np.uint8)
        boards[:, CELL_OF] = [list(game.board.cells) for game in games]
        return cls(
            games[0].rules,
            boards,
            np.array([left(game, 1) for game in games], np.uint64),
            np.array([left(game, 2) for game in games], np.uint64),
            np.array([[game.score(player) for player in players(game)] for game in games], float),
            np.array([[game.standings[player].four_ways for player in players(game)] for game in games]),
        )

    @classmethod
    def joined(cls, parts: Sequence[Positions]) -> Positions:
        return cls(parts[0].rules, *map(np.concatenate, zip(*(part._arrays for part in parts), strict=True)))

    @property
    def _arrays(self) -> tuple[Array, ...]:
        return self.boards, self.once, self.twice, self.scores, self.four_ways

    def __len__(self) -> int:
        return len(self.boards)

    def __getitem__(self, rows: Array) -> Positions:
        return Positions(self.rules, *(array[rows] for array in self._arrays))

    @property
    def players(self) -> int:
        return int(self.scores.shape[1])

    @cached_property
    def frontier(self) -> Frontier:
        return Frontier.of(self.boards, self.rules.level)

    @cached_property
    def jokers(self) -> Array:
        """For each board and cell, whether any stone may go there for want of neighbours."""
        return self.frontier.untouched & (self.rules.level is not Level.ADVANCED)

    @cached_property
    def stones_left(self) -> Array:
        return self.count(ALL_STONES)

    def count(self, sets: Array) -> Array:
        """How many of the stones left are in these sets."""
        return count(sets, self.once, self.twice)

    def moves(self, stones: Array, parents: Array) -> Moves:
        """Every legal move after each draw: `stones[i]` drawn in position `parents[i]`."""
        frontier = self.frontier
        fits, ways = self.jokers * ALL_STONES, np.zeros(self.boards.shape, np.intp)
        fits[frontier.owners, frontier.cells] = frontier.fits
        ways[frontier.owners, frontier.cells] = frontier.ways
        draws, squares = np.nonzero(fits[:, CELL_OF][parents] & ONLY[stones, None])
        parents, stones, cells = parents[draws], stones[draws], CELL_OF[squares]
        ways, inner = ways[parents, cells], INNER[cells].astype(np.intp)

        boards = self.boards[parents]
        boards[np.arange(len(boards)), cells] = stones
        once, twice, others = self.once[parents], self.twice[parents], ~ONLY[stones]
        scores, four_ways = self.scores[parents, ::-1], self.four_ways[parents, ::-1]
        scores[:, 0] += gains(self.rules.scoring)[four_ways[:, 0], inner, ways]
        four_ways[:, 0] += ways == 4
        after = Positions(self.rules, boards, once & (twice | others), twice & others, scores, four_ways)
        return Moves(draws, squares, ways * inner, after)


@dataclass(frozen=True)
class Moves:
    """Placements, grouped by the draw that they answer."""

    draws: Array  # an index into the stones that `Positions.moves` was given
    squares: Array
    inner_ways: Array  # 0 on the border
    after: Positions

    def __len__(self) -> int:
        return len(self.draws)

    def __getitem__(self, rows: Array) -> Moves:
        return Moves(self.draws[rows], self.squares[rows], self.inner_ways[rows], self.after[rows])

    def best(self, values: Array) -> Array:
        """The index of the move of highest value, for each draw that has a move."""
        return np.lexsort((-values, self.draws))[run_starts(self.draws)]

    def ranks(self, values: Array) -> Array:
        """Each move's place among those of its draw, from 0 for the highest value."""
        places = np.empty(len(self), np.intp)
        places[np.lexsort((-values, self.draws))] = np.arange(len(self))
        return places - np.searchsorted(self.draws, self.draws)

    def shortfalls(self, values: Array) -> Array:
        """How far each move's value lies behind the best of its draw."""
        starts = run_starts(self.draws)
        return np.maximum.reduceat(values, starts).repeat(np.diff(starts, append=len(self))) - values
