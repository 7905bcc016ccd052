"""What both networks are told of a position. The weights depend on every line of this and of `sites`."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from ishido_link.engine.chain import POUCH_SIZE

from .frontier import INNER
from .positions import Positions, gains
from .sites import Sites
from .stone_sets import ALL_STONES, Array, count, in_any, in_two, matching


class Features(NamedTuple):
    facts: Array  # a row for each spot
    spots: Array  # the spots around each spot, as in `Frontier`
    starts: Array  # the first spot of each position
    totals: Array  # a row for each position
    blocking: Array  # the chance that the next draw ends the game; 1 if the pouch is empty
    sites: Sites

    @classmethod
    def of(cls, positions: Positions) -> Features:
        frontier, sites = positions.frontier, Sites.of(positions)
        ways, fits, owners = frontier.ways, frontier.fits, frontier.owners
        left = np.maximum(positions.stones_left, 1).astype(np.float32)

        live = sites.centres != 0
        promising = sites.promising
        serves_site = frontier.beside(np.where(ways > 1, sites.wanted, matching(sites.centres)))
        serves_promising = frontier.beside(sites.wanted * promising)
        spoils = in_any(frontier.beside(~sites.wanted * promising))
        harmless = fits & ~spoils * ~(promising & (ways < 4))
        helpful = fits & in_any(serves_promising)
        shared = fits & in_two(serves_site)
        anywhere = positions.jokers.any(axis=1) * ALL_STONES
        one_home = ~(frontier.repeated(fits) | anywhere)

        sets = [fits, fits & one_home.take(owners), harmless, helpful, shared, shared & helpful & harmless]
        sets += [fits & in_two(serves_promising), sites.centres]
        counts = count(np.array(sets), positions.once.take(owners), positions.twice.take(owners))
        room = frontier.room.view(np.uint8).reshape(2, 4, -1).sum(axis=1, dtype=np.uint8)
        facts = [
            *scaled(counts),
            counts[0] == 0,
            ~frontier.inner,
            ways * np.float32(0.5),
            *(room * np.float32(0.5)),
            *(live & (ways == arms) for arms in (1, 2, 3, 4)),
            sites.best_chance * 2,
            np.sqrt(sites.total_chance),
            np.sqrt(sites.own_chance),
            (left / POUCH_SIZE).take(owners),
            np.ones(len(fits), np.float32),
        ]

        scoring = [fits * (frontier.inner & (ways >= arms)) for arms in (1, 2, 3, 4)]
        unions = frontier.union(np.array([fits, harmless, helpful, helpful & harmless, *scoring]))
        unions[:2] = ~(unions[:2] | anywhere)
        counts = positions.count(np.vstack([unions, one_home]))
        space = (frontier.untouched & INNER).sum(axis=1, dtype=np.uint8) / 20
        totals = [left / POUCH_SIZE, 1 / np.sqrt(left), space, *(counts / left), *scaled(counts)]
        if positions.players == 2:
            totals += _contest(positions, left)
        blocking = np.where(positions.once, counts[0] / left, 1)
        return cls(as_rows(facts), frontier.spots, frontier.starts, as_rows(totals), blocking, sites)


def as_rows(columns: list[Array]) -> Array:
    return np.array(columns, np.float32).T


def scaled(counts: Array) -> Array:
    return np.sqrt(counts * np.float32(0.125))


def _contest(positions: Positions, left: Array) -> list[Array]:
    """The race between two players, measured in one-ways so that it reads alike under every scoring."""
    inner_gains = gains(positions.rules.scoring)[positions.four_ways.T, 1]
    one_ways, four_ways = inner_gains[..., 1], inner_gains[..., 4]
    unit = one_ways.mean(axis=0)
    lead = (positions.scores[:, 0] - positions.scores[:, 1]) / unit
    edge = (one_ways[0] - one_ways[1]) / unit
    expected = lead + 0.8 * edge * left
    leads = np.array([lead, expected, expected + four_ways[0] / unit, expected - four_ways[1] / unit])
    return [
        left % 2,
        left % 2 / left,
        np.sign(lead),
        edge,
        *(positions.four_ways.T / 2),
        np.tanh(expected / np.sqrt(left) / 2),
        *(each for scale in (3, 12, 50) for each in np.tanh(leads / scale)),
    ]
