"""Steering a game to a rare position or ending, whichever legal moves the peer picks.

An open deal shows the suite its coming stones, so it can build towards what it needs. The peer may spoil
that in any one game, so the match is long, and the suite plays on until it gets there.

A *pattern* has a letter for each neighbour of a square, saying what it shares with the stone in hand:
`s` the symbol, `c` the colour, `t` both (a twin) and `n` neither.
"""

from collections.abc import Callable, Sequence
from functools import cache
from itertools import permutations
from math import sqrt
from random import Random

import trio

from ishido_link.engine import (
    NEIGHBOURS,
    SQUARES,
    Board,
    Deal,
    Game,
    Level,
    Reason,
    Rules,
    Scoring,
    Square,
    Terms,
)
from ishido_link.engine.board import EMPTY

from .match import Match
from .verdicts import Skip

_GAMES = 1000
_SEARCH_S = 150.0
_LOOK_AHEAD = 8  # of our own stones
_END_GAME = 22  # stones, from which on moves are judged by playing the game out at random
_PLAY_OUTS = 30
_LETTERS = [
    ["ncst"[2 * (stone // 6 == other // 6) + (stone % 6 == other % 6)] for other in range(EMPTY)] + [""]
    for stone in range(EMPTY)
]

# Given a game on our turn and the stones after the one in hand, picks a square.
Plan = Callable[[Game, Sequence[int]], Square]


def long_match(level: Level = Level.ADVANCED, scoring: Scoring = Scoring.ISHIDO) -> Terms:
    return Terms(Rules(level, scoring), games=_GAMES, seed="steering")


def pattern_at(cells: bytes, square: int, stone: int) -> str:
    letters = _LETTERS[stone]
    return "".join([letters[cells[beside]] for beside in NEIGHBOURS[square]])


@cache
def _beginnings(pattern: str) -> frozenset[str]:
    """Every order of every part of the pattern."""
    return frozenset(
        "".join(part) for size in range(len(pattern) + 1) for part in permutations(pattern, size)
    )


def square_with(game: Game, pattern: str) -> Square | None:
    """An empty square that has this pattern for the stone in hand."""
    cells, stone = game.board.cells, game.touchstone or 0
    for square in SQUARES:
        if cells[square] == EMPTY and game.board.ways(square) == len(pattern):
            found = pattern_at(cells, square, stone)
            if found in _beginnings(pattern):
                return square
    return None


def towards_pattern(pattern: str) -> Plan:
    wanted = _beginnings(pattern)

    def plan(game: Game, coming: Sequence[int]) -> Square:
        cells, in_hand = game.board.cells, game.touchstone or 0
        ours = coming[1::2][:_LOOK_AHEAD]
        gain = dict.fromkeys(game.legal, 0.0)
        for target in SQUARES:
            if cells[target] != EMPTY or len(NEIGHBOURS[target]) < len(pattern):
                continue
            for wait, stone in enumerate(ours):
                before = pattern_at(cells, target, stone)
                if before not in wanted or len(pattern) - len(before) > wait + 1:
                    continue
                worth = 8 ** len(before) / (wait + 2)
                helps = before + _LETTERS[stone][in_hand] in wanted
                for beside in NEIGHBOURS[target]:
                    if beside in gain:
                        gain[beside] += 7 * worth if helps else -worth
                if target in gain:
                    gain[target] -= worth
        return max(gain, key=gain.__getitem__)

    return plan


def towards_blocked(game: Game, coming: Sequence[int]) -> Square:
    def room(square: Square) -> int:
        board = game.board.put(square, game.touchstone or 0)
        return min((board.legal_bits(stone).bit_count() for stone in coming[:2]), default=0)

    return min(game.legal, key=room)


def towards_emptied(game: Game, coming: Sequence[int]) -> Square:
    random = Random(len(coming))

    def lasts(board: Board) -> int:
        for placed, stone in enumerate(coming):
            if not (legal := board.legal(stone)):
                return placed
            board = board.put(random.choice(legal), stone)
        return len(coming)

    def promise(square: Square) -> float:
        board = game.board.put(square, game.touchstone or 0)
        if len(coming) > _END_GAME:
            return sum(sqrt(board.legal_bits(stone).bit_count()) for stone in coming[-_END_GAME:])
        return sum(1.6 ** lasts(board) for _ in range(_PLAY_OUTS))

    return max(game.legal, key=promise)


async def _steer(
    match: Match, plan: Plan, arrived: Callable[[], bool], goal: str, starter: int | None = None
) -> None:
    """If only games that `starter` starts can get there, the others are resigned."""
    assert match.terms.seed is not None
    deadline = trio.current_time() + _SEARCH_S
    order = Deal.from_seed(match.terms.seed, match.number).order
    while not arrived():
        if trio.current_time() > deadline:
            raise Skip(f"{match.number} games in {_SEARCH_S:.0f} s did not lead to {goal}")
        if match.game.over:
            await match.rematch()
            order = Deal.from_seed(match.terms.seed, match.number).order
        elif match.lockstep.owner == match.us and starter not in (None, match.game.first):
            await match.write(match.lockstep.resign(match.us))
        elif match.lockstep.owner == match.us:
            await match.write(match.placement(plan(match.game, order[match.placed + 1 :])))
        else:
            await match.step()


async def reach_pattern(match: Match, pattern: str) -> Square:
    """Play until it is our turn and some empty square has this pattern."""

    def arrived() -> bool:
        return match.lockstep.owner == match.us and square_with(match.game, pattern) is not None

    await _steer(match, towards_pattern(pattern), arrived, "the position that this case needs")
    square = square_with(match.game, pattern)
    assert square is not None
    return square


async def reach_ending(match: Match, reason: Reason, last_player: int) -> None:
    """Play until a placement by this player ends a game in this way."""

    def arrived() -> bool:
        return match.game.reason is reason and match.game.moves[-1].player == last_player

    if reason is Reason.EMPTIED:
        await _steer(match, towards_emptied, arrived, "an empty pouch", starter=1 - last_player)
    else:
        await _steer(match, towards_blocked, arrived, "a blocked game")
