"""The kinds of link game. Nothing else in the protocol names one."""

from ishido_link.engine import Terms

from .game_log import GameLog
from .one_board.lockstep import Lockstep
from .two_boards.rounds import Rounds


def kind_of(terms: Terms) -> type[GameLog]:
    return Rounds if terms.boards == 2 else Lockstep
