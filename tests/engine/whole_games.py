"""Games played to their end by simple rules, which no change to the bots can alter."""

from datetime import date

from ishido_link.engine import Deal
from ishido_link.engine.challenges import Challenge, token_of
from ishido_link.engine.challenges.daily import daily_seed

DAY = date(2025, 3, 4)
DAILY = daily_seed(DAY)


def best(game):
    return max(game.legal, key=game.points_for)


def first(game):
    return game.legal[0]


def last(game):
    return game.legal[-1]


def challenge(name="Ada", choose=best, seed=DAILY, number=1, rules=None, assisted=False):
    deal = Deal.from_seed(seed, number)
    game = deal.start(rules)
    while not game.over:
        game = deal.place(game, choose(game))
    return Challenge(name, deal.proof, game, assisted)


def token(*arguments, **options):
    return token_of(challenge(*arguments, **options))
