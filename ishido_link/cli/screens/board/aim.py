"""Where the player is aiming."""

from ishido_link.engine import COLUMNS, ROWS, SQUARES, Square
from ishido_link.engine.pieces import COLUMN_LETTERS

ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}


class Aim:
    """A cursor that follows the arrows and typed coordinates."""

    def __init__(self, square: Square = SQUARES[40]) -> None:
        self.square = square
        self.resting = True  # until the player aims

    def point(self, square: Square) -> None:
        self.square, self.resting = square, False

    def key(self, key: str) -> bool:
        """Obey a key, if it is one that aims."""
        column, row = self.square.column, self.square.row
        if key in ARROWS:
            across, down = ARROWS[key]
            column, row = (column + across) % COLUMNS, (row + down) % ROWS
        elif len(key) == 1 and key in "abcdefghijklABCDEFGHIJKL":
            column = COLUMN_LETTERS.index(key.upper())
        elif len(key) == 1 and key in "12345678":
            row = int(key) - 1
        else:
            return False
        self.point(Square.at(column, row))
        return True
