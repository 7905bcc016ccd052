"""What a draw and a move were worth to the player, in the judge's units and without hindsight."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ishido_link.engine import SQUARES, Game, Square
from ishido_link.engine.board import EMPTY

from .frontier import AROUND, CELL_OF
from .judge import Judge, blend, rewards
from .lookahead import first_sight, reply_counts, tastes
from .network import shipped_weights
from .positions import Moves, Positions
from .sites import Sites
from .stone_sets import ONLY, Array, members

# The work that one look through a draw may take, as replies times the spots of their boards.
_LOOK_BUDGET = 12_000
_TIE = 1e-4  # squares that mirror each other differ by rounding, which depends on the processor
_TRIALS = np.random.default_rng(0).standard_normal((64, len(SQUARES)))


class Choice(NamedTuple):
    prospect: float  # the value of the position after the square played
    best: Square
    loss: float
    shortfalls: Array  # how far each legal square lies behind the best, at first sight

    def loss_with(self, noise: float) -> float:
        """The mean loss of a bot that sees each value with this much noise."""
        seen = noise * _TRIALS[:, : len(self.shortfalls)] - self.shortfalls
        return float(self.shortfalls[seen.argmax(axis=1)].mean())


class _Outlook(NamedTuple):
    stones: Array  # each kind that may come
    values: Array  # what each is worth to whoever draws it
    average: float


class Scales:
    """Weighs one game. The second look at a move is also the look through the next draw, so it is kept."""

    def __init__(self) -> None:
        self._outlooks: dict[bytes, _Outlook] = {}

    def draw(self, game: Game) -> tuple[float, float]:
        """The value with the stone on the touchstone, and the average over all that could have come."""
        stones, values, average = self._outlook(Positions.of([game]))
        return float(values[stones == game.touchstone][0]), average

    def choice(self, game: Game, square: Square) -> Choice:
        """As `master` would see it: the square played and its closest rival get a second look."""
        moves, values = first_sight(game)
        played = game.legal.index(square)
        rivals = [move for move in np.argsort(-values, kind="stable") if move != played]
        pair = np.array([played, *rivals[:1]])
        gains, afters = rewards(moves[pair]) + tastes(moves[pair]), [moves.after[[move]] for move in pair]
        prospects = values[pair] - gains
        if game.stones_left > 1 and all(map(_is_affordable, afters)):
            averages = np.array([self._outlook(after).average for after in afters])
            prospects = averages if game.players == 1 else -averages
        worth = gains + prospects
        better = worth.argmax() if worth.max() - worth[0] > _TIE else 0
        best = SQUARES[moves.squares[pair[better]]]
        return Choice(float(prospects[0]), best, float(worth[better] - worth[0]), values.max() - values)

    def _outlook(self, position: Positions) -> _Outlook:
        key = b"".join(part.tobytes() for part in (position.boards, position.scores, position.four_ways))
        if key not in self._outlooks:
            self._outlooks[key] = _look_through_draw(position)
        return self._outlooks[key]


def site_chances(games: Sequence[Game]) -> list[dict[Square, float]]:
    """For each game, the squares with two sides or more that can become four-ways, and how likely each is."""
    positions = Positions.of(games)
    frontier, chances = positions.frontier, Sites.of(positions).best_chance
    found: list[dict[Square, float]] = [{} for _ in range(len(positions))]
    for spot in np.flatnonzero(chances):
        square = SQUARES[np.searchsorted(CELL_OF, frontier.cells[spot])]
        found[frontier.owners[spot]][square] = float(chances[spot])
    return found


def _look_through_draw(position: Positions) -> _Outlook:
    _, stones = members(position.once)
    replies = _likeliest(position.moves(stones, np.zeros_like(stones)), position)
    # A stone that fits nowhere ends the game as it stands, which is rated for the one who moved last.
    values = np.full(len(stones), -blend(position, 1, 0)[0])
    if len(replies):
        worth = Judge(shipped_weights(position.players)).moves(replies)
        best = replies.best(worth)
        values[replies.draws[best]] = worth[best]
    return _Outlook(stones, values, float(np.average(values, weights=position.count(ONLY[stones]))))


def _affordable_replies(position: Positions) -> int:
    return _LOOK_BUDGET // len(position.frontier.cells)


def _is_affordable(position: Positions) -> bool:
    return bool(reply_counts(position)[0] <= _affordable_replies(position))


def _likeliest(replies: Moves, position: Positions) -> Moves:
    """If there are too many, as with jokers, each stone keeps its squares with most stones round them."""
    affordable = _affordable_replies(position)
    if len(replies) <= affordable:
        return replies
    crowding = (position.boards[0, CELL_OF[replies.squares] + AROUND] != EMPTY).sum(axis=0)
    order = np.lexsort((-crowding, replies.draws))
    ranks = np.arange(len(order)) - np.searchsorted(replies.draws, replies.draws[order])
    each = np.searchsorted(np.bincount(ranks).cumsum(), affordable, side="right")
    return replies[order[ranks < each]]
