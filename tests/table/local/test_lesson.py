import pytest

from ishido_link.engine import IllegalMove, Square
from ishido_link.table.local.lesson import EXERCISES, Attempt, Goal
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
    one_way, *others = map(solutions, EXERCISES[:6])
    assert {ways for _, ways in one_way} == {1}
    assert others == [{("G4", 2), ("F5", 2)}, {("F5", 3)}, {("F5", 4)}, {("G4", 4), ("F5", 4)}, {("B2", 4)}]


def test_the_square_that_gives_a_four_way_away_on_one_board_builds_ones_own_on_two():
    shared, own = EXERCISES[6], EXERCISES[8]
    attempt, tempting = Attempt(shared), Square.parse("F6")
    assert set(attempt.game.legal) - set(attempt.good_squares()) == {tempting}
    assert attempt.game.points_for(tempting) == max(map(attempt.game.points_for, attempt.game.legal))
    with pytest.raises(NotAllowed, match="your opponent might then draw"):
        attempt.place(tempting)
    assert Attempt(own).good_squares() == [tempting]
    assert solutions(own) == solutions(EXERCISES[9]) == {("F5", 4)}


def test_only_the_exercise_on_passes_is_solved_by_one():
    for exercise in EXERCISES:
        attempt = Attempt(exercise)
        if exercise.goal is Goal.PASS:
            assert attempt.good_squares() == []
            attempt.pass_turn()
            assert attempt.solved
        else:
            with pytest.raises(NotAllowed, match=r"skipped.* on E3" if exercise.timed else "passing"):
                attempt.pass_turn()


def test_a_miss_is_explained_and_changes_nothing():
    attempt = Attempt(EXERCISES[1])
    before = attempt.game
    with pytest.raises(NotAllowed, match="legal one-way, but there is a two-way"):
        attempt.place(Square.parse("F3"))
    with pytest.raises(IllegalMove):
        attempt.place(Square.parse("C3"))
    assert attempt.game == before
