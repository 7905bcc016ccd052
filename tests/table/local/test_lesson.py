import pytest

from ishido_link.engine import IllegalMove, Square
from ishido_link.table.local.lesson import EXERCISES, Attempt
from ishido_link.table.local.local_game import NotAllowed


def solutions(exercise, route=()):
    """The last move of every route that the lesson accepts. A dead end fails."""
    attempt = Attempt(exercise)
    for square in route:
        ways = attempt.game.board.ways(square)
        attempt.place(square)
    if attempt.solved:
        return {(str(route[-1]), ways)}
    assert attempt.good_squares()
    return set().union(*(solutions(exercise, (*route, square)) for square in attempt.good_squares()))


def test_every_accepted_route_reaches_the_goal():
    one_way, *others = map(solutions, EXERCISES)
    assert {ways for _, ways in one_way} == {1}
    assert others == [{("G4", 2), ("F5", 2)}, {("F5", 3)}, {("F5", 4)}, {("G4", 4), ("F5", 4)}, {("B2", 4)}]


def test_a_miss_is_explained_and_changes_nothing():
    attempt = Attempt(EXERCISES[1])
    before = attempt.game
    with pytest.raises(NotAllowed, match="legal one-way, but there is a two-way"):
        attempt.place(Square.parse("F3"))
    with pytest.raises(IllegalMove):
        attempt.place(Square.parse("C3"))
    assert attempt.game == before
