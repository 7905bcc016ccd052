"""Games for the bots to look at."""

import itertools
from random import Random

from ishido_link.engine import Deal, Level, Rules, Scoring

ALL_RULES = [Rules(level, scoring) for level in Level for scoring in Scoring]


def rules_name(rules):
    return f"{rules.level}-{rules.scoring}"


def crowded_game(seed, rules=None, **options):
    """Every position of a game with a four-way and many crowded squares, where the rules have most to say."""
    random = Random(seed)
    for number in itertools.count(1):
        deal = Deal.from_seed(seed, number)
        games = [deal.start(rules, **options)]
        while not (game := games[-1]).over:
            square = max(game.legal, key=lambda square: game.board.ways(square) + 2 * random.random())
            games.append(deal.place(game, square))
        if any(game.result.four_ways):
            break
    return games[:-1]


def several_deals(seed):
    """Processors round near ties differently, which can change one game's four-ways by several."""
    return [Deal.from_seed(seed, number) for number in range(1, 5)]


def played_by(bot, deal, rules=None):
    game = deal.start(rules)
    while not game.over:
        game = deal.place(game, bot.choose(game))
    return game
