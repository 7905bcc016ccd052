"""Goes through a record stone by stone."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from ishido_link.bots import LADDER
from ishido_link.bots.ladder import noise_of
from ishido_link.engine import AnyRecord, Game, Move, Record, Square

from .findings import Review, Unit, Verdict, grade_of
from .reasons import SKIPPED, why_worse

if TYPE_CHECKING:
    from ishido_link.bots.search.weighing import Choice

_WORTH_WORDS = {Unit.FOUR_WAYS: 0.08, Unit.CHANCE: 0.015}  # a smaller loss is within the weights' error


def review(record: AnyRecord) -> Review:
    """Raises what `verify` raises."""
    reviewer = Reviewer(record)
    return reviewer.review_of(list(reviewer))


class Reviewer:
    """Yields `total` verdicts in the order of play. Each takes some milliseconds, so a caller can stop."""

    def __init__(self, record: AnyRecord) -> None:
        boards = list(zip(record.boards, record.verify().boards, strict=True))
        self._names = record.players
        self._unit = Unit.CHANCE if len(record.boards[0].players) == 2 else Unit.FOUR_WAYS
        self._scale = 0.5 if self._unit is Unit.CHANCE else 1  # the search rates a loss -1 and a win 1
        stones = [(owner, *stone) for owner, board in enumerate(boards) for stone in _stones(*board)]
        self._stones = sorted(stones, key=lambda stone: stone[1].turn)
        self.total = len(stones)

    def review_of(self, verdicts: list[Verdict]) -> Review:
        return Review(self._unit, self._names, tuple(verdicts))

    def __iter__(self) -> Iterator[Verdict]:
        from ishido_link.bots.search.weighing import Scales

        scales = Scales()
        for owner, game, move in self._stones:
            value, average = scales.draw(game)
            player = owner if game.players == 1 else game.player
            verdict = Verdict(game.turn, player, self._scale * (value - average), _prospect(game, value))
            if move and move.square:
                verdict = self._with_choice(verdict, game, move.square, scales.choice(game, move.square))
                if move.skipped:
                    verdict = replace(verdict, why=SKIPPED, ladder_losses=())
            yield verdict

    def _with_choice(self, verdict: Verdict, game: Game, square: Square, choice: Choice) -> Verdict:
        loss = self._scale * choice.loss
        noises = [noise_of(step, game.players) for step in LADDER]
        return replace(
            verdict,
            prospect=_prospect(game.place(square), choice.prospect),
            square=square,
            best=choice.best,
            loss=loss,
            grade=grade_of(loss, self._unit),
            why=why_worse(game, square, choice.best) if loss >= _WORTH_WORDS[self._unit] else None,
            ladder_losses=tuple(self._scale * choice.loss_with(noise) for noise in noises),
        )


def _prospect(game: Game, value: float) -> float:
    return game.standings[0].four_ways + max(0, value) if game.players == 1 else (1 + value) / 2


def _stones(board: Record, last: Game) -> Iterator[tuple[Game, Move | None]]:
    """Each placement with the position before it, and then any stone that fitted nowhere."""
    positions = board.replay()[:-1]
    yield from ((game, move) for game, move in zip(positions, board.moves, strict=True) if move.square)
    if last.touchstone and not last.board.legal_bits(last.touchstone):
        yield last, None
