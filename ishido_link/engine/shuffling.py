"""What a shuffle costs, and who can have one."""

from .errors import IshidoError
from .game import Game, Reason
from .rules import four_way_bonus, shuffle_cost


class CannotShuffle(IshidoError):
    pass


def quote_shuffle(game: Game) -> int:
    """The price of the next shuffle, or the reason why there can be none."""
    if game.reason not in (Reason.UNFINISHED, Reason.BLOCKED):
        raise CannotShuffle(f"the game is over ({game.reason})")
    if len(set(game.left)) < 2:
        raise CannotShuffle("a shuffle would change nothing now")
    paid = shuffle_cost(game.shuffles)
    price = shuffle_cost(game.shuffles + 1) - paid
    # The bonus for stones left cannot be spent: the shuffle takes it away again.
    standing = game.standings[0]
    means = standing.points + four_way_bonus(game.rules.scoring, standing.four_ways) - paid
    if means < price:
        raise CannotShuffle(f"a shuffle costs {price} points, and you have {max(0, means)}")
    return price
