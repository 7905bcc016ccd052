"""The stones on the board, and where each kind of stone may go next.

`fits` holds 36 sets of 96 bits, one for each kind of stone. A placement changes only its own square
and its four neighbours, so it updates all 36 sets with a few operations on one integer.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from .pieces import COLUMNS, NEIGHBOURS, SQUARES, STONES, Square, Stone
from .refusals import IllegalMove, Refusal
from .rules import Level

EMPTY = 36

_WIDTH = len(SQUARES)
_ALL_SQUARES = (1 << _WIDTH) - 1
_ALL_STONES = (1 << len(STONES)) - 1
_AROUND = tuple(sum(1 << neighbour for neighbour in neighbours) for neighbours in NEIGHBOURS)
_SAME_SYMBOL = tuple(sum(1 << s for s in STONES if s.symbol == stone.symbol) for stone in STONES)
_SAME_COLOUR = tuple(sum(1 << s for s in STONES if s.colour == stone.colour) for stone in STONES)
_CELLS = tuple(bytes([stone]) for stone in STONES)
_SIDE_NAMES = {-COLUMNS: "above", COLUMNS: "below", -1: "to the left", 1: "to the right"}


@cache
def _spread(stones: int) -> int:
    """Turn a set of stones into the `fits` in which just those fit on A1. Few such sets can arise."""
    return sum(1 << (stone * _WIDTH) for stone in STONES if stones >> stone & 1)


_KEEP_OTHERS = tuple(
    _spread(_ALL_STONES) * (_ALL_SQUARES ^ _AROUND[square] ^ 1 << square) for square in SQUARES
)


class Board(NamedTuple):
    level: Level
    cells: bytes  # a stone's number, or EMPTY, for each square
    occupied: int
    fits: int

    @classmethod
    def empty(cls, level: Level) -> Board:
        jokers = 0 if level is Level.ADVANCED else _spread(_ALL_STONES) * _ALL_SQUARES
        return cls(level, bytes([EMPTY]) * _WIDTH, 0, jokers)

    def stone_at(self, square: int) -> Stone | None:
        cell = self.cells[square]
        return None if cell == EMPTY else STONES[cell]

    def stones(self) -> Iterator[tuple[Square, Stone]]:
        return ((SQUARES[square], STONES[cell]) for square, cell in enumerate(self.cells) if cell != EMPTY)

    def ways(self, square: int) -> int:
        """How many neighbours a stone would have here."""
        return (self.occupied & _AROUND[square]).bit_count()

    def legal_bits(self, stone: int) -> int:
        return self.fits >> (stone * _WIDTH) & _ALL_SQUARES

    def legal(self, stone: int) -> list[Square]:
        """The squares that take this stone, in reading order."""
        bits = self.fits >> (stone * _WIDTH) & _ALL_SQUARES
        squares = []
        while bits:
            highest = bits.bit_length() - 1
            squares.append(SQUARES[highest])
            bits ^= 1 << highest
        squares.reverse()
        return squares

    def put(self, square: int, stone: int) -> Board:
        """The board with this stone on an empty square, whether or not it fits there."""
        level, cells, occupied, fits = self
        cells = cells[:square] + _CELLS[stone] + cells[square + 1 :]
        occupied |= 1 << square
        fits &= _KEEP_OTHERS[square]
        for beside in NEIGHBOURS[square]:
            if cells[beside] != EMPTY:
                continue
            if occupied & _AROUND[beside] == 1 << square:
                fitting = _SAME_SYMBOL[stone] | _SAME_COLOUR[stone]
            else:
                fitting = _fitting_among(cells, beside, level)
            if fitting:
                fits |= _spread(fitting) << beside
        return Board(level, cells, occupied, fits)

    def refusal(self, square: int, stone: Stone) -> IllegalMove | None:
        """Why this stone may not go here, or None if it may."""
        if not 0 <= square < _WIDTH:
            return IllegalMove(Refusal.OFF_BOARD, "that square is off the board")
        if self.legal_bits(stone) >> square & 1:
            return None
        if self.cells[square] != EMPTY:
            return IllegalMove(Refusal.OCCUPIED, "a stone is already there")
        neighbours = {at: other for at in NEIGHBOURS[square] if (other := self.stone_at(at))}
        if not neighbours:
            return IllegalMove(Refusal.NO_NEIGHBOUR, "a stone must touch another stone")
        for at, other in neighbours.items():
            if other.symbol != stone.symbol and other.colour != stone.colour:
                side = _SIDE_NAMES[at - square]
                return IllegalMove(Refusal.MISMATCH, f"the stone {side} shares neither symbol nor colour")
        return _split_refusal(stone, list(neighbours.values()))


def _fitting_among(cells: bytes, square: int, level: Level) -> int:
    """The set of stones that fit on an empty square with two or more neighbours."""
    fitting = _ALL_STONES
    ways = one_symbol = one_colour = two_symbols = two_colours = 0
    for beside in NEIGHBOURS[square]:
        cell = cells[beside]
        if cell != EMPTY:
            symbol, colour = _SAME_SYMBOL[cell], _SAME_COLOUR[cell]
            fitting &= symbol | colour
            two_symbols |= one_symbol & symbol
            two_colours |= one_colour & colour
            one_symbol |= symbol
            one_colour |= colour
            ways += 1
    if level is Level.BEGINNER:
        return fitting
    # Counting a twin on both sides is safe: with every neighbour matching, a true split then exists.
    return fitting & (two_symbols & two_colours if ways == 4 else one_symbol & one_colour)


def _split_refusal(stone: Stone, neighbours: list[Stone]) -> IllegalMove:
    symbols = sum(other.symbol == stone.symbol for other in neighbours)
    colours = sum(other.colour == stone.colour for other in neighbours)
    if symbols < colours:
        refusal, plenty, lacking, lacking_count = Refusal.NEEDS_SYMBOL, "colour", "symbol", symbols
    else:
        refusal, plenty, lacking, lacking_count = Refusal.NEEDS_COLOUR, "symbol", "colour", colours
    who = "three" if lacking_count else {2: "both", 3: "all three", 4: "all four"}[len(neighbours)]
    only = "only " if lacking_count else ""
    needed = "two" if len(neighbours) == 4 else "one"
    return IllegalMove(
        refusal, f"{who} neighbours match {only}the {plenty}; {needed} must match the {lacking}"
    )
