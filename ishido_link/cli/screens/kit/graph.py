"""A row of figures as columns, eight steps to a line of text."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from .canvas import Area, Canvas
from .look import Look

_BLOCKS, _PLAIN_BLOCKS = " ▁▂▃▄▅▆▇█", " __..::##"
_STEPS = len(_BLOCKS) - 1
_WIDEST_COLUMN = 4


class Plot(NamedTuple):
    """Where the values were drawn, for a caller who marks some or answers a click."""

    area: Area
    length: int  # how many values

    def x_of(self, index: int) -> int:
        """The last column that shows this value."""
        return self.area.x + ((index + 1) * self.area.width - 1) // self.length

    def indices_at(self, across: int) -> range:
        """The values that one column shows: several, if there are more values than columns."""
        first = across * self.length // self.area.width
        return range(first, max(first + 1, (across + 1) * self.length // self.area.width))


def draw_graph(
    canvas: Canvas,
    look: Look,
    area: Area,
    values: Sequence[float | None],
    low: float,
    high: float,
    *,
    label: Callable[[float], str] = "{:g}".format,
    rule: float | None = None,
    styles: Mapping[int, str] | None = None,
) -> Plot:
    """Columns rise from `low`, and None leaves a gap. `label` words the two ends of the scale.

    `rule` is a level to draw a line at, and `styles` picks out some values by their index.
    """
    top, bottom = label(high), label(low)
    margin = max(len(top), len(bottom)) + 1
    canvas.put_right(area.x + margin - 1, area.bottom - 1, bottom, look.dim)
    canvas.put_right(area.x + margin - 1, area.y, top, look.dim)
    width = min(area.width - margin, _WIDEST_COLUMN * len(values))
    plot = Plot(Area(area.x + margin, area.y, width, area.height), len(values))

    def steps(value: float) -> int:
        return max(1, round((value - low) / ((high - low) or 1) * area.height * _STEPS))

    if rule is not None:
        rows, rest = divmod(steps(rule), _STEPS)
        canvas.put(plot.area.x, area.bottom - 1 - rows, ("╌" if rest else "_") * width, look.line)
    blocks, styles = _BLOCKS if look.unicode else _PLAIN_BLOCKS, styles or {}
    for across in range(width):
        indices = plot.indices_at(across)
        shown = [value for index in indices if (value := values[index]) is not None]
        style = next((styles[index] for index in indices if index in styles), look.dim)
        height = steps(sum(shown) / len(shown)) if shown else 0
        for row in range(min(area.height, -(-height // _STEPS))):
            block = blocks[min(_STEPS, height - row * _STEPS)]
            canvas.put(plot.area.x + across, area.bottom - 1 - row, block, style)
    return plot
