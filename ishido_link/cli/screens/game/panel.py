"""Beside and above the board: whose turn it is, the touchstone, the scores, the pouch and the cable."""

import math

from ishido_link.engine.rules import FORFEIT_PASSES, shuffle_cost
from ishido_link.table.events import Mode

from ..board.tiles import Scale, chip
from ..board.view import draw_stone
from ..kit.canvas import Area, Canvas
from ..kit.look import Look
from ..kit.text import clip, count, pad, width_of
from . import narration
from .table_state import Stage, TableState

_MOVES_LISTED = 12
_POUCH_HEIGHT = 22  # stones in each of its three columns


def draw_cable(canvas: Canvas, look: Look, area: Area, state: TableState) -> None:
    """The two seats, and between them a cable whose arrow points at the player in control."""
    if len(state.players) == 1:
        x = canvas.put(area.x, area.y, narration.MODE_TITLES[state.started.mode], look.accent) + 1
        canvas.put(x, area.y, "─" * (area.right - x), look.line)
        return
    active = state.game.player if state.stage is Stage.PLAYING and not state.closed else None
    names = [
        f" {clip(name, 18)}{' (you)' if seat == state.you else ''} "
        for seat, name in enumerate(state.players)
    ]
    styles = [look.badge if seat == active else look.text for seat in (0, 1)]
    left = canvas.put(area.x, area.y, names[0], styles[0]) + 1
    length = canvas.put_right(area.right, area.y, names[1], styles[1]) - 1 - left
    cable = Area(left, area.y, length, 1)
    if state.link_lost is not None or state.closed:
        canvas.put(left, area.y, "○" + "╌" * (length - 2) + "○", look.dim)
        canvas.put_centred(cable, area.y, " ╳ closed ╳ " if state.closed else " ╳ link lost ╳ ", look.warning)
        return
    canvas.put(left, area.y, "○" + "─" * (length - 2) + "○", look.line)
    if active == 0:
        canvas.put(left, area.y, "◄" + "━" * (length // 2), look.accent)
    elif active == 1:
        canvas.put_right(cable.right, area.y, "━" * (length // 2) + "►", look.accent)


def draw_panel(canvas: Canvas, look: Look, area: Area, scale: Scale, state: TableState, now: float) -> None:
    game = state.game
    canvas.put(area.x, area.y, *_headline(look, state), area.width)
    _draw_banner(canvas, look, Area(area.x, area.y + 1, area.width, 1), state, now)
    y = area.y + 3
    draw_stone(canvas, look, area.x, y, game.touchstone, scale)
    beside, level = area.x + scale.width + 1, y + (scale.height - 2) // 2
    canvas.put(beside, level, "Touchstone", look.text)
    left = count(game.stones_left, "stone") if area.right - beside >= 14 else game.stones_left
    canvas.put(beside, level + 1, f"{left} left", look.dim)
    y += scale.height + 1
    for seat in range(game.players):
        y = _draw_player(canvas, look, Area(area.x, y, area.width, 5), state, seat) + 1
    rest = Area(area.x, y, area.width, area.bottom - game.players - y)
    if state.hint:
        _draw_hints(canvas, look, rest, state)
    elif rest.height > 3:
        _draw_moves(canvas, look, rest, state)
    if game.players > 1 and state.wins:
        tally = f"Game {state.started.number} · tally {state.wins[0]}-{state.wins[1]}"
        canvas.put(area.x, area.bottom - 2, tally, look.dim)
    canvas.put(area.x, area.bottom - 1, f"{game.rules.level} · {game.rules.scoring}", look.dim)


def draw_pouch(canvas: Canvas, look: Look, area: Area, state: TableState) -> None:
    """Three piles, face down. Where rows are few, one row shows the edges of two stones."""
    stones = state.game.stones_left - (state.game.touchstone is not None)
    width = (area.width - 2) // 3
    per_row = 1 if area.height >= _POUCH_HEIGHT + 2 else 2
    floor = area.y + 1 + _POUCH_HEIGHT // per_row
    canvas.put_centred(area, area.y, "Pouch", look.dim)
    for column in range(3):
        x = area.x + column * (width + 1)
        canvas.fill(Area(x, area.y + 1, 1, floor - area.y - 1), look.line, look.dot)
        rows, odd = divmod((stones + 2 - column) // 3, per_row)
        canvas.fill(Area(x, floor - rows, width, rows), look.line, "▆" if per_row == 1 else "═")
        if odd:
            canvas.put(x, floor - rows - 1, "─" * width, look.line)
    canvas.put_centred(area, floor, str(stones), look.dim)


def _headline(look: Look, state: TableState) -> tuple[str, str]:
    if state.on_link:
        if state.closed or state.link_lost is not None:
            return ("Link closed" if state.closed else "Link lost"), look.warning
        if state.round_trip_s is None:
            return "Link up", look.good
        return f"Link up · {max(1, round(state.round_trip_s * 1000))} ms", look.good
    if state.autoplay and (state.autoplay.on or state.started.mode is Mode.DEMO):
        pace = f"{state.autoplay.pace_s:g} s"
        return f"Pace {pace} a move" if state.autoplay.on else f"Paused, pace {pace}", look.dim
    if state.standings and state.standings.scores:
        return f"To beat: {state.standings.scores[0][1]:,}", look.dim
    return narration.MODE_TITLES[state.started.mode] if state.game.players > 1 else "", look.dim


def _draw_banner(canvas: Canvas, look: Look, area: Area, state: TableState, now: float) -> None:
    seconds = f" {math.ceil(state.clock.left(now))} s " if state.clock else " "
    room = area.width - len(seconds)
    name = clip(state.players[state.game.player], room - len(" 's turn"))
    if state.stage is Stage.OVER or state.closed:
        text, style = "GAME OVER", look.field
    elif state.yours:
        text = f"{name}'s turn" if state.you is None and state.game.players > 1 else "YOUR TURN"
        style = look.alarm if state.urgent(now) else look.badge
    else:
        text, style = f"{name}'s turn" if state.game.players > 1 else "Computer plays", look.field
    canvas.put(area.x, area.y, pad(f" {text}", room) + seconds, style)


def _draw_player(canvas: Canvas, look: Look, area: Area, state: TableState, seat: int) -> int:
    game = state.game
    standing = game.standings[seat]
    active = game.players > 1 and state.stage is Stage.PLAYING and game.player == seat
    name = ("► " if active else "") + state.players[seat]
    x = canvas.put(area.x, area.y, name, look.accent if active else look.strong, area.width) + 1
    canvas.put(x, area.y, "─" * (area.right - x), look.line)
    rows = [
        ("Score", f"{standing.points:,}", look.strong),
        ("Four-ways", f"{standing.four_ways}  {narration.multiplier(game, seat)}", look.text),
        ("Bonus", f"{game.bonus(seat):,}", look.text),
    ]
    if game.timed:
        pips = "●" * standing.passes + "○" * (FORFEIT_PASSES - standing.passes)
        rows.append(("Passes", " ".join(pips), look.warning if standing.passes else look.dim))
    if game.shuffles:
        rows.append(("Shuffles", f"-{shuffle_cost(game.shuffles):,}", look.warning))
    for y, (label, value, style) in enumerate(rows, area.y + 1):
        canvas.put(area.x, y, label, look.dim)
        canvas.put_right(area.right, y, value, style)
    return area.y + 1 + len(rows)


def _draw_hints(canvas: Canvas, look: Look, area: Area, state: TableState) -> None:
    assert state.hint
    game, best = state.game, state.hint.best
    squares = list(state.hint.squares[: area.height - 1])
    if best is not None and best not in squares:
        squares[-1:] = [best]
    canvas.put(area.x, area.y, "Hint", look.strong)
    canvas.put_right(area.right, area.y, "★ best" if best is not None else "", look.accent)
    for y, square in enumerate(squares, area.y + 1):
        style = look.accent if square == best else look.text
        text = f"{'★' if square == best else ' '} {square} {narration.WAYS[game.board.ways(square)]}"
        canvas.put(area.x, y, text, style)
        canvas.put_right(area.right, y, f" {game.points_for(square):,}", style)


def _draw_moves(canvas: Canvas, look: Look, area: Area, state: TableState) -> None:
    moves = state.game.moves
    shown = min(len(moves), area.height - 2, _MOVES_LISTED)
    if shown:
        x = canvas.put(area.x, area.y, "Last moves", look.strong) + 1
        canvas.put(x, area.y, "─" * (area.right - x), look.line)
    for back in range(shown):
        move, y = moves[-1 - back], area.y + 1 + back
        what = (
            [("pass ", look.dim)]
            if move.stone is None
            else [chip(look, move.stone), (f" {move.square}", look.text)]
        )
        x = canvas.spans(area.x, y, [(f"{len(moves) - back:>2} ", look.dim), *what])
        if state.game.players > 1:
            name = clip(state.players[move.player], area.right - x - 1)
            canvas.put(area.right - width_of(name), y, name, look.dim)
