"""Choosing a square, with the coming stones in view, so that a game heads for a rare position.

A *pattern* has a letter for each neighbour of a square, saying what it shares with the stone in hand:
`s` the symbol, `c` the colour, `t` both (a twin) and `n` neither.
"""

from collections.abc import Callable, Sequence
from functools import cache, reduce
from itertools import permutations
from math import prod, sqrt
from operator import and_
from random import Random

from ishido_link.engine import (
    NEIGHBOURS,
    SQUARES,
    Board,
    Deal,
    Game,
    Square,
)
from ishido_link.engine.board import EMPTY

_LOOK_AHEAD = 8  # of our own stones
_END_GAME = 22  # stones, from which on moves are judged by playing the game out at random
_PLAY_OUTS = 30
_BEHIND = 16  # points
_LINES = 300
_WORTH_BY_WAYS = (0.004, 0.01, 0.05, 0.25, 0.7)
# By whether two stones share their symbol, and their colour.
_LETTER = {(False, False): "n", (False, True): "c", (True, False): "s", (True, True): "t"}
_LETTERS = [
    [_LETTER[stone // 6 == other // 6, stone % 6 == other % 6] for other in range(EMPTY)] + [""]
    for stone in range(EMPTY)
]

# Given a game on our turn and the stones after the one in hand, picks a square.
Plan = Callable[[Game, Sequence[int]], Square]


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


def towards_pattern(pattern: str, *, on_border: bool = False) -> Plan:
    wanted = _beginnings(pattern)

    def plan(game: Game, coming: Sequence[int]) -> Square:
        cells, in_hand = game.board.cells, game.touchstone or 0
        ours = coming[1::2][:_LOOK_AHEAD]
        gain = dict.fromkeys(game.legal, 0.0)
        for target in SQUARES:
            if (
                cells[target] != EMPTY
                or len(NEIGHBOURS[target]) < len(pattern)
                or (on_border and not target.on_border)
            ):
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


def towards_four_ways(game: Game, coming: Sequence[int]) -> Square:
    """At the beginner's level, where any four neighbours that match will do."""
    gain = four_way_prospects(game, coming[1::2])
    for square in gain:
        if game.board.ways(square) == 4:
            gain[square] += 1
    return max(gain, key=gain.__getitem__)


def four_way_prospects(game: Game, stones: Sequence[int]) -> dict[Square, float]:
    """How much each legal square adds to the four-ways that these later stones can expect to make."""
    # Sets of those stones, with a bit for each.
    matching = [
        sum(1 << wait for wait, stone in enumerate(stones) if _LETTERS[stone][other] != "n")
        for other in range(EMPTY)
    ]

    @cache
    def worth(ways: int, fitting: int) -> float:
        waits = (wait for wait in range(4 - ways, len(stones)) if fitting >> wait & 1)
        return _WORTH_BY_WAYS[ways] * (1 - prod(1 - 0.9 ** (wait + 1) for wait in waits))

    cells, gain = game.board.cells, dict.fromkeys(game.legal, 0.0)
    for target in SQUARES:
        if cells[target] != EMPTY or target.on_border:
            continue
        around = [matching[cells[beside]] for beside in NEIGHBOURS[target] if cells[beside] != EMPTY]
        fitting = reduce(and_, around, (1 << len(stones)) - 1)
        if target in gain:
            gain[target] -= worth(len(around), fitting)
        for beside in NEIGHBOURS[target]:
            if beside in gain:
                gain[beside] += worth(len(around) + 1, fitting & matching[game.touchstone or 0])
                gain[beside] -= worth(len(around), fitting)
    return gain


def roomiest(game: Game) -> Square:
    """The square that leaves most room, so that the game lasts."""
    return max(game.legal, key=lambda square: game.board.put(square, game.touchstone or 0).fits.bit_count())


def room_after(game: Game, square: Square, coming: Sequence[int]) -> int:
    """The fewest squares that either of the next two stones would have."""
    board = game.board.put(square, game.touchstone or 0)
    return min((board.legal_bits(stone).bit_count() for stone in coming[:2]), default=0)


def towards_blocked(game: Game, coming: Sequence[int]) -> Square:
    return min(game.legal, key=lambda square: room_after(game, square, coming))


def just_behind(board: Game, score: int) -> Square:
    """On a board of our own: keep as much room as there can be, a few points below this score."""

    def promise(square: Square) -> float:
        after = board.place(square)
        return after.board.fits.bit_count() - 2 * abs(after.score(0) - (score - _BEHIND))

    return max(board.legal, key=promise)


def line_to_score(deal: Deal, board: Game, score: int) -> list[Square]:
    """Squares that finish a board of our own with just this score, or none if chance finds no such line."""
    random = Random(score)
    for _ in range(_LINES):
        game, line = board, []
        while not game.over and game.score(0) <= score:
            line.append(random.choice(game.legal))
            game = deal.place(game, line[-1])
        if game.score(0) == score:
            return line
    return []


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
