"""Choosing a move without knowing the order of the pouch."""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ishido_link.engine import SQUARES, Game, Square

from .judge import Judge, blend, rewards
from .positions import Moves, Positions
from .stone_sets import ONLY, Array, members


class Look(NamedTuple):
    """A closer look at the best moves. Work is counted, not timed, so that games repeat exactly."""

    doubt: float  # how far behind the best a move may have seemed, and still get this look
    breadths: tuple[float, ...]  # for each draw that it looks through: the replies tried for a stone
    budget: int  # the positions that it may value


EVERY_REPLY = len(SQUARES)  # a breadth that leaves none out

# By the number of players. Each look starts from the values of the one before.
_LOOKS = {
    1: (Look(0.25, (1.5,), 250), Look(0.08, (1.5, 1.2), 600)),
    2: (Look(0.06, (EVERY_REPLY,), 800),),
}
# Once a game is as good as decided all moves have one value, and points break the tie.
_TASTE_FOR_POINTS = 0.0002


class Draws(NamedTuple):
    """Each kind of stone that may come next, in each of some positions."""

    parents: Array
    stones: Array
    chances: Array
    values: Array  # to whoever draws it, and then makes the best reply


def first_sight(game: Game) -> tuple[Moves, Array]:
    """Every legal move, in reading order, and the value of each."""
    moves = Positions.of([game]).moves(np.array([game.touchstone]), np.array([0]))
    return moves, Judge.of(game.rules.level, game.players).moves(moves) + tastes(moves)


def tastes(moves: Moves) -> Array:
    return _TASTE_FOR_POINTS * moves.inner_ways


def choices(game: Game) -> Iterator[Square]:
    """The best square at first sight and then, while that is in doubt, the best after each closer look."""
    moves, values = first_sight(game)
    yield SQUARES[moves.squares[values.argmax()]]

    judge = Judge.of(game.rules.level, game.players)
    for look in _LOOKS[game.players]:
        ranking = np.argsort(-values, kind="stable")
        close = values[ranking] > values.max() - look.doubt
        affordable = work_of(moves.after, look.breadths)[ranking].cumsum() <= look.budget
        moves = moves[ranking[close & affordable]]
        if len(moves) < 2 or game.stones_left <= len(look.breadths):
            return
        values = through_draws(moves, judge, look.breadths) + tastes(moves)
        yield SQUARES[moves.squares[values.argmax()]]


def through_draws(moves: Moves, judge: Judge, breadths: tuple[float, ...]) -> Array:
    """What each move is worth, averaged over every stone that may come next and the best reply with it."""
    if not breadths:
        return judge.moves(moves)
    draws = next_draws(moves.after, judge, breadths)
    averages = np.bincount(draws.parents, draws.chances * draws.values, len(moves))
    return rewards(moves) + (averages if moves.after.players == 1 else -averages)


def next_draws(positions: Positions, judge: Judge, breadths: tuple[float, ...]) -> Draws:
    parents, stones = members(positions.once)
    drawn, replies = positions[parents], judge.likely_moves(positions, stones, parents, breadths[0])
    # A stone that fits nowhere ends the game as it stands, which is rated for the one who moved last.
    values = -blend(drawn, 1, 0)
    if len(replies):
        worth = through_draws(replies, judge, breadths[1:])
        best = replies.best(worth)
        values[replies.draws[best]] = worth[best]
    return Draws(parents, stones, drawn.count(ONLY[stones]) / drawn.stones_left, values)


def work_of(positions: Positions, breadths: tuple[float, ...]) -> Array:
    """About how many positions a look from each of these has to value."""
    frontier, kinds = positions.frontier, np.bitwise_count(positions.once).astype(int)
    on_spots = np.bincount(frontier.owners, np.bitwise_count(frontier.fits & positions.once[frontier.owners]))
    replies = on_spots + positions.jokers.sum(axis=1) * kinds
    return math.prod(np.minimum(replies, breadth * kinds) for breadth in breadths)
