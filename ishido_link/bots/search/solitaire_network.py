"""The network for a board of one's own: the four-ways still to come, and a hunch of each next move.

It has a row of numbers for each spot, for each kind of stone that is left, and for each *home*: a spot with
a stone that fits there. Sums treat all directions and all stones alike, so a mirrored board has the same
value, and so has one whose symbols or colours are renamed.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from ishido_link.engine import STONES
from ishido_link.engine.board import EMPTY

from .effects import Stakes
from .features import Features, as_rows, scaled
from .frontier import AROUND, CELL_OF, CELLS, INNER, ON_BOARD
from .layers import Weights, rectified, summed, with_blank
from .positions import Moves, Positions
from .stone_sets import CLASHING, ONLY, Array, members, run_starts

# These keep sums over all spots, all stones and all of a spot's homes near 1.
_SPOT_POOL, _STONE_POOL, _HOME_POOL = 0.1, 0.05, 0.25
_BEND = 0.02  # four-ways


class _Rows(NamedTuple):
    features: Features
    stakes: Stakes
    spots: Array
    stones: Array  # for each position and each of the 36 kinds, whether any is left or not
    copies: Array  # how many are


class SolitaireNetwork:
    BATCH = 96  # positions: few enough to stay in the processor's cache, and to hold up no other thread

    def __init__(self, weights: Weights) -> None:
        self._weights = weights

    def appraise(self, positions: Positions) -> tuple[Array, Array]:
        """Each position's prospects if the next stone fits, and the chance that it does not."""
        rows = self._rows(positions)
        return self._prospects(rows), rows.features.blocking

    def foresee(self, positions: Positions, nearness: Array) -> Array:
        """Each position's value to one who knows the order. `nearness` says how soon each kind comes.

        Training teaches the network how lucky each stone would be as the next draw. The near ones count.
        """
        rows = self._rows(positions)
        luck = rows.stones @ self._weights["luck"][:, 0]
        average = (luck * rows.copies).sum(axis=1) / np.maximum(1, positions.stones_left)
        return (1 - rows.features.blocking) * (self._prospects(rows) + (luck - average[:, None]) @ nearness)

    def hunches(self, positions: Positions, stones: Array, parents: Array, moves: Moves) -> Array:
        """How good each of `positions.moves(stones, parents)` looks, beside the others of its draw."""
        rows, spot_at = self._rows(positions), positions.frontier.spot_at
        owners, stones = parents[moves.draws], stones[moves.draws]
        places, spots = owners * CELLS + CELL_OF[moves.squares], with_blank(rows.spots)
        effects, touches = rows.stakes.effects(places, stones)
        inputs = [spots[spot_at[places]]]
        for touch in touches:
            touched = spots[spot_at[touch.places]] * touch.amounts[:, None]
            inputs.append(_combined(np.add, touched, touch.placements, len(moves)))
        inputs += [rows.stones[owners, stones], effects]
        return rectified(np.hstack(inputs) @ self._weights["hunch_hidden"]) @ self._weights["hunch"][:, 0]

    def _prospects(self, rows: _Rows) -> Array:
        spots = _SPOT_POOL * np.add.reduceat(rows.spots, rows.features.starts)
        stones = _STONE_POOL * (rows.copies[:, None] @ rows.stones)[:, 0]
        board = np.hstack([spots, stones, rows.features.totals, np.ones((len(spots), 1), np.float32)])
        hidden = rectified(board @ self._weights["hidden"])
        return floored(hidden @ self._weights["value"][:, 0])

    def _rows(self, positions: Positions) -> _Rows:
        features = Features.of(positions)
        stakes = Stakes.of(positions, features.sites)
        across, more_facts = _further_out(positions, stakes)
        groups = features.spots[:4], features.spots[4:], across

        def mixed(layer: str, spots: Array, *extra: Array) -> Array:
            halves = with_blank(0.5 * spots)
            inputs = np.hstack([spots, *(summed(halves, group) for group in groups), *extra])
            return spots + rectified(inputs @ self._weights[layer])

        spots = rectified(np.hstack([features.facts, more_facts]) @ self._weights["alone"])
        spots = mixed("first_mix", spots)
        stones, copies, supply = self._weigh_stones(features, stakes, spots)
        spots = mixed("third_mix", mixed("second_mix", spots, supply))
        return _Rows(features, stakes, spots, stones, copies)

    def _weigh_stones(self, features: Features, stakes: Stakes, spots: Array) -> tuple[Array, Array, Array]:
        """Each stone learns of its best homes. Then each spot learns how gladly its stones would come."""
        weights, positions, frontier = self._weights, stakes.positions, stakes.positions.frontier
        spot, stone = members(frontier.fits & positions.once.take(frontier.owners))
        kind, kinds = frontier.owners.take(spot) * len(STONES) + stone, len(positions) * len(STONES)
        homes = stakes.effects(frontier.places.take(spot), stone)[0] @ weights["effects"]
        homes += (spots @ weights["spot_to_home"]).take(spot, axis=0)

        best = rectified(_combined(np.maximum, homes, kind, kinds))
        copies = positions.count(ONLY[:-1, None]).T.astype(np.float32)
        home_counts = np.bincount(kind, minlength=kinds).reshape(copies.shape)
        facts = np.broadcast_arrays(
            copies == 2,
            home_counts == 0,
            1 / (1 + home_counts),
            np.sqrt(stakes.claims),
            scaled(positions.count(~CLASHING[:-1, None]).T),
            features.totals[:, :1],
            positions.jokers.any(axis=1, keepdims=True),
            1,
        )
        stones = rectified(np.hstack([best, as_rows([each.ravel() for each in facts])]) @ weights["stone"])

        homes += (stones @ weights["stone_to_home"]).take(kind, axis=0)
        offers = rectified(homes) * (_HOME_POOL * copies).take(kind)[:, None]
        return stones.reshape(*copies.shape, -1), copies, _combined(np.add, offers, spot, len(spots))


def floored(prospects: Array) -> Array:
    """Bends values near 0 to stay above it, in their order. Else a hopeless game would gain by a block."""
    return _BEND * np.logaddexp(0, prospects / _BEND)


def _further_out(positions: Positions, stakes: Stakes) -> tuple[Array, Array]:
    """For each spot, the spots across its empty sides, and the facts that only this network is told."""
    frontier, boards = positions.frontier, positions.boards
    sides, side_cells = frontier.places + AROUND[:4], frontier.cells + AROUND[:4]
    # The first place is off the board, so it stands for nowhere.
    across = (sides + AROUND[:4]) * ((frontier.stones == EMPTY) & ON_BOARD.take(side_cells))
    facts = [
        (frontier.untouched & INNER).take(across).sum(axis=0) / 2,
        (boards.take(frontier.places + AROUND[4:]) != EMPTY).sum(axis=0) / 2,
        INNER.take(side_cells).sum(axis=0) / 4,
        stakes.need.take(frontier.places) * 2,
    ]
    return frontier.spot_at.take(across), as_rows(facts)


def _combined(combine: np.ufunc, rows: Array, groups: Array, size: int) -> Array:
    """The rows of each of `size` groups, made into one. An empty group gets zeros."""
    # NumPy sorts short integers several times faster.
    order = np.argsort(groups.astype(np.min_scalar_type(size)), kind="stable")
    groups = groups.take(order)
    starts, combined = run_starts(groups), np.zeros((size, rows.shape[1]), rows.dtype)
    combined[groups.take(starts)] = combine.reduceat(rows.take(order, axis=0), starts)
    return combined
