"""The picture of one square or stone, at each size."""

from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from ishido_link.engine import Stone
from ishido_link.engine.pieces import COLOUR_LETTERS

from ..kit.canvas import Cell, Picture, cells
from ..kit.look import Glaze, Look
from ..kit.themes import PATTERNS

# Indexed by which quarters are inked: top left 1, top right 2, bottom left 4, bottom right 8.
_QUARTERS = " ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█"


class Scale(NamedTuple):
    """The size of a square, in cells. A cell is about twice as tall as it is wide."""

    width: int
    height: int


SCALES = (Scale(4, 2), Scale(6, 3), Scale(8, 4), Scale(10, 5))
SMALLEST = SCALES[0]


class Cursor(Enum):
    AIMING = auto()
    ARMED = auto()  # the next press places the stone


class Tile(NamedTuple):
    """Everything that one square shows."""

    stone: Stone | None = None
    on_border: bool = False
    last: bool = False
    cursor: Cursor | None = None
    carried: bool = False  # the stone hangs in the cursor, and is not placed yet
    mark: str = ""


_Grid = list[list[Cell]]


@lru_cache(maxsize=512)
def tile_picture(look: Look, scale: Scale, tile: Tile) -> Picture:
    ground = look.border if tile.on_border else look.inner
    if tile.stone is None:
        grid = _empty(look, scale, tile, ground)
    elif look.hatched:
        grid = _flat_stone(look, scale, tile.stone, tile.last)
    else:
        grid = _bevelled_stone(look, scale, tile.stone, tile.last)
    if tile.cursor:
        if tile.stone is not None and not (tile.carried or look.hatched):
            _rim(grid, look, look.glazes[tile.stone.colour])
        else:
            _frame(grid, look, tile, ground)
    return tuple(tuple(row) for row in grid)


def chip(look: Look, stone: Stone) -> tuple[str, str]:
    """A stone as a span of two cells, for lists and running text."""
    return look.symbols[stone.symbol] + COLOUR_LETTERS[stone.colour], _face_style(look, stone)


def _face_style(look: Look, stone: Stone) -> str:
    glaze = look.glazes[stone.colour]
    return look.style(glaze.ink, glaze.face) if look.coloured else "reverse"


def _write(grid: _Grid, look: Look, x: int, y: int, text: str, style: str) -> None:
    new = cells(text, style, look.unicode)[: len(grid[y]) - x]
    grid[y][x : x + len(new)] = new


def _empty(look: Look, scale: Scale, tile: Tile, ground: str) -> _Grid:
    width, height = scale
    style = look.style(look.grid if look.grid != ground else look.inner, ground)
    middle = (height - 1) // 2
    if look.coloured:
        row = " " * (width - 1) + ("▕" if look.unicode else "|")
        grid = [list(cells(row, style)) for _ in range(height - 1)]
        grid.append(list(cells(row, f"{style} underline")))
    else:
        row = ("░" if tile.on_border else " ") * (width - 1) + " "
        grid = [list(cells(row, style, look.unicode)) for _ in range(height)]
        if not tile.on_border:
            _write(grid, look, (width - 1) // 2, middle, look.dot, style)
    if tile.mark:
        x = (width - 1) // 2 - (len(tile.mark) > 2)
        _write(grid, look, x, middle, tile.mark, f"{look.style(look.chalk, ground)} bold")
    return grid


def _bevelled_stone(look: Look, scale: Scale, stone: Stone, last: bool) -> _Grid:
    width, height = scale
    glaze = look.glazes[stone.colour]
    face = look.style(glaze.ink, glaze.face)
    edge = look.style(glaze.face, glaze.side)
    grid = [[(" ", face)] * (width - 1) + [("▌", edge)] for _ in range(height - 1)]
    grid.append([("▀", edge)] * (width - 1) + [("▘", edge)])
    _engrave(grid, look, scale, stone, face)
    if last:
        grid[-1][:-1] = [("•", look.style(glaze.side_ink, glaze.side))] * (width - 1)
        grid[-1][-1] = (" ", edge)
    return grid


def _flat_stone(look: Look, scale: Scale, stone: Stone, last: bool) -> _Grid:
    width, height = scale
    face = _face_style(look, stone)
    gap = (" ", look.style(look.grid, look.grid))
    grid = [[(" ", face)] * (width - 1) + [gap] for _ in range(height - 1)]
    grid.append([(PATTERNS[stone.colour], f"{face} underline")] * (width - 1) + [gap])
    _engrave(grid, look, scale, stone, face)
    if last:
        for y in range(height):
            _write(grid, look, width - 1, y, "◄", f"{look.style(look.chalk, look.grid)} bold")
    return grid


def _engrave(grid: _Grid, look: Look, scale: Scale, stone: Stone, face: str) -> None:
    """The symbol, and the colour's letter beside it."""
    width, height = scale
    symbol, centre = look.symbols[stone.symbol], (width - 1) // 2
    if height < 4:
        grid[height - 2][centre] = (symbol, f"{face} bold")
    elif look.drawings:
        blank = "." * 10
        pixels = (blank,) * (height - 3) + look.drawings[stone.symbol] + (blank,)
        for y, (upper, lower) in enumerate(zip(pixels[::2], pixels[1::2], strict=False)):
            for x in range(5):
                quarters = upper[2 * x : 2 * x + 2] + lower[2 * x : 2 * x + 2]
                index = sum(1 << bit for bit, pixel in enumerate(quarters) if pixel == "#")
                grid[y][centre - 2 + x] = (_QUARTERS[index], face)
    else:
        for y in range(1, height - 1):
            grid[y][centre - 1 : centre + 2] = [(symbol, f"{face} bold")] * 3
    grid[0][width - 2] = (COLOUR_LETTERS[stone.colour], face)


def _rim(grid: _Grid, look: Look, glaze: Glaze) -> None:
    """The cursor on a placed stone: a rim that leaves the symbol and the letter clear."""
    width, height = len(grid[0]), len(grid)
    rim = look.style(glaze.rim, glaze.face)
    for y in range(height - 1):
        grid[y][0], grid[y][-1] = ("▌", rim), ("▐", rim)
    grid[0][1:-1] = [("▔", rim) if cell[0] == " " else cell for cell in grid[0][1:-1]]
    _write(grid, look, 0, height - 1, "▙" + "▄" * (width - 2) + "▟", rim)


def _frame(grid: _Grid, look: Look, tile: Tile, ground: str) -> None:
    """The cursor: a line round the square, in which a carried stone hangs."""
    width, height = len(grid[0]), len(grid)
    style = f"{look.style(look.armed if tile.cursor is Cursor.ARMED else look.chalk, ground)} bold"
    if look.unicode:
        lines = "╔╗╚╝═║║" if tile.cursor is Cursor.ARMED else "┏┓┗┛━┃┃"
    else:
        lines = "!!!!=!!" if tile.cursor is Cursor.ARMED else "><><-><"
    top_left, top_right, bottom_left, bottom_right, across, left, right = tuple(lines)
    for y in range(1, height - 1):
        grid[y][0], grid[y][-1] = (left, style), (right, style)
    if tile.stone is None and (height > 2 or not tile.mark):
        _write(grid, look, 1, 0, across * (width - 2), style)
    grid[0][0], grid[0][-1] = (top_left, style), (top_right, style)
    grid[-1][0], grid[-1][-1] = (bottom_left, style), (bottom_right, style)
    if tile.stone is None or tile.carried:
        _write(grid, look, 1, height - 1, across * (width - 2), style)
