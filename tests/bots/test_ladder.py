from itertools import pairwise
from random import Random

import pytest

from ishido_link.bots import LADDER, make_bot, step_above
from ishido_link.bots.search.lookahead import first_sight
from ishido_link.engine import Deal

from .games import ALL_RULES, crowded_game, played_by, rules_name

NOISY = LADDER[:-1]


@pytest.mark.parametrize("players", [1, 2])
@pytest.mark.parametrize("rules", ALL_RULES, ids=rules_name)
def test_every_step_plays_legally_with_and_without_a_timer(rules, players):
    games = crowded_game("legal", rules, players=players, timed=True)
    for step, game in zip(NOISY, (games[0], games[30], *games[-2:]), strict=True):
        bot = make_bot(step, Random(0))
        assert {bot.choose(game), bot.choose(game, 60)} <= set(game.legal)


@pytest.mark.parametrize("players", [1, 2])
def test_each_step_loses_less_than_the_one_below_in_the_same_positions(players):
    losses, bots = dict.fromkeys(NOISY, 0), {step: make_bot(step, Random(0)) for step in NOISY}
    for game in crowded_game("steps", players=players)[:40] * 2:
        values = dict(zip(game.legal, first_sight(game)[1], strict=True))
        for step, bot in bots.items():
            losses[step] += max(values.values()) - values[bot.choose(game)]
    assert all(lower > higher > 0 for lower, higher in pairwise(losses.values()))


def test_the_same_random_numbers_give_the_same_game():
    deal = Deal.from_seed("again")
    first, again, other = (played_by(make_bot("club", Random(seed)), deal).moves for seed in (1, 1, 2))
    assert first == again != other


def test_only_a_step_of_the_ladder_has_one_above_it():
    assert [step_above(name) for name in LADDER] == ["casual", "club", "expert", "master", None]
    assert step_above("greedy") is None
