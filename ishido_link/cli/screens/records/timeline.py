"""A record as the steps that the review page shows, with the verdicts that have come in so far.

A step is a move or, on two boards, a round. Step 0 is the opening.
"""

from ishido_link.bots.review import Reviewer, Verdict
from ishido_link.engine import AnyRecord, Game, Move, Reason


class Timeline:
    def __init__(self, record: AnyRecord) -> None:
        self.record = record
        self.positions = record.replay()
        self.last = len(self.positions) - 1
        self.two_boards = len(record.boards) == 2
        self.reviewer = Reviewer(record)
        self.review = self.reviewer.review_of([])
        self._verdicts: dict[tuple[int, int], Verdict] = {}

    @property
    def judged(self) -> bool:
        return len(self._verdicts) == self.reviewer.total

    def add(self, verdicts: list[Verdict]) -> None:
        self._verdicts |= {(verdict.turn, verdict.player): verdict for verdict in verdicts}
        self.review = self.reviewer.review_of(list(self._verdicts.values()))

    def board(self, step: int, side: int) -> Game:
        """The game on the board that this player uses."""
        return self.positions[step].board_of(side)

    def player_at(self, step: int, side: int) -> int:
        """Whose move this step shows to someone who follows `side`."""
        return side if self.two_boards else self.board(max(0, step - 1), side).player

    def move(self, step: int, side: int) -> Move | None:
        moves = self.board(step, side).moves
        return moves[-1] if 0 < step == len(moves) else None

    def ways(self, step: int, side: int) -> int | None:
        move = self.move(step, side)
        return self.board(step - 1, side).board.ways(move.square) if move and move.square else None

    def verdict(self, step: int, side: int) -> Verdict | None:
        """On the stone placed in this step."""
        verdict = self._verdicts.get((step, self.player_at(step, side)))
        return verdict if verdict and verdict.square else None

    def blocking(self, step: int, side: int) -> Verdict | None:
        """On the stone that fitted nowhere after this step."""
        verdict = self._verdicts.get((step + 1, self.player_at(step + 1, side)))
        return verdict if verdict and not verdict.square else None

    @property
    def turning_points(self) -> list[tuple[int, int]]:
        """The step and the player of each."""
        verdicts = self.review.turning_points if self.judged else []
        return [(verdict.turn - (verdict.square is None), verdict.player) for verdict in verdicts]

    def outlook(self, side: int) -> list[float | None]:
        """For each step so far judged: this player's chance of winning, lead in four-ways, or four-ways."""
        known = self.last + 1 if self.judged else len(self.review.verdicts) and self.review.verdicts[-1].turn
        values = self._prospects(side)
        if self.two_boards:
            values = [ours - theirs for ours, theirs in zip(values, self._prospects(1 - side), strict=True)]
        return [value if step < known and self._verdicts else None for step, value in enumerate(values)]

    def _prospects(self, side: int) -> list[float]:
        """Each holds until the next verdict. The opening takes the first one, as it was before its stone."""
        values = [0.0] * (self.last + 1)
        verdicts = [each for each in self.review.verdicts if each.player == side or not self.two_boards]
        for verdict in verdicts:
            if verdict is verdicts[0]:
                before = verdict.prospect + verdict.loss - verdict.luck
                values[:] = [before if verdict.player == side else 1 - before] * len(values)
            step = verdict.turn - (verdict.square is None)
            value = verdict.prospect if verdict.player == side else 1 - verdict.prospect
            values[step:] = [value] * (len(values) - step)
        return values

    def retry_step(self, step: int, side: int) -> int:
        """Where "Try again" starts: before the move shown if that is this player's, or else after it."""
        step -= step > 0 and self.player_at(step, side) == side
        final = self.board(self.last, side)
        return min(
            step, len(final.moves) - (final.reason in (Reason.BLOCKED, Reason.EMPTIED, Reason.FORFEIT))
        )
