"""The whole game under the board: a graph, and a line that marks what happened."""

import math

from ishido_link.bots.review import Grade, Unit

from ..kit.canvas import Area, Canvas, Span
from ..kit.graph import draw_graph
from ..kit.look import Look
from .bookmark import Bookmark
from .timeline import Timeline

FOUR_WAY, TURNING_POINT = "◆", "▲"
GRADE_MARKS = {Grade.SLIP: "?", Grade.BLUNDER: "×"}


def graph_title(timeline: Timeline, side: int) -> str:
    name = timeline.record.players[side]
    if timeline.review.unit is Unit.CHANCE:
        return f"{name}'s chance of winning"
    return f"{name}'s lead in likely four-ways" if timeline.two_boards else "the four-ways likely by the end"


def draw_game_graph(canvas: Canvas, look: Look, area: Area, at: Bookmark) -> None:
    timeline, shown, side = at.timeline, at.step, at.side
    values, above = timeline.outlook(side), area._replace(height=area.height - 1)
    known = [value for value in values if value is not None] or [0]
    reach = max(1, math.ceil(max(map(abs, known))))
    if timeline.review.unit is Unit.CHANCE:
        low, high, middle, form = 0, 1, 0.5, "{:4.0%}"
    elif timeline.two_boards:
        low, high, middle, form = -reach, reach, 0, "{:+3d}"
    else:
        low, high, middle, form = max(0, math.ceil(min(known)) - 1), reach, None, "{:2d}"
    marks = _marks(look, timeline, side)
    styles = {step: style for step, (mark, style) in marks.items() if mark in GRADE_MARKS.values()}
    styles[shown] = look.accent
    plot = draw_graph(canvas, look, above, values, low, high, label=form.format, middle=middle, styles=styles)

    y = area.bottom - 1
    canvas.put(plot.area.x, y, "─" * plot.area.width, look.line)
    for step, mark in marks.items():
        canvas.put(plot.x_of(step), y, *mark)
    canvas.put(
        plot.x_of(shown), y, marks.get(shown, "●")[0], look.selected if shown in marks else look.accent
    )
    canvas.on_mouse(plot.area._replace(height=area.height), lambda x, _: at.go_to(plot.indices_at(x)[0]))


def _marks(look: Look, timeline: Timeline, side: int) -> dict[int, Span]:
    marks = {
        step: (FOUR_WAY, look.good) for step in range(timeline.last + 1) if timeline.ways(step, side) == 4
    }
    for step, player in timeline.turning_points:
        if player == side or not timeline.two_boards:
            marks[step] = (TURNING_POINT, look.strong)
    for step in range(timeline.last + 1):
        if (verdict := timeline.verdict(step, side)) and verdict.grade:
            style = look.warning if verdict.grade is Grade.BLUNDER else look.text
            marks[step] = (GRADE_MARKS[verdict.grade], style)
    return marks
