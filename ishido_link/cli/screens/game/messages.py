"""The lines under the board: what just happened, and the chat."""

from ..kit.canvas import Area, Canvas, Span
from ..kit.look import Look
from ..kit.text import wrap
from .table_state import TableState, Tone


def draw_status(canvas: Canvas, look: Look, area: Area, state: TableState) -> int:
    """Returns the row after it."""
    text, tone = state.status
    if not text and (outage := state.outage):
        if outage.adjourned and state.you is not None:
            text = f"The match is adjourned until {state.players[1 - state.you]} is back. No clock runs."
        else:
            why = f": {outage.text}" if outage.text else ""
            text, tone = f"Link lost{why}. Clocks are paused until it returns.", Tone.WARNING
    style = {Tone.PLAIN: look.text, Tone.GOOD: f"{look.good} bold", Tone.WARNING: look.warning}[tone]
    return canvas.paragraph(area, text, style)


def draw_chat(canvas: Canvas, look: Look, area: Area, state: TableState) -> None:
    if area.height <= 0 or not state.chat:
        return
    lines = chat_lines(look, state, area.width, area.height)
    if len(chat_lines(look, state, area.width, 1)) > area.height:
        more = " … PgUp"  # show the start of a long line, which says who is speaking
        lines = chat_lines(look, state, area.width - len(more), 1)[: area.height]
        lines[-1].append((more, look.dim))
    for y, line in enumerate(lines[-area.height :], area.y):
        canvas.spans(area.x, y, line, area.width)


def chat_lines(look: Look, state: TableState, width: int, latest: int) -> list[list[Span]]:
    lines: list[list[Span]] = []
    for chat in list(state.chat)[-latest:]:
        name = state.players[chat.player] + ":"
        # Later lines are indented, so that no message can pass for one from the other player.
        first, *rest = wrap(f"{name} {chat.text}", width - 2)
        style = look.dim if chat.player == state.you else look.accent
        lines.append([(first[: len(name)], style), (first[len(name) :], look.text)])
        lines += [[(f"  {line}", look.text)] for line in rest]
    return lines
