"""The goals are reached against an opponent that moves at random, and the scripts are what they claim."""

from functools import partial
from random import Random

import pytest

from ishido_link.conformance.opponent import goals
from ishido_link.conformance.opponent.plans import towards_emptied
from ishido_link.conformance.opponent.steering import long_match
from ishido_link.conformance.scripted_games import SCRIPTED_GAMES, SOLO_GAMES
from ishido_link.engine import Deal, Level, Reason, Rules


def steered_games(level, make_goal, games):
    """The last position of each game in which the goal is reached."""
    random, goal, reached = Random(1), make_goal(0), []
    for number in range(1, games + 1):
        deal = Deal.from_seed(long_match().seed, number)
        game = deal.start(Rules(level), players=2)
        while not (goal.reached(game) or game.over or goal.hopeless(game)):
            game = deal.place(
                game, random.choice(game.legal) if game.player else goal.plan(game, deal.order[game.turn :])
            )
        if goal.reached(game):
            reached.append(game)
            goal = make_goal(0)
    return reached


@pytest.mark.parametrize(
    ("level", "goal", "least"),
    [
        (Level.INTERMEDIATE, partial(goals.pattern, letters="sssc"), 12),
        (Level.ADVANCED, partial(goals.every_pattern, patterns=["t", "tsc", "sscc"]), 3),
        (Level.BEGINNER, goals.every_scoring_row, 3),
        (Level.BEGINNER, partial(goals.four_ways, count=7), 2),
        (Level.BEGINNER, goals.won_by_the_bonus, 3),
        (Level.BEGINNER, goals.far_ahead, 18),
    ],
)
def test_a_goal_is_reached_often_in_20_games(level, goal, least):
    assert len(steered_games(level, goal, 20)) >= least


@pytest.mark.parametrize(("lead", "winner"), [(1, 0), (0, None), (-1, 1)])
def test_close_results_are_reached_often(lead, winner):
    games = steered_games(Level.ADVANCED, partial(goals.blocked_with_lead, lead=lead), 20)
    assert len(games) >= 3
    assert {game.result.winner for game in games} == {winner}


@pytest.mark.slow
def test_steering_empties_the_pouch_often_enough():
    goal = goals.Goal("an empty pouch", towards_emptied, lambda game: game.reason is Reason.EMPTIED)
    assert len(steered_games(Level.ADVANCED, lambda _: goal, 50)) >= 4


def result_of(name):
    _, terms, squares = (SCRIPTED_GAMES | SOLO_GAMES)[name]
    deal = Deal.from_seed(terms.seed)
    game = deal.start(terms.rules, players=2)
    for square in squares:
        game = deal.place(game, square)
    assert game.over
    return game.result


def test_the_scripts_hold_every_bonus_for_each_player():
    assert result_of("host-thirteen").four_ways[0] == result_of("guest-thirteen").four_ways[1] == 13
    assert result_of("thirteen-shih-dao").four_ways[0] == 13


def test_the_scripts_empty_the_pouch_with_every_result():
    results = [result_of(f"emptied-{name}") for name in ("host", "guest", "drawn")]
    assert [(each.reason, each.winner) for each in results] == [
        ("emptied", 0),
        ("emptied", 1),
        ("emptied", None),
    ]


def test_the_solo_games_leave_the_stones_that_they_name():
    assert [66 - len(game.squares) for game in SOLO_GAMES.values()] == [1, 2, 3, 0]
    assert [result_of(name).reason for name in SOLO_GAMES] == ["blocked"] * 3 + ["emptied"]
