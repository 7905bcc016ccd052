from itertools import product
from random import Random

import pytest

from ishido_link.engine import (
    NEIGHBOURS,
    SQUARES,
    STONES,
    Board,
    Deal,
    Level,
    NotationError,
    Refusal,
    Rules,
    Square,
    Stone,
)

from .plain_board import PlainBoard

CENTRE = Square.parse("C3")
STONE = Stone.parse("1a")
# A side is empty, or matches nothing, the symbol, the colour or both.
SIDES = [None, "2b", "1b", "2a", "1a"]


def surrounded(sides, level=Level.ADVANCED):
    """Above, below, left and right of C3."""
    board = Board.empty(level)
    for square, side in zip(NEIGHBOURS[CENTRE], sides, strict=False):
        if side:
            board = board.put(square, Stone.parse(side))
    return board


@pytest.mark.parametrize(("level", "count"), [("advanced", 217), ("intermediate", 218), ("beginner", 256)])
def test_the_625_side_patterns(level, count):
    legal = 0
    for sides in product(SIDES, repeat=4):
        board, plain = surrounded(sides, Level(level)), PlainBoard(level)
        for square, stone in board.stones():
            plain.put(square, stone)
        fits = CENTRE in board.legal(STONE)
        assert fits == plain.fits(CENTRE.column, CENTRE.row, STONE.symbol, STONE.colour), sides
        assert fits == (board.refusal(CENTRE, STONE) is None), sides
        legal += fits
    assert legal == count


@pytest.mark.parametrize("level", Level)
@pytest.mark.parametrize("seed", range(3))
def test_every_stones_squares_match_the_plain_version_through_a_game(level, seed):
    random, deal, plain = Random(seed), Deal.from_seed(str(seed)), PlainBoard(level)
    game = deal.start(Rules(level))
    while not game.over:
        game = deal.place(
            game, max(game.legal, key=lambda square: game.board.ways(square) + 2 * random.random())
        )
        for square, stone in game.board.stones():
            plain.put(square, stone)
        assert [game.board.legal(stone) for stone in STONES] == [plain.legal(stone) for stone in STONES]


@pytest.mark.parametrize(
    ("sides", "refusal", "text"),
    [
        ([], Refusal.NO_NEIGHBOUR, "a stone must touch another stone"),
        (["1b", "2b"], Refusal.MISMATCH, "the stone below shares neither symbol nor colour"),
        (["2a", "3a"], Refusal.NEEDS_SYMBOL, "both neighbours match the colour; one must match the symbol"),
        (
            ["1b", "1c", "1d"],
            Refusal.NEEDS_COLOUR,
            "all three neighbours match the symbol; one must match the colour",
        ),
        (
            ["1b", "1c", "1d", "1a"],
            Refusal.NEEDS_COLOUR,
            "three neighbours match only the symbol; two must match the colour",
        ),
        (
            ["2a", "3a", "4a", "5a"],
            Refusal.NEEDS_SYMBOL,
            "all four neighbours match the colour; two must match the symbol",
        ),
    ],
)
def test_a_refusal_says_why(sides, refusal, text):
    error = surrounded(sides).refusal(CENTRE, STONE)
    assert (error.refusal, str(error)) == (refusal, text)


def test_occupied_and_off_the_board():
    board = surrounded(["1b"])
    assert board.refusal(NEIGHBOURS[CENTRE][0], STONE).refusal is Refusal.OCCUPIED
    assert {board.refusal(square, STONE).refusal for square in (-1, 96)} == {Refusal.OFF_BOARD}


def test_notation():
    assert [Square.parse(f" {square} ".lower()) for square in SQUARES] == list(SQUARES)
    assert [Stone.parse(str(stone).upper()) for stone in STONES] == list(STONES)
    assert (Square.parse("F4"), Stone.parse("3c")) == (41, 14)
    assert sum(square.on_border for square in SQUARES) == 36
    for parse, text in [(Square.parse, "M1"), (Square.parse, "A9"), (Stone.parse, "7a"), (Stone.parse, "")]:
        with pytest.raises(NotationError):
            parse(text)
