"""A beam search through a deal whose order is known. The beam is as wide as the time allows."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ishido_link.engine import SQUARES, STONES, Deal, Rules, Square, Stone
from ishido_link.engine.rules import stones_left_bonus

from .frontier import CELLS
from .judge import Judge, rewards
from .layers import shipped_weights
from .positions import Positions
from .solitaire_network import SolitaireNetwork
from .stone_sets import Array

_GAMES_BETWEEN_CHECKS = 24
_BREADTH = 2.5  # the moves tried in a game, on average
_FADING = 0.8  # how much each stone to come counts, beside the one before it
_WIDTH_LIMIT = 200_000  # bounds the memory


class _Beam(NamedTuple):
    """Games after the same number of stones, the most promising first."""

    positions: Positions
    lines: Array  # the squares played so far
    earned: Array  # the rewards of those moves


@dataclass(frozen=True)
class BeamSearch:
    deal: Deal
    rules: Rules
    stop: Callable[[], bool]  # once true, the search follows just its best game to the end
    clock: Callable[[], float]

    def best_line(self, deadline: float) -> list[Square]:
        """The moves that lead to the highest score found. Each stone gets an equal share of the time."""
        beam = _Beam(Positions.of([self.deal.start(self.rules)]), np.zeros((1, 0), np.uint8), np.zeros(1))
        best_score, line = -1, beam.lines[0]
        for placed, stone in enumerate(self.deal.order):
            now, left = self.clock(), len(self.deal.order) - placed
            extended = self._extended(beam, stone, now + (deadline - now) / left) if now < deadline else None
            if extended is None:
                break
            beam = extended
            scores = beam.positions.scores[:, 0] + stones_left_bonus(self.rules.scoring, left - 1)
            if scores.max() >= best_score:
                best_score, line = scores.max(), beam.lines[scores.argmax()]
        return [SQUARES[square] for square in line]

    def _extended(self, beam: _Beam, stone: Stone, until: float) -> _Beam | None:
        """Place the stone in the likely ways, in as many games as time allows. None if it blocks them all."""
        network = SolitaireNetwork(shipped_weights(self.rules.level))
        judge, later = Judge(network), np.array(self.deal.order[beam.lines.shape[1] + 1 :], np.intp)
        nearness = np.bincount(later, _FADING ** np.arange(len(later)), len(STONES))
        parts: list[tuple[Positions, Array, Array, Array]] = []
        tried = found = 0
        while tried < len(beam.lines) and found < _WIDTH_LIMIT:
            if found and (self.stop() or self.clock() >= until):
                break
            # The first batches are small, for a search that has next to no time.
            batch = beam.positions[tried : tried + max(1, min(3 * tried, _GAMES_BETWEEN_CHECKS))]
            moves = judge.likely_moves(batch, np.full(len(batch), stone), np.arange(len(batch)), _BREADTH)
            if len(moves):
                parents = tried + moves.draws
                earned = beam.earned[parents] + rewards(moves)
                lines = np.column_stack([beam.lines[parents], moves.squares.astype(np.uint8)])
                parts.append((moves.after, lines, earned, earned + network.foresee(moves.after, nearness)))
            tried, found = tried + len(batch), found + len(moves)
        if not found:
            return None
        positions = Positions.joined([part[0] for part in parts])
        lines, earned, values = (np.concatenate([part[column] for part in parts]) for column in (1, 2, 3))
        ranking = np.argsort(-values)
        # Two games that swapped a pair of twins meet on the same board. Keep the better.
        _, distinct = np.unique(positions.boards[ranking].view(f"V{CELLS}"), return_index=True)
        ranking = ranking[np.sort(distinct)]
        return _Beam(positions[ranking], lines[ranking], earned[ranking])
