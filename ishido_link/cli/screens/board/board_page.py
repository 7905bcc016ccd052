"""The layout that the lesson and the review share: boards, a panel beside them and some rows below."""

from typing import NamedTuple

from ..kit.canvas import Area
from .tiles import SMALLEST, Scale
from .view import board_size, largest_scale

_PANEL_WIDTH, _WIDEST_PANEL = 25, 38
_MARGINS = 3  # on both sides of the panel
_ROWS_BELOW = 3


class Rooms(NamedTuple):
    title: Area
    boards: list[Area]
    panel: Area
    below: Area
    keys: Area
    scale: Scale


def lay_out(window: Area, boards: int = 1, most_below: int = _ROWS_BELOW) -> Rooms:
    """A window too narrow for two boards gets one. Two have a free row above them, for names."""
    across, down = window.width - _PANEL_WIDTH - _MARGINS, window.height - _ROWS_BELOW - 2
    if across < boards * board_size(SMALLEST)[0] or down <= board_size(SMALLEST)[1]:
        boards = 1
    scale = largest_scale(across // boards, down - (boards > 1) - (most_below - _ROWS_BELOW) * (down > 36))
    width, height = board_size(scale)
    gap = int(boards > 1 or down - height > 3)
    below = min(most_below, _ROWS_BELOW + down - height - gap)
    panel_width = min(_WIDEST_PANEL, window.width - boards * width - _MARGINS)
    page = window.centred(boards * width + panel_width + _MARGINS, height + gap + below + 2)
    top, line = page.y + 1 + gap, Area(page.x + 2, page.y, page.width - _MARGINS, 1)
    return Rooms(
        line,
        [Area(page.x + index * width, top, width, height) for index in range(boards)],
        Area(page.x + boards * width + 2, top, panel_width, height),
        line._replace(y=top + height, height=below),
        line._replace(y=page.bottom - 1),
        scale,
    )
