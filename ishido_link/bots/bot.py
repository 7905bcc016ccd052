"""What every computer player can do."""

from abc import ABC, abstractmethod
from enum import Enum, auto
from random import Random

from ishido_link.engine import Game, Square


class Decline(Enum):
    """What a bot may do in place of a placement."""

    WAIT = auto()
    RESIGN = auto()


class Bot(ABC):
    """A bot sees a `Game`, which does not hold the order of the pouch."""

    # A bot that searches is run in a worker thread, so that the screen and the link stay alive.
    searches = False
    resigns_out_of_turn = False

    def __init__(self, random: Random) -> None:
        self.random = random

    @abstractmethod
    def choose(self, game: Game, seconds: float | None = None) -> Square | Decline:
        """A move for the player to move, within `seconds` if the turn is timed."""
