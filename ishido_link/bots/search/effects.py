"""What a stone would do to the four-ways that are being built beside a square.

It may *keep* a site beside it alive or *kill* it. And it *narrows* the choice of stones, the *servers*, for
an arm beside it that a promising site still needs. The solitaire weights depend on every line of this.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ishido_link.engine import Level

from .features import scaled
from .frontier import AROUND, CELLS, INNER
from .positions import Positions
from .sites import Sites
from .stone_sets import ALL_STONES, ONLY, SAME_COLOUR, SAME_SYMBOL, Array, count, in_any, in_two

_SIDE_EFFECTS = 12


class Touches(NamedTuple):
    """One way in which placements change cells beside them. Each entry is one side of one placement."""

    placements: Array
    places: Array
    amounts: Array


class _Allowance(NamedTuple):
    """For each place, the stones of a set that may stay when a new neighbour has their symbol, or colour."""

    by_symbol: Array
    by_colour: Array


@dataclass(frozen=True)
class Stakes:
    """What each cell stands to lose. Every array has an entry for each place, as in `Frontier`."""

    positions: Positions
    claims: Array  # as in `Sites`
    ways: Array
    best_chance: Array
    centres: Array
    centres_allowed: _Allowance
    servers: Array
    servers_allowed: _Allowance
    need: Array  # the chances of the promising sites that have this cell as an arm

    @classmethod
    def of(cls, positions: Positions, sites: Sites) -> Stakes:
        frontier = positions.frontier
        untouched, ways = frontier.untouched.ravel(), frontier.by_place(frontier.ways)
        centres = frontier.by_place(sites.centres)

        promising = np.flatnonzero(sites.promising)
        wanted = sites.wanted[promising] & positions.once[frontier.owners[promising]]
        servers, need = np.zeros_like(centres), np.zeros(len(centres), np.float32)
        for arms in frontier.places[promising] + AROUND[:4]:
            servers[arms] |= wanted
            need[arms] += sites.best_chance[promising]
        servers &= frontier.by_place(frontier.fits) | untouched * ALL_STONES

        centres_allowed, servers_allowed = _Allowance(centres, centres), _Allowance(servers, servers)
        if positions.rules.level is not Level.BEGINNER:
            symbols, colours = SAME_SYMBOL.take(frontier.stones), SAME_COLOUR.take(frontier.stones)
            # A four-way has room for two neighbours of each kind, and a two-way needs one of each.
            full = in_two(symbols & ~colours), in_two(colours & ~symbols)
            lacking = (~in_any(others) * (frontier.ways == 1) for others in (colours, symbols))
            centres_allowed = _Allowance(*(centres & ~frontier.by_place(sets) for sets in full))
            servers_allowed = _Allowance(*(servers & ~frontier.by_place(sets) for sets in lacking))
        best_chance = frontier.by_place(sites.best_chance)
        return cls(
            positions,
            sites.claims,
            ways,
            best_chance,
            centres,
            centres_allowed,
            servers,
            servers_allowed,
            need,
        )

    def effects(self, places: Array, stones: Array) -> tuple[Array, list[Touches]]:
        """A row of facts for each placement, and the cells that it keeps, kills and narrows."""
        positions, owners = self.positions, places // CELLS
        untouched = positions.frontier.untouched.ravel()
        once, twice = positions.once.take(owners), positions.twice.take(owners)
        sides = places + AROUND[:4]

        def survivors(sets: Array, allowed: _Allowance) -> tuple[Array, Array, Array, Array]:
            """For each side with such a set: its placement and place, and how many and what share remain."""
            found = np.flatnonzero((sets != 0).take(sides))
            rows, beside = found % len(places), sides.take(found)
            stone, firsts, seconds = stones.take(rows), once.take(rows), twice.take(rows)
            staying = SAME_SYMBOL.take(stone) & allowed.by_symbol.take(beside)
            staying |= SAME_COLOUR.take(stone) & allowed.by_colour.take(beside)
            left = count(staying, firsts, seconds) - (staying & ONLY.take(stone) != 0)
            left = left.astype(np.float32)
            return rows, beside, left, left / count(sets.take(beside), firsts, seconds)

        facts = np.zeros((_SIDE_EFFECTS + 8, len(places)), np.float32)

        def add(fact: int | Array, rows: Array, amounts: Array) -> None:
            np.add.at(facts.ravel(), fact * len(places) + rows, amounts)

        rows, sites, left, share = survivors(self.centres, self.centres_allowed)
        kept, killed = Touches(rows, sites, _enough(left)), Touches(rows, sites, _none(left))
        ways, chance = self.ways.take(sites).astype(np.intp), 2 * self.best_chance.take(sites)
        add(ways - 1, rows, kept.amounts)
        add(ways + 2, rows, killed.amounts)
        add(6, rows, chance * share)
        add(7, rows, chance * killed.amounts)

        rows, arms, left, share = survivors(self.servers, self.servers_allowed)
        narrowed = Touches(rows, arms, 1 - share)
        fresh, need = untouched.take(arms), 2 * self.need.take(arms)
        add(8 + 2 * fresh, rows, need * np.where(fresh, _enough(left), narrowed.amounts))
        add(9 + 2 * fresh, rows, need * _none(left))

        room = (positions.frontier.untouched & INNER).view(np.uint8)
        facts[_SIDE_EFFECTS:] = [
            room.take(sides).sum(axis=0, dtype=np.uint8) * np.float32(0.5),
            self.ways.take(places) == 4,
            untouched.take(places),
            INNER.take(places - owners * CELLS),
            twice & ONLY.take(stones) != 0,
            np.sqrt(self.claims[owners, stones]),
            scaled(count((SAME_SYMBOL | SAME_COLOUR).take(stones), once, twice)),
            np.ones(len(places), np.float32),
        ]
        return facts.T, [kept, killed, narrowed]


def _enough(stones: Array) -> Array:
    return stones / (stones + 2)


def _none(stones: Array) -> Array:
    return (stones == 0).astype(np.float32)
