"""The kinds of link game. Nothing else in the protocol names one."""

from ishido_link.engine import Terms

from .features import Feature
from .game_log import GameLog
from .one_board.lockstep import Lockstep
from .two_boards.rounds import Rounds


def kind_of(terms: Terms) -> type[GameLog]:
    return Rounds if terms.boards == 2 else Lockstep


def needs_of(terms: Terms) -> frozenset[str]:
    """The features without which a peer would play on other terms than these, and not know it."""
    return kind_of(terms).needs | ({Feature.MARKS} if terms.marks else set())
