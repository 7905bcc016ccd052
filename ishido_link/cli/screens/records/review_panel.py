"""The column beside the reviewed board: the standing, the verdict on one move, and the totals."""

from collections.abc import Callable, Sequence

from ishido_link.bots.review import Grade, Unit

from ..board.tiles import chip
from ..game.narration import WAYS
from ..kit.canvas import Area, Canvas, Span
from ..kit.chrome import clicked
from ..kit.look import Look
from ..kit.text import clip, count
from . import review_words as words
from .review_graph import FOUR_WAY, GRADE_MARKS, TURNING_POINT, graph_title
from .summary import outcome
from .timeline import Timeline

_TOTALS_ROWS = 4
_STORY_ROWS = 12  # a taller panel lists the moves too


def draw_panel(
    canvas: Canvas,
    look: Look,
    area: Area,
    timeline: Timeline,
    shown: int,
    side: int,
    go_to: Callable[[int], None],
) -> None:
    game, names = timeline.positions[shown], timeline.record.players
    seats = range(len(names))
    _draw_row(
        canvas,
        area,
        area.y,
        ("", ""),
        [(name, _name_style(look, seat == side)) for seat, name in enumerate(names)],
    )
    _draw_row(
        canvas,
        area,
        area.y + 1,
        ("Score", look.dim),
        [(f"{game.score(seat):,}", look.strong) for seat in seats],
    )
    four_ways = [(str(standing.four_ways), look.text) for standing in game.standings]
    _draw_row(canvas, area, area.y + 2, ("Four-ways", look.dim), four_ways)
    y = area.y + 3 + (area.height > 20)
    _draw_totals(canvas, look, area._replace(y=area.bottom - _TOTALS_ROWS), timeline)
    story = Area(area.x, y, area.width, area.bottom - _TOTALS_ROWS - y)
    if (spare := story.height - _STORY_ROWS - 1) >= 3:
        _draw_moves(
            canvas,
            look,
            Area(area.x, story.bottom - spare - 1, area.width, spare),
            timeline,
            shown,
            side,
            go_to,
        )
        story = story._replace(height=_STORY_ROWS)
    round_or_move = "Round" if timeline.two_boards else "Move"
    _draw_heading(canvas, look, story, f"{round_or_move} {shown} of {timeline.last}")
    story = story._replace(y=story.y + 1, height=story.height - 1)
    for text, style in (_story if shown else _introduction)(look, timeline, shown, side):
        if text:
            y = canvas.paragraph(story, text, style)
            story = story._replace(y=y, height=story.bottom - y)


def _name_style(look: Look, followed: bool) -> str:
    return f"{look.accent} underline" if followed else look.text


def _draw_row(canvas: Canvas, area: Area, y: int, label: Span, values: Sequence[Span]) -> None:
    canvas.put(area.x, y, *label)
    width = (area.width - len("Four-ways")) // len(values)
    for after, (text, style) in enumerate(reversed(values)):
        canvas.put_right(area.right - after * width, y, clip(text, width - 1), style)


def _draw_heading(canvas: Canvas, look: Look, area: Area, text: str) -> None:
    canvas.put(area.x, area.y, "─" * area.width, look.line)
    canvas.put(area.x, area.y, f"{text} ", look.accent)


def _introduction(look: Look, timeline: Timeline, shown: int, side: int) -> list[Span]:
    winner = timeline.positions[-1].result.winner
    slip, blunder = GRADE_MARKS.values()
    return [
        (words.conclusion(timeline.review, winner) if timeline.judged else "The opening.", look.strong),
        (" ", look.text),
        (f"The graph shows {graph_title(timeline, side)}.", look.dim),
        (f"{slip} slip   {blunder} blunder", look.dim),
        (f"{TURNING_POINT} turning point\n{FOUR_WAY} four-way", look.dim),
    ]


def _story(look: Look, timeline: Timeline, shown: int, side: int) -> list[Span]:
    unit, player = timeline.review.unit, timeline.player_at(shown, side)
    story = [(_what_happened(timeline, shown, side), look.text)]
    if verdict := timeline.verdict(shown, side):
        good = not words.has_better(verdict, unit)
        style = look.warning if verdict.grade is Grade.BLUNDER else look.good if good else look.strong
        story += [(words.on_choice(verdict, unit), style), (words.on_draw(verdict, unit), look.text)]
    if blocking := timeline.blocking(shown, side):
        story.append((words.on_draw(blocking, unit), look.text))
    if shown == timeline.last:
        story.append((outcome(timeline.positions[-1], timeline.record.players), look.strong))
    for number, (step, owner) in enumerate(points := timeline.turning_points, start=1):
        if step == shown and (owner == player or not timeline.two_boards):
            story.append((f"{TURNING_POINT} Turning point {number} of {len(points)}", look.accent))
    return story


def _what_happened(timeline: Timeline, shown: int, side: int) -> str:
    name = timeline.record.players[timeline.player_at(shown, side)]
    move, ways = timeline.move(shown, side), timeline.ways(shown, side)
    if move is None:
        return f"{name}'s board is blocked."
    if move.square is None or ways is None:
        return f"{name} passed."
    points = timeline.board(shown - 1, side).points_for(move.square)
    return f"{name} made a {WAYS[ways]} on {move.square}, for {count(points, 'point')}."


def _draw_totals(canvas: Canvas, look: Look, area: Area, timeline: Timeline) -> None:
    review = timeline.review
    if not timeline.judged:
        share = len(review.verdicts) / timeline.reviewer.total
        _draw_heading(canvas, look, area, f"Judging: {share:.0%}")
        canvas.put(area.x, area.y + 1, "━" * round(share * area.width), look.accent)
        return
    _draw_heading(
        canvas, look, area, "In all, as " + ("chances" if review.unit is Unit.CHANCE else "four-ways")
    )
    players = review.players
    rows = {
        "Mistakes": [words.figure(-player.loss, review.unit) for player in players],
        "Luck": [words.figure(player.luck, review.unit) for player in players],
        "Played as": [player.step or "-" for player in players],
    }
    for y, (label, values) in enumerate(rows.items(), area.y + 1):
        _draw_row(canvas, area, y, (label, look.dim), [(value, look.strong) for value in values])


def _draw_moves(
    canvas: Canvas,
    look: Look,
    area: Area,
    timeline: Timeline,
    shown: int,
    side: int,
    go_to: Callable[[int], None],
) -> None:
    """The moves round the one shown, each with what it cost."""
    first = max(1, min(shown - area.height // 2, timeline.last + 1 - area.height))
    for y, step in enumerate(range(first, min(first + area.height, timeline.last + 1)), area.y):
        move, ways = timeline.move(step, side), timeline.ways(step, side)
        style = look.accent if step == shown else look.good if ways == 4 else look.dim
        x = canvas.put(area.x, y, f"{step:>2} ", style)
        if move and move.stone and ways is not None:
            canvas.spans(x, y, [chip(look, move.stone), (f" {move.square} {WAYS[ways]}", style)])
        else:
            canvas.put(x, y, "pass" if move else "blocked", style)
        if (verdict := timeline.verdict(step, side)) and verdict.grade:
            cost = f"{words.figure(-verdict.loss, timeline.review.unit)} {GRADE_MARKS[verdict.grade]}"
            canvas.put_right(
                area.right, y, cost, look.warning if verdict.grade is Grade.BLUNDER else look.text
            )
        canvas.on_mouse(Area(area.x, y, area.width, 1), clicked(go_to, step))
