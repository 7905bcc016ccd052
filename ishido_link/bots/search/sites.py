"""How near each spot is to a four-way.

A *site* is an inner spot that some stone still left, a *centre*, could fill as a four-way. Its *arms* are
the four squares beside it. A *plan* is a site with two arms or more filled, and one of its centres.
"""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from ishido_link.engine import STONES, Level
from ishido_link.engine.board import EMPTY

from .positions import Positions
from .stone_sets import (
    ALL_STONES,
    ONLY,
    SAME_COLOUR,
    SAME_SYMBOL,
    Array,
    in_any,
    matching,
    members,
    run_starts,
)

_PROMISING = 0.25  # a site with this total chance is worth keeping

# The rough chance that an arm gets a suitable stone in time, by how many are left. The network refines it.
_SUPPLIES = 16
_supply = np.arange(_SUPPLIES)
_FILLED, _OPEN, _UNTOUCHED = _supply > 0, _supply / (_supply + 2.5), 0.55 * _supply / (_supply + 4)
_ARM_CHANCE = np.concatenate([_FILLED, _OPEN, _UNTOUCHED]).astype(np.float32)


@dataclass(frozen=True)
class Sites:
    """Every field but `claims` has an entry for each spot, which is 0 where there is no site or no plan."""

    centres: Array  # the set of those for which every empty arm still has a stone
    best_chance: Array  # of the likeliest plan
    total_chance: Array  # of all plans together
    own_chance: Array  # the same, once each centre is shared out among the plans that need it
    wanted: Array  # the set of stones that would serve some plan as a further arm
    claims: Array  # for each position and stone, the total chance of the plans that have it as their centre

    @property
    def promising(self) -> Array:
        return self.total_chance > _PROMISING

    @classmethod
    def of(cls, positions: Positions) -> Sites:
        frontier = positions.frontier
        once = positions.once.take(frontier.owners)
        unserved = ~matching(frontier.fits & once)
        centres = frontier.centres & once & ~in_any(frontier.beside(unserved))

        planned = np.flatnonzero((centres != 0) & (frontier.ways > 1))
        site, centre = members(centres.take(planned))
        spot = planned.take(site)
        owner = frontier.owners.take(spot)
        chance, wanted = _plans(positions, spot, centre)
        copies = 1 + (positions.twice.take(owner) & ONLY.take(centre) != 0).astype(np.float32)
        stone = owner * len(STONES) + centre
        claims = np.bincount(stone, chance, len(positions) * len(STONES))
        rivals = claims.take(stone) - chance
        starts = run_starts(site)

        def by_spot(combine: np.ufunc, values: Array) -> Array:
            combined = np.zeros(len(centres), values.dtype)
            combined[planned] = combine.reduceat(values, starts)
            return combined

        return cls(
            centres,
            by_spot(np.maximum, chance),
            by_spot(np.add, chance * copies),
            by_spot(np.add, chance * copies / (1 + rivals.astype(np.float32) / copies)),
            by_spot(np.bitwise_or, wanted * (chance > 0)),
            claims.reshape(-1, len(STONES)),
        )


def _plans(positions: Positions, spot: Array, centre: Array) -> tuple[Array, Array]:
    """For each plan, the chance that its arms get filled, and the set of stones that it still wants."""
    frontier = positions.frontier
    owner, stones = frontier.owners.take(spot), frontier.stones.take(spot, axis=1)
    arms = frontier.spots[:4].take(spot, axis=1)
    empty = stones == EMPTY
    takes = np.append(frontier.fits, ALL_STONES).take(arms) * empty
    # The centre cannot be its own arm. A stone already on an arm is counted among the second copies.
    firsts = takes & (positions.once.take(owner) ^ ONLY.take(centre))
    seconds = takes & positions.twice.take(owner) | ONLY.take(stones)
    kind = (empty.view(np.uint8) + (empty & (arms == len(frontier.fits)))) * _SUPPLIES

    def chances(suitable: Array) -> Array:
        supply = np.bitwise_count(firsts & suitable) + np.bitwise_count(seconds & suitable)
        return _ARM_CHANCE.take(kind + supply)

    symbols, colours = SAME_SYMBOL.take(centre), SAME_COLOUR.take(centre)
    s, c = chances(symbols), chances(colours)
    if positions.rules.level is Level.BEGINNER:
        return (s + c - s * c).prod(axis=0), symbols | colours
    # The six ways to have two arms match the symbol and two the colour.
    chance = (s[0] * c[1] + c[0] * s[1]) * (s[2] * c[3] + c[2] * s[3])
    chance += s[0] * s[1] * c[2] * c[3] + c[0] * c[1] * s[2] * s[3]
    wants_symbol = (~empty & (c == 0)).sum(axis=0, dtype=np.uint8) < 2
    wants_colour = (~empty & (s == 0)).sum(axis=0, dtype=np.uint8) < 2
    return np.minimum(chance, 1), symbols * wants_symbol | colours * wants_colour
