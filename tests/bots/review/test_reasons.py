import pytest

from ishido_link.bots.review.reasons import why_worse
from ishido_link.engine import OPENING_SQUARES, Game, Square, Stone

OPENING = dict(zip(OPENING_SQUARES, map(Stone.parse, ["1a", "2b", "3c", "4d", "5e", "6f"]), strict=True))
THREE_SIDES = "1e E4 2e E5 6a G6"  # of F5, which wants a 6e


def reason(laid, stone, played, best, players=1):
    game, words = Game.start(OPENING, players=players), laid.split()
    for name, square in zip(words[::2], words[1::2], strict=True):
        game = game.draw(Stone.parse(name)).place(Square.parse(square))
    return why_worse(game.draw(Stone.parse(stone)), Square.parse(played), Square.parse(best))


@pytest.mark.parametrize(
    ("laid", "stone", "played", "best", "words"),
    [
        (f"{THREE_SIDES} 6b F6", "6e", "H5", "F5", "this missed the four-way at F5"),
        (THREE_SIDES, "3a", "F6", "B1", "this spoiled the four-way at F5"),
        (THREE_SIDES, "6e", "F5", "H6", "this filled the gap of a four-way to come"),
        (THREE_SIDES, "6b", "K1", "F6", "F6 would have built on the four-ways at F5 and E6"),
        ("6a G6", "6b", "K1", "F6", "F6 would have given the four-way at F5 its third side"),
        ("", "1b", "B1", "A2", None),
    ],
)
def test_reasons_on_a_board_of_ones_own(laid, stone, played, best, words):
    assert reason(laid, stone, played, best) == words


@pytest.mark.parametrize(
    ("laid", "stone", "played", "best", "words"),
    [
        (THREE_SIDES, "6b", "F6", "H5", "this opened a four-way at F5 that 2 stones could take"),
        ("", "5f", "F3", "G4", "G4 would have scored 1 more"),
        (f"{THREE_SIDES} 6b F6", "1b", "B1", "E3", "E3 would have scored 1 more"),
    ],
)
def test_reasons_on_a_shared_board(laid, stone, played, best, words):
    assert reason(laid, stone, played, best, players=2) == words
