"""Cards that lie over the board: the score screen and the view into the pouch."""

from collections.abc import Sequence

from ishido_link.engine import Stone
from ishido_link.engine.rules import shuffle_cost
from ishido_link.table import events

from ..board.tiles import SMALLEST
from ..board.view import draw_stone
from ..kit.canvas import Area, Canvas
from ..kit.chrome import draw_box
from ..kit.look import Look
from ..kit.text import clip, wrap
from . import narration
from .table_state import TableState

_CARD_WIDTH = 48
_POUCH_COLUMNS = 11


def draw_score_card(canvas: Canvas, look: Look, over: Area, state: TableState) -> None:
    assert state.ended
    game, width = state.game, _CARD_WIDTH - 6
    why = narration.why_over(game, state.players)
    rows = _score_rows(state.ended)
    notes = [line for note in _notes(state, state.ended) for line in wrap(note, width)]
    above = len(wrap(why, width)) + 2 + (game.players > 1)
    notes = notes[: over.height - above - len(rows) - 6]
    height = above + len(rows) + 2 + len(notes) + 4
    room = draw_box(canvas, look, _card_area(over, _CARD_WIDTH, height), "Game over")
    room = room.centred(width, height - 4)
    verdict = narration.verdict(game, state.players)
    if game.players > 1 and state.you is not None and game.result.winner == state.you:
        verdict = f"★ {verdict} ★"
    canvas.put_centred(room, room.y, verdict, look.accent)
    for y, line in enumerate(wrap(why, width), room.y + 1):
        canvas.put_centred(room, y, line, look.text)
    y = room.y + above
    edges = [room.right - 14 * (game.players - 1 - seat) for seat in range(game.players)]
    if game.players > 1:
        for edge, name in zip(edges, state.players, strict=True):
            canvas.put_right(edge, y - 1, clip(name, 13), look.strong)
    for label, values in rows:
        total = label == "Final score"
        if total:
            canvas.put(room.x, y, "─" * room.width, look.line)
            y += 1
        canvas.put(room.x, y, label, look.strong if total else look.dim)
        for edge, value in zip(edges, values, strict=True):
            canvas.put_right(edge, y, f"{value:,}", look.accent if total else look.text)
        y += 1
    for row, note in enumerate(notes, y + 1):
        canvas.put_centred(room, row, note, look.dim)


def _card_area(over: Area, width: int, height: int) -> Area:
    """A small board is covered whole, rather than left with slivers of stones showing."""
    return over if over.width - width < SMALLEST.width else over.centred(width, height)


def _score_rows(ended: events.Ended) -> list[tuple[str, list[int]]]:
    game = ended.game
    seats = range(game.players)
    rows = [
        ("Score", [game.standings[seat].points for seat in seats]),
        ("Four-ways", [game.standings[seat].four_ways for seat in seats]),
        ("Bonus", [game.bonus(seat) for seat in seats]),
    ]
    if game.shuffles:
        rows.append(("Shuffles", [-shuffle_cost(game.shuffles)]))
    return [*rows, ("Final score", [game.score(seat) for seat in seats])]


def _notes(state: TableState, ended: events.Ended) -> list[str]:
    notes = [f"Stones left: {ended.game.stones_left}"]
    if len(ended.wins) == 2:
        notes[0] += f" · Tally: {ended.wins[0]}-{ended.wins[1]}"
    if ended.high_score is not None:
        notes[0] += f" · High score: {ended.high_score:,}"
    if ended.rank:
        notes.append("A new high score!" if ended.rank == 1 else f"Number {ended.rank} in the high scores!")
    elif ended.assisted:
        notes.append("Assisted, so not in the high scores.")
    if ended.seed:
        number = ended.record.proof.number if ended.record.proof else 1
        notes.append(f"Seed: {ended.seed}" + (f", deal {number}" if number > 1 else ""))
    return notes


def draw_standings(canvas: Canvas, look: Look, area: Area, standings: events.Standings) -> None:
    """A tournament so far, in the panel's place."""
    canvas.put(area.x, area.y, "Standings", look.accent)
    canvas.put(area.x, area.y + 1, "─" * area.width, look.line)
    scores = [score for _, score in standings.scores]
    rows = [(f"{scores.index(score) + 1:>2} {name}", f"{score:,}") for name, score in standings.scores]
    rows += [(f"   {name}", "to play") for name in standings.to_play]
    if len(rows) > area.height - 2:
        rows[area.height - 3 :] = [(f"   and {len(rows) - area.height + 3} more", "")]
    for y, (name, score) in enumerate(rows, area.y + 2):
        canvas.put(area.x, y, name, look.text, area.width - len(score) - 1)
        canvas.put_right(area.right, y, score, look.strong if score[:1].isdigit() else look.dim)


def draw_pouch_card(canvas: Canvas, look: Look, over: Area, stones: Sequence[Stone]) -> None:
    rows = max(1, -(-len(stones) // _POUCH_COLUMNS))
    box = _card_area(over, _POUCH_COLUMNS * SMALLEST.width + 6, rows * SMALLEST.height + 6)
    room = draw_box(canvas, look, box, "The stones to come")
    for index, stone in enumerate(stones):
        row, column = divmod(index, _POUCH_COLUMNS)
        draw_stone(
            canvas, look, room.x + column * SMALLEST.width, room.y + row * SMALLEST.height, stone, SMALLEST
        )
    text = "In reading order. Any key closes this." if stones else "The pouch is empty."
    canvas.put(room.x, room.bottom - 1, text, look.dim)
