"""Stones and squares. Both are small integers that print in the game's notation."""

from __future__ import annotations

from .errors import NotationError
from .text import quote

COLUMNS = 12
ROWS = 8
COLUMN_LETTERS = "ABCDEFGHIJKL"
COLOUR_LETTERS = "abcdef"


class Stone(int):
    """One of the 36 kinds of stone, numbered `6 * symbol + colour` and written like `3c`."""

    __slots__ = ()

    @classmethod
    def parse(cls, text: str) -> Stone:
        stone = _STONE_NAMES.get("".join(text.split()).lower())
        if stone is None:
            raise NotationError(f"{quote(text)} is not a stone; write a symbol 1-6 and a colour a-f, like 3c")
        return stone

    @property
    def symbol(self) -> int:
        """0 to 5."""
        return self // 6

    @property
    def colour(self) -> int:
        """0 to 5."""
        return self % 6

    def __bool__(self) -> bool:
        return True

    def __repr__(self) -> str:
        return f"{self.symbol + 1}{COLOUR_LETTERS[self.colour]}"


class Square(int):
    """One of the 96 squares, numbered `12 * row + column` and written like `F3`."""

    __slots__ = ()

    @classmethod
    def parse(cls, text: str) -> Square:
        square = _SQUARE_NAMES.get("".join(text.split()).upper())
        if square is None:
            raise NotationError(f"{quote(text)} is not a square; write a column A-L and a row 1-8, like F3")
        return square

    @classmethod
    def at(cls, column: int, row: int) -> Square:
        """The square in this column and row, both counted from 0."""
        if not (0 <= column < COLUMNS and 0 <= row < ROWS):
            raise NotationError(f"column {column + 1}, row {row + 1} is off the board")
        return SQUARES[row * COLUMNS + column]

    @property
    def column(self) -> int:
        """0 to 11."""
        return self % COLUMNS

    @property
    def row(self) -> int:
        """0 to 7, from the top."""
        return self // COLUMNS

    @property
    def on_border(self) -> bool:
        return self.column in (0, COLUMNS - 1) or self.row in (0, ROWS - 1)

    def __bool__(self) -> bool:
        return True

    def __repr__(self) -> str:
        return f"{COLUMN_LETTERS[self.column]}{self.row + 1}"


STONES = tuple(Stone(number) for number in range(36))
SQUARES = tuple(Square(number) for number in range(COLUMNS * ROWS))
_STONE_NAMES = {str(stone): stone for stone in STONES}
_SQUARE_NAMES = {str(square): square for square in SQUARES}

OPENING_SQUARES = tuple(Square.parse(name) for name in ("A1", "L1", "A8", "L8", "F4", "G5"))

NEIGHBOURS = tuple(
    tuple(
        Square.at(square.column + across, square.row + down)
        for across, down in ((0, -1), (0, 1), (-1, 0), (1, 0))
        if 0 <= square.column + across < COLUMNS and 0 <= square.row + down < ROWS
    )
    for square in SQUARES
)
