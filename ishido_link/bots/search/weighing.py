"""What a draw and a move were worth to the player, in the judge's units and without hindsight."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from ishido_link.engine import SQUARES, Game, Square

from .judge import Judge, rewards
from .lookahead import EVERY_REPLY, Draws, first_sight, next_draws, reply_counts, tastes
from .positions import Positions
from .stone_sets import Array

# These keep a review within its time.
_DUEL_BUDGET = 12_000  # for one look through a draw, as replies times the spots of their boards
_SOLITAIRE_BREADTH = 1.25
_DOUBT = 0.15  # four-ways; between squares that lie further apart, the first sight decides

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


class Scales:
    """Weighs one game. The second look at a move is also the look through the next draw, so it is kept."""

    def __init__(self) -> None:
        self._draws: dict[bytes, Draws] = {}

    def draw(self, game: Game) -> tuple[float, float]:
        """The value with the stone on the touchstone, and the average over all that could have come."""
        position = Positions.of([game])
        if _key(position) not in self._draws:
            self._look(position)
        draws = self._draws[_key(position)]
        return float(draws.values[draws.stones == game.touchstone][0]), float(draws.chances @ draws.values)

    def choice(self, game: Game, square: Square) -> Choice:
        """As `master` would see it: the square played and its closest rival get a second look."""
        moves, values = first_sight(game)
        played = game.legal.index(square)
        rivals = [move for move in np.argsort(-values, kind="stable") if move != played]
        pair = np.array([played, *rivals[:1]])
        gains, worth = rewards(moves[pair]) + tastes(moves[pair]), values[pair]
        if game.stones_left > 1 and _deserves_a_look(moves.after[pair], worth):
            averages = self._look(moves.after[pair])
            worth = gains + (averages if game.players == 1 else -averages)
        better = worth.argmax() if worth.max() - worth[0] > _TIE else 0
        best = SQUARES[moves.squares[pair[better]]]
        return Choice(
            float(worth[0] - gains[0]), best, float(worth[better] - worth[0]), values.max() - values
        )

    def _look(self, positions: Positions) -> Array:
        """What the next draw in each position is worth on average."""
        judge = Judge.of(positions.rules.level, positions.players)
        draws = next_draws(positions, judge, _breadth(positions))
        for row in range(len(positions)):
            self._draws[_key(positions[[row]])] = Draws(*(each[draws.parents == row] for each in draws))
        return draws.averages


def _key(position: Positions) -> bytes:
    return b"".join(part.tobytes() for part in (position.boards, position.scores, position.four_ways))


def _breadth(positions: Positions) -> float:
    """How many replies to try for a stone. Good hunches need few, and a shared board has none."""
    if positions.players == 1:
        return _SOLITAIRE_BREADTH
    spots = len(positions.frontier.cells) / len(positions)
    return max(1, _DUEL_BUDGET / spots / float(np.bitwise_count(positions.once).mean()))


def _deserves_a_look(pair: Positions, values: Array) -> bool:
    """In solitaire if the two are close, and on a shared board if every reply can be tried."""
    if pair.players == 1:
        return bool(np.ptp(values) < _DOUBT)
    return bool(reply_counts(pair, EVERY_REPLY).max() <= _DUEL_BUDGET * len(pair) / len(pair.frontier.cells))
