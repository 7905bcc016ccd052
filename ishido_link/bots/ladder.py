"""The steps below `master`: its first sight of each move, blurred by noise."""

from collections.abc import Iterator
from random import Random

from ishido_link.engine import SQUARES, Game, Square

from .master import MasterBot

# The deviation of the normal noise on each move's value, by the number of players on the board.
_NOISE = {
    1: {"novice": 0.75, "casual": 0.415, "club": 0.263, "expert": 0.147, "master": 0},  # four-ways to come
    2: {"novice": 0.1875, "casual": 0.0975, "club": 0.05875, "expert": 0.03, "master": 0},  # from -1 to 1
}


def noise_of(step: str, players: int) -> float:
    return _NOISE[players][step]


class LadderBot(MasterBot):
    """Misses small differences often and large ones seldom, as a person does."""

    def __init__(self, random: Random, step: str) -> None:
        super().__init__(random)
        self.step = step

    def _ideas(self, game: Game) -> Iterator[Square]:
        from .search.lookahead import first_sight

        moves, values = first_sight(game)
        noise = noise_of(self.step, game.players)
        blurred = [self.random.gauss(value, noise) for value in values]
        yield SQUARES[moves.squares[blurred.index(max(blurred))]]
