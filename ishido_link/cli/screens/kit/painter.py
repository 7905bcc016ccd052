"""Writes to the terminal the cells of a canvas that differ from the last one."""

from functools import lru_cache

from prompt_toolkit.output import ColorDepth, Output
from prompt_toolkit.styles import Style

from .canvas import Canvas, Cell
from .terminal import Depth

_SPILL = 4  # the most cells that any terminal gives to one of our letters

_attributes = lru_cache(maxsize=1024)(Style([]).get_attrs_for_style_str)


class Painter:
    """prompt_toolkit's renderer compares every cell of every row, and moves the cursor by counting
    widths. This skips unchanged rows, and lets no letter's width move another."""

    def __init__(self, output: Output, depth: Depth) -> None:
        self._output = output
        self._depth = ColorDepth(f"DEPTH_{depth.value}_BIT")
        self._shown: Canvas | None = None

    def forget(self) -> None:
        """The terminal may show anything, so the next paint starts afresh."""
        self._shown = None

    def paint(self, canvas: Canvas) -> None:
        output = self._output
        before = self._shown.rows if self._shown and self._shown.area == canvas.area else None
        output.hide_cursor()
        if before is None:
            output.reset_attributes()
            output.erase_screen()
        for y, row in enumerate(canvas.rows):
            if before is None or row != before[y]:
                self._paint_row(y, row, before[y] if before else None)
        output.reset_attributes()
        self._go_to(*canvas.caret or canvas.selection or (0, 0))
        if canvas.caret:
            output.show_cursor()
        self._shown = canvas

    def _paint_row(self, y: int, row: list[Cell], before: list[Cell] | None) -> None:
        output = self._output
        cursor, pen, spoilt_until = -1, None, 0
        for x, cell in enumerate(row):
            letter, style = cell
            if not letter or (before and x >= spoilt_until and cell == before[x]):
                continue
            if x != cursor:
                self._go_to(x, y)
            if style != pen:
                output.set_attributes(_attributes(pen := style), self._depth)
            cursor = x + 1
            wide = cursor < len(row) and not row[cursor][0]
            if wide or len(letter) > 1:
                # Terminals disagree on these. Clear the letter's room, and mend what it may run into.
                output.write(" " * (1 + wide))
                self._go_to(x, y)
                cursor, spoilt_until = -1, x + _SPILL
            output.write(letter)

    def _go_to(self, x: int, y: int) -> None:
        self._output.cursor_goto(y + 1, x + 1)
