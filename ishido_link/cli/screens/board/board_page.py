"""The layout that the lesson and the replay share: a board, a panel beside it and a few words below."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from ishido_link.engine import Square

from ..kit.canvas import Area, Canvas
from ..kit.chrome import draw_keys
from ..kit.look import Look
from .tiles import Scale
from .view import BoardView, board_size, draw_board, largest_scale

_PANEL_WIDTH, _WIDEST_PANEL = 25, 34
_OTHER_ROWS = 4  # the title, two for words and the keys


class Rooms(NamedTuple):
    title: Area
    panel: Area
    words: Area
    scale: Scale


def draw_board_page(
    canvas: Canvas,
    look: Look,
    view: BoardView,
    hints: Sequence[tuple[str, str]],
    press: Callable[[str], None],
    on_click: Callable[[Square], object],
    on_hover: Callable[[Square], object] | None = None,
) -> Rooms:
    scale = largest_scale(canvas.area.width - _PANEL_WIDTH - 3, canvas.area.height - _OTHER_ROWS)
    width, height = board_size(scale)
    panel_width = min(_WIDEST_PANEL, canvas.area.width - width - 3)
    spare = min(3, canvas.area.height - height - _OTHER_ROWS)  # to part the title, the words and the keys
    page = canvas.area.centred(width + panel_width + 3, height + _OTHER_ROWS + spare)
    top = page.y + 1 + (spare > 1)
    draw_board(canvas, look, page.x, top, scale, view, on_click, on_hover)
    line = Area(page.x + 2, page.y, page.width - 3, 1)
    draw_keys(canvas, look, line._replace(y=page.bottom - 1), hints, press)
    panel = Area(page.x + width + 2, top + 1, panel_width, height - 2)
    return Rooms(line, panel, line._replace(y=top + height, height=2), scale)
