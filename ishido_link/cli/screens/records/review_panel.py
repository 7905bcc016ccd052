"""The column beside the reviewed board: the standing, the verdict on one move, and the totals."""

from collections.abc import Sequence

from ishido_link.bots.review import Grade, Unit

from ..board.tiles import chip
from ..game.narration import WAYS
from ..kit.canvas import Area, Canvas, Span
from ..kit.chrome import clicked
from ..kit.look import Look
from ..kit.text import clip, count
from . import review_words as words
from .bookmark import Bookmark
from .review_graph import FOUR_WAY, GRADE_MARKS, TURNING_POINT, graph_title
from .summary import outcome
from .timeline import Timeline

_TOTALS_ROWS = 4
_STORY_ROWS = 12  # a taller panel lists the moves too


def draw_panel(canvas: Canvas, look: Look, area: Area, at: Bookmark) -> None:
    _draw_standing(canvas, look, area, at)
    totals = Area(area.x, area.bottom - _TOTALS_ROWS, area.width, _TOTALS_ROWS)
    _draw_totals(canvas, look, totals, at.timeline)
    y, bottom = area.y + 3 + (area.height > 20), totals.y
    if bottom - y > _STORY_ROWS + 3:
        bottom = y + _STORY_ROWS
        _draw_moves(canvas, look, Area(area.x, bottom, area.width, totals.y - bottom - 1), at)
    heading = f"{'Round' if at.timeline.two_boards else 'Move'} {at.step} of {at.timeline.last}"
    _draw_heading(canvas, look, area._replace(y=y), heading)
    y += 1
    for text, style in (_story if at.step else _introduction)(look, at):
        if text:
            y = canvas.paragraph(Area(area.x, y, area.width, bottom - y), text, style)


def _draw_standing(canvas: Canvas, look: Look, area: Area, at: Bookmark) -> None:
    game, names = at.timeline.positions[at.step], list(enumerate(at.timeline.record.players))
    rows = {
        "": [(name, f"{look.accent} underline" if seat == at.side else look.text) for seat, name in names],
        "Score": [(f"{game.score(seat):,}", look.strong) for seat, _ in names],
        "Four-ways": [(str(standing.four_ways), look.text) for standing in game.standings],
    }
    for y, (label, values) in enumerate(rows.items(), area.y):
        _draw_row(canvas, area, y, (label, look.dim), values)


def _draw_row(canvas: Canvas, area: Area, y: int, label: Span, values: Sequence[Span]) -> None:
    canvas.put(area.x, y, *label)
    width = (area.width - len("Four-ways")) // len(values)
    for after, (text, style) in enumerate(reversed(values)):
        canvas.put_right(area.right - after * width, y, clip(text, width - 1), style)


def _draw_heading(canvas: Canvas, look: Look, area: Area, text: str) -> None:
    canvas.put(area.x, area.y, "─" * area.width, look.line)
    canvas.put(area.x, area.y, f"{text} ", look.accent)


def _introduction(look: Look, at: Bookmark) -> list[Span]:
    timeline = at.timeline
    winner = timeline.positions[-1].result.winner
    slip, blunder = GRADE_MARKS.values()
    return [
        (words.conclusion(timeline.review, winner) if timeline.judged else "The opening.", look.strong),
        (" ", look.text),
        (f"The graph shows {graph_title(timeline, at.side)}.", look.dim),
        (f"{slip} slip   {blunder} blunder", look.dim),
        (f"{TURNING_POINT} turning point\n{FOUR_WAY} four-way", look.dim),
    ]


def _story(look: Look, at: Bookmark) -> list[Span]:
    timeline, shown, side = at.timeline, at.step, at.side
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


def _draw_moves(canvas: Canvas, look: Look, area: Area, at: Bookmark) -> None:
    """The moves round the one shown, each with what it cost."""
    timeline, shown, side = at.timeline, at.step, at.side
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
        canvas.on_mouse(Area(area.x, y, area.width, 1), clicked(at.go_to, step))
