"""The steps below `master`: its first sight of each move, blurred by noise."""

from collections.abc import Iterator
from random import Random

from ishido_link.engine import SQUARES, Game, Square

from .master import MasterBot

# The deviation of the normal noise on each move's value, in four-ways to come.
_NOISE = {"novice": 0.75, "casual": 0.38, "club": 0.255, "expert": 0.15, "master": 0}
# On a shared board values run from -1 to 1, and moves lie closer together.
_SCALE = {1: 1, 2: 0.25}


def noise_of(step: str, players: int) -> float:
    return _NOISE[step] * _SCALE[players]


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
