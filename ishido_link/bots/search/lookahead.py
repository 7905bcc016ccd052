"""Choosing a move without knowing the order of the pouch."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ishido_link.engine import SQUARES, Game, Square

from .judge import Judge, blend, rewards
from .positions import Moves, Positions
from .stone_sets import ONLY, Array, members


class _Look(NamedTuple):
    """The limits of a second look. Work is counted, not timed, so that games repeat exactly."""

    doubt: float  # how far behind the best a move may seem at first sight
    breadth: float  # the replies tried for a stone, on average
    budget: int  # the replies tried in all


EVERY_REPLY = len(SQUARES)  # a breadth that leaves none out

_LOOKS = {1: _Look(0.15, 2, 250), 2: _Look(0.06, EVERY_REPLY, 800)}  # by the number of players
# Once a game is as good as decided all moves have one value, and points break the tie.
_TASTE_FOR_POINTS = 0.0002


class Draws(NamedTuple):
    """Each kind of stone that may come next, in each of some positions."""

    parents: Array
    stones: Array
    chances: Array
    values: Array  # to whoever draws it, and then makes the best reply

    @property
    def averages(self) -> Array:
        """What the draw in each position is worth."""
        return np.bincount(self.parents, self.chances * self.values)


def first_sight(game: Game) -> tuple[Moves, Array]:
    """Every legal move, in reading order, and the value of each."""
    moves = Positions.of([game]).moves(np.array([game.touchstone]), np.array([0]))
    return moves, Judge.of(game.rules.level, game.players).moves(moves) + tastes(moves)


def tastes(moves: Moves) -> Array:
    return _TASTE_FOR_POINTS * moves.inner_ways


def choices(game: Game) -> Iterator[Square]:
    """The best square at first sight and then, if that is in doubt, the best after a second look."""
    moves, values = first_sight(game)
    yield SQUARES[moves.squares[values.argmax()]]

    look, ranking = _LOOKS[game.players], np.argsort(-values, kind="stable")
    close = values[ranking] > values.max() - look.doubt
    affordable = reply_counts(moves.after, look.breadth)[ranking].cumsum() <= look.budget
    rivals = moves[ranking[close & affordable]]
    if len(rivals) > 1 and game.stones_left > 1:
        values = through_next_draw(rivals, Judge.of(game.rules.level, game.players), look.breadth)
        yield SQUARES[rivals.squares[(values + tastes(rivals)).argmax()]]


def through_next_draw(moves: Moves, judge: Judge, breadth: float) -> Array:
    """What each move is worth, averaged over every stone that may come next and the best reply with it."""
    averages = next_draws(moves.after, judge, breadth).averages
    return rewards(moves) + (averages if moves.after.players == 1 else -averages)


def next_draws(positions: Positions, judge: Judge, breadth: float) -> Draws:
    parents, stones = members(positions.once)
    drawn, replies = positions[parents], judge.likely_moves(positions, stones, parents, breadth)
    # A stone that fits nowhere ends the game as it stands, which is rated for the one who moved last.
    values = -blend(drawn, 1, 0)
    if len(replies):
        worth = judge.moves(replies)
        best = replies.best(worth)
        values[replies.draws[best]] = worth[best]
    return Draws(parents, stones, drawn.count(ONLY[stones]) / drawn.stones_left, values)


def reply_counts(positions: Positions, breadth: float) -> Array:
    """About how many replies a look from each of these positions has to value."""
    frontier, kinds = positions.frontier, np.bitwise_count(positions.once).astype(int)
    on_spots = np.bincount(frontier.owners, np.bitwise_count(frontier.fits & positions.once[frontier.owners]))
    replies = on_spots + positions.jokers.sum(axis=1) * kinds
    return np.minimum(replies, breadth * kinds)
