"""Finds the games of ishido_link/conformance/scripted_games.py, and prints each one's seed and squares.

Both players see the coming stones and work towards the same end. It tries one seed after another, and always
finds the same games.
"""

from itertools import count

from ishido_link.conformance.opponent.plans import four_way_prospects, towards_emptied
from ishido_link.engine import Deal, Level, Reason, Rules


def for_four_ways_of(player):
    def plan(game, coming):
        theirs = game.player == player
        gain = four_way_prospects(game, coming[theirs::2])
        for square in gain:
            if theirs and game.board.ways(square) == 4:
                gain[square] += 1
        return max(gain, key=gain.get)

    return plan


def emptied_with(winner):
    return lambda game: game.reason is Reason.EMPTIED and game.result.winner == winner


def skipping_at_the_end(game, coming):
    return towards_emptied(game, coming) if len(coming) >= 4 else min(game.legal, key=game.points_for)


def blocked_with(stones_left):
    return lambda game: game.stones_left == stones_left


WANTED = {
    "host-thirteen": (Level.BEGINNER, for_four_ways_of(0), lambda game: game.standings[0].four_ways == 13),
    "guest-thirteen": (Level.BEGINNER, for_four_ways_of(1), lambda game: game.standings[1].four_ways == 13),
    "emptied-host": (Level.ADVANCED, towards_emptied, emptied_with(0)),
    "emptied-guest": (Level.ADVANCED, towards_emptied, emptied_with(1)),
    "emptied-drawn": (Level.ADVANCED, towards_emptied, emptied_with(None)),
    "one-left": (Level.ADVANCED, towards_emptied, blocked_with(1)),
    "two-left": (Level.ADVANCED, towards_emptied, blocked_with(2)),
    "three-left": (Level.ADVANCED, towards_emptied, blocked_with(3)),
    "emptied-by-skips": (Level.ADVANCED, skipping_at_the_end, blocked_with(0)),
}


def played(seed, level, plan):
    deal = Deal.from_seed(seed)
    game = deal.start(Rules(level), players=2)
    while not game.over:
        game = deal.place(game, plan(game, deal.order[game.turn :]))
    return game


if __name__ == "__main__":
    for name, (level, plan, is_wanted) in WANTED.items():
        seeds = (f"script-{number}" for number in count())
        seed = next(seed for seed in seeds if is_wanted(played(seed, level, plan)))
        print(name, seed, *(move.square for move in played(seed, level, plan).moves), flush=True)
