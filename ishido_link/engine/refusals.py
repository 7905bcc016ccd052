"""Why a move is refused."""

from enum import StrEnum

from .errors import IshidoError


class Refusal(StrEnum):
    GAME_OVER = "game-over"
    NO_STONE = "no-stone"
    STONE_WAITING = "stone-waiting"
    NOT_IN_POUCH = "not-in-pouch"
    BAD_OPENING = "bad-opening"
    OFF_BOARD = "off-board"
    OCCUPIED = "occupied"
    NO_NEIGHBOUR = "no-neighbour"
    MISMATCH = "mismatch"
    NEEDS_SYMBOL = "needs-symbol"
    NEEDS_COLOUR = "needs-colour"
    NO_PASSING = "no-passing"
    NO_OPPONENT = "no-opponent"
    SOLITAIRE_ONLY = "solitaire-only"


class IllegalMove(IshidoError):
    """A move that the rules forbid. `refusal` is for programs, the text for people."""

    def __init__(self, refusal: Refusal, text: str) -> None:
        super().__init__(refusal, text)
        self.refusal = refusal

    def __str__(self) -> str:
        return str(self.args[1])
