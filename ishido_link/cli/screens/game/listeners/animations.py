"""What shows only briefly: the neighbours that a stone matched, a four-way, the last move."""

from __future__ import annotations

import math
from dataclasses import replace
from typing import TYPE_CHECKING

from ishido_link.engine import NEIGHBOURS, SQUARES, Square
from ishido_link.table import events

from .. import narration
from ..table_state import TableState

if TYPE_CHECKING:  # a host's invitation shows sooner without the board
    from ...board.view import BoardView

MATCHED_S = 1.5  # also how long the last move of a game is left in view
_FOUR_WAY_S = 3.0
_FRAME_S = 0.1
_RINGS = 12


class Animations:
    """Each is drawn from the time alone, so none can hold up a key."""

    def __init__(self, state: TableState, *, motion: bool) -> None:
        self._state = state
        self._motion = motion
        self._moves: list[tuple[events.Placed, float]] = []
        self._moved_at: float | None = None
        self._card_at = 0.0

    def hear(self, event: events.Event, now: float) -> None:
        match event:
            case events.Started() | events.Rewound():
                self._moves, self._moved_at = [], None
            case events.Turn():
                self._moved_at = None
            case events.Placed():
                self._moved_at = now
                self._moves = [move for move in self._moves[-1:] if now - move[1] < _FOUR_WAY_S]
                own = event.player == self._state.you and not self._state.autoplaying
                if narration.is_four_way(event) or not own:
                    self._moves.append((event, now))
            case events.Passed():
                self._moved_at = now
            case events.Ended():
                self._card_at = now if self._moved_at is None else now + MATCHED_S

    def card_is_due(self, now: float) -> bool:
        return now >= self._card_at

    def skip(self) -> None:
        self._card_at = 0.0

    def next_change(self, now: float) -> float:
        """When the screen next looks different."""
        times = [self._card_at]
        for event, at in self._moves:
            times.append(at + MATCHED_S)
            if narration.is_four_way(event):
                times.append(at + _FOUR_WAY_S)
                times += [at + _FRAME_S * ring for ring in range(_RINGS + 1) if self._motion]
        return min((time for time in times if time > now), default=math.inf)

    def add_to(self, view: BoardView, seat: int, now: float) -> BoardView:
        """The view of this seat's board, with what is showing on it now."""
        for event, at in self._moves:
            if event.player not in event.game.players_on_board_of(seat):
                continue
            if now < at + MATCHED_S and event.square == view.last:
                view = replace(view, matched=NEIGHBOURS[event.square])
            if now < at + _FOUR_WAY_S and narration.is_four_way(event):
                sparks = _ring(event.square, int((now - at) / _FRAME_S) + 1) if self._motion else []
                view = replace(view, ribbon=narration.four_way(event), glowing=sparks)
        return view


def _ring(centre: Square, distance: int) -> list[Square]:
    if distance > _RINGS:
        return []
    return [at for at in SQUARES if abs(at.column - centre.column) + abs(at.row - centre.row) == distance]
