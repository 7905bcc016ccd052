"""Choosing a move without knowing the order of the pouch."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from ishido_link.engine import SQUARES, Game, Square

from .judge import Judge, blend, rewards
from .network import shipped_weights
from .positions import Moves, Positions
from .stone_sets import ONLY, Array, members

# By the number of players: how many replies one choice may weigh, and how far behind the best a move may
# seem at first sight and still get a second look. Work is counted, not timed, so that games repeat exactly.
_REPLY_BUDGET = {1: 1500, 2: 800}
_DOUBT = {1: 0.4, 2: 0.06}
# Once a game is as good as decided all moves have one value, and points break the tie.
_TASTE_FOR_POINTS = 0.0002


def first_sight(game: Game) -> tuple[Moves, Array]:
    """Every legal move, in reading order, and the value of each."""
    moves = Positions.of([game]).moves(np.array([game.touchstone]), np.array([0]))
    return moves, Judge(shipped_weights(game.players)).moves(moves) + tastes(moves)


def tastes(moves: Moves) -> Array:
    return _TASTE_FOR_POINTS * moves.inner_ways


def choices(game: Game) -> Iterator[Square]:
    """The best square at first sight and then, if that is in doubt, the best after a second look."""
    moves, values = first_sight(game)
    yield SQUARES[moves.squares[values.argmax()]]

    ranking = np.argsort(-values, kind="stable")
    close = values[ranking] > values.max() - _DOUBT[game.players]
    affordable = reply_counts(moves.after)[ranking].cumsum() <= _REPLY_BUDGET[game.players]
    rivals = ranking[close & affordable]
    if len(rivals) > 1 and game.stones_left > 1:
        values = through_next_draw(moves[rivals], Judge(shipped_weights(game.players)))
        values += tastes(moves)[rivals]
        yield SQUARES[moves.squares[rivals[values.argmax()]]]


def through_next_draw(moves: Moves, judge: Judge) -> Array:
    """What each move is worth, averaged over every stone that may come next and the best reply with it."""
    parents, stones = members(moves.after.once)
    replies = moves.after.moves(stones, parents)
    values = judge.moves(replies)
    best = replies.best(values)
    answered = replies.draws[best]
    blocking, prospects = np.ones(len(stones)), np.zeros(len(stones))
    blocking[answered] = 0
    prospects[answered] = values[best] if moves.after.players == 1 else -values[best]
    drawn = moves.after[parents]
    chances = drawn.count(ONLY[stones]) / drawn.stones_left
    return rewards(moves) + np.bincount(parents, chances * blend(drawn, blocking, prospects))


def reply_counts(positions: Positions) -> Array:
    frontier = positions.frontier
    on_spots = np.bincount(frontier.owners, np.bitwise_count(frontier.fits & positions.once[frontier.owners]))
    return on_spots + positions.jokers.sum(axis=1) * np.bitwise_count(positions.once)
