"""Choosing a move without knowing the order of the pouch."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from ishido_link.engine import SQUARES, Game, Square

from .judge import Judge, blend, rewards
from .network import shipped_weights
from .positions import Moves, Positions
from .stone_sets import ONLY, Array, members

# By the number of players: how many replies a move may weigh, and how far behind the best a move may
# seem at first sight and still get a second look. Work is counted, not timed, so that games repeat exactly.
_REPLY_BUDGET = {1: 1300, 2: 650}
_DOUBT = {1: 0.5, 2: 0.1}


def choices(game: Game, judge: Judge | None = None) -> Iterator[Square]:
    """The best square at first sight, then the best after looking through the next draw."""
    judge = judge or Judge(shipped_weights(game.players))
    moves = Positions.of([game]).moves(np.array([game.touchstone]), np.array([0]))
    values = judge.moves(moves)
    ranking = np.argsort(-values, kind="stable")
    yield SQUARES[moves.squares[ranking[0]]]

    rivals = moves[ranking[values[ranking] > values.max() - _DOUBT[game.players]]]
    frontier = rivals.after.frontier
    replies = np.add.reduceat(
        np.bitwise_count(frontier.fits & rivals.after.once[frontier.owners]), frontier.starts, dtype=int
    )
    rivals = rivals[: max(2, int((replies.cumsum() <= _REPLY_BUDGET[game.players]).sum()))]
    if len(rivals) > 1 and game.stones_left > 1:
        yield SQUARES[rivals.squares[through_next_draw(rivals, judge).argmax()]]


def through_next_draw(moves: Moves, judge: Judge) -> Array:
    """What each move is worth, averaged over every stone that may come next and the best reply to it."""
    after = moves.after
    parents, stones = members(after.once)
    replies = after.moves(stones, parents)
    values = judge.moves(replies)
    best = replies.best(values)
    answered = replies.draws[best]
    blocking, prospects = np.ones(len(stones)), np.zeros(len(stones))
    blocking[answered] = 0
    prospects[answered] = values[best] if after.players == 1 else -values[best]
    drawn = after[parents]
    chances = drawn.count(ONLY[stones]) / drawn.stones_left
    return rewards(moves) + np.bincount(parents, chances * blend(drawn, blocking, prospects))
