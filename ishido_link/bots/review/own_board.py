"""Why one square was worse than another, on a board of one's own.

Many things are true of any two squares. So each fact gets a rough size in four-ways, less the size of such
facts against the better square, and the cause with most left over is the reason. Swap the squares, and that
cause cannot be given.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from ishido_link.engine import NEIGHBOURS, SQUARES, Game, Level, Square

from .blocking import stranded
from .findings import Cause, Stones, Why
from .gaps import Gap, Survey, around
from .phrases import fewer_points, listed, missed_four_way, more_stranded, stones_text, than

_LEAST_SIZE = 0.02
_SECOND_GAP_SIZE = 0.05  # a smaller gain is not worth naming beside the first
_WRONG_GAP_SIZE, _POOR_GAP_SIZE = 0.04, 0.03
_STRANDED_SIZE, _LAST_SQUARE_SIZE, _HOLE_SIZE, _POINTS_SIZE = 0.6, 0.08, 0.06, 0.06
_LATE_STONES_LEFT = 10  # earlier, a move's points are nothing beside those that a four-way will double
_SIDES = {2: "second", 3: "third", 4: "fourth"}


class _Fact(NamedTuple):
    size: float
    why: Why


def why_worse(game: Game, played: Square, best: Square) -> Why | None:
    if missed := missed_four_way(game, played, best):
        return missed
    after, instead = Survey(game.place(played)), Survey(game.place(best))
    facts = list(_Comparison(game, played, best, after, instead).facts())
    sizes: dict[Cause, float] = defaultdict(float)
    for fact in facts:
        sizes[fact.why.cause] += fact.size
    for fact in _Comparison(game, best, played, instead, after).facts():
        sizes[fact.why.cause] -= fact.size
    facts = [fact for fact in facts if sizes[fact.why.cause] >= _LEAST_SIZE]
    return max(facts, key=lambda fact: (sizes[fact.why.cause], fact.size)).why if facts else None


class _Comparison(NamedTuple):
    game: Game
    played: Square
    best: Square
    after: Survey
    instead: Survey

    def facts(self) -> Iterator[_Fact]:
        """All that speaks against the square played."""
        yield from self._lost_room()
        yield from self._unbuilt_gaps()
        yield from self._wrong_gap()
        yield from self._poor_gap()
        for square in around(self.played, self.best):
            worse, better = self.after.gap(square), self.instead.gap(square)
            if better.worth > worse.worth and (why := self._harm(worse, better)):
                yield _Fact(better.worth - worse.worth, why)
        late = self.game.stones_left <= _LATE_STONES_LEFT
        if late and (why := fewer_points(self.game, self.played, self.best)):
            yield _Fact(_POINTS_SIZE, why)

    def _lost_room(self) -> Iterator[_Fact]:
        after, instead = self.after.game, self.instead.game
        more = len(stranded(after)) - len(stranded(instead))
        if why := more_stranded(after, instead, self.best):
            yield _Fact(_STRANDED_SIZE * more, why)

        tight, fewer = _with_one_square(after), _with_one_square(instead)
        if more >= 0 and len(tight) > len(fewer):
            words = f"this left {stones_text(tight)} with only one square{than(self.best, fewer)}"
            why = Why(Cause.LAST_SQUARE, words, stones=tight)
            yield _Fact(_LAST_SQUARE_SIZE * (len(tight) - len(fewer)), why)

        holes = sorted(_holes(after) - _holes(instead))
        if made := [square for square in holes if square != self.best]:
            why = Why(Cause.HOLES, f"after this no stone fits on {listed(made, 'or')}", spots=tuple(made))
            yield _Fact(_HOLE_SIZE * len(holes), why)
        elif holes:
            words = f"{self.best} would have filled a hole that no other stone fits"
            yield _Fact(_HOLE_SIZE, Why(Cause.HOLES, words))

    def _unbuilt_gaps(self) -> Iterator[_Fact]:
        """Those that the better square would have given a side, and the square played did not."""
        gains = {
            square: self.instead.gap(square).worth - self.after.gap(square).worth
            for square in NEIGHBOURS[self.best]
            if square != self.played and square not in NEIGHBOURS[self.played]
        }
        gaps = [self.instead.gap(square) for square in gains if gains[square] > 0]
        gaps.sort(key=lambda gap: -gains[gap.square])
        if built := [gap for gap in gaps if gap.sides > 1]:
            first, *others = built
            words = f"{self.best} would have given the gap at {first.square} its {_SIDES[first.sides]} side"
            named: tuple[Square, ...] = (first.square,)
            if others and gains[others[0].square] >= _SECOND_GAP_SIZE:
                words += f", and {others[0].square} its {_SIDES[others[0].sides]}"
                named += (others[0].square,)
            why = Why(Cause.UNBUILT, words, named, stones=first.fillers)
            yield _Fact(sum(gains[gap.square] for gap in built), why)
        started = tuple(sorted(gap.square for gap in gaps if gap.sides == 1))
        ours = [gap for gap in map(self.after.gap, NEIGHBOURS[self.played]) if gap.fillers and gap.sides == 1]
        if len(started) > len(ours):
            what = "a gap" if len(started) == 1 else "gaps"
            words = f"{self.best} would have started {what} at {listed(started, 'and')}"
            words += f"; this started only {len(ours)}" if ours else "; this started none"
            size = sum(gains[square] for square in started) - sum(gap.worth for gap in ours)
            yield _Fact(max(0, size), Why(Cause.UNSTARTED, words, started))

    def _wrong_gap(self) -> Iterator[_Fact]:
        """Both squares build, but the better one on a gap that is further on."""
        ours = [gap.sides for gap in map(self.after.gap, NEIGHBOURS[self.played]) if gap.fillers]
        gap = max(map(self.instead.gap, NEIGHBOURS[self.best]), key=lambda gap: (gap.worth > 0, gap.sides))
        if ours and gap.worth and gap.sides > max(ours):
            words = f"{self.best} would have given the gap at {gap.square} its {_SIDES[gap.sides]} side"
            why = Why(
                Cause.WRONG_GAP, f"{words}; this gave no gap as many", (gap.square,), stones=gap.fillers
            )
            yield _Fact(_WRONG_GAP_SIZE, why)

    def _poor_gap(self) -> Iterator[_Fact]:
        """Both squares build, but the better one on a gap that more stones could fill."""
        ours = [len(gap.fillers) for gap in map(self.after.gap, NEIGHBOURS[self.played]) if gap.sides > 1]
        built = [gap for gap in map(self.instead.gap, NEIGHBOURS[self.best]) if gap.sides > 1 and gap.worth]
        gap, most = max(built, key=lambda gap: len(gap.fillers), default=None), max(ours, default=0)
        if gap and 0 < most < len(gap.fillers):
            words = f"{self.best} would have built a gap at {gap.square} for {stones_text(gap.fillers)}"
            words += f"; the best that this built is for {most}"
            yield _Fact(_POOR_GAP_SIZE, Why(Cause.POOR_GAP, words, (gap.square,), stones=gap.fillers))

    def _harm(self, worse: Gap, better: Gap) -> Why | None:
        """What makes one gap worth less after the square played."""
        gap, fillers = better.square, better.fillers
        if gap == self.played:
            if better.sides < 2 or self.game.board.ways(gap) == 4:
                return None
            words = f"this filled the gap at {gap}, where {stones_text(fillers)} could have made a four-way"
            return Why(Cause.FILLED, words, (gap,), stones=fillers)
        if self.played in NEIGHBOURS[gap] and not worse.fillers:
            words = f"this spoiled the gap at {gap}, where {stones_text(fillers)} could have made a four-way"
            return Why(Cause.SPOILED, words, (gap,), stones=fillers)
        if better.sides > worse.sides:
            return None  # it is among the unbuilt gaps
        sides = sorted(
            worse.missing.keys() & better.missing.keys(), key=lambda side: len(worse.missing[side])
        )
        return next(filter(None, (self._harm_to_side(side, worse, better) for side in sides)), None)

    def _harm_to_side(self, side: Square, worse: Gap, better: Gap) -> Why | None:
        gap, few, many = better.square, worse.missing[side], better.missing[side]
        need = f"the gap at {gap} needs a stone on {side}."
        if self.played in NEIGHBOURS[side] + NEIGHBOURS[gap] and len(few) < len(many):
            words = f"{need} This left {stones_text(few)} for that square{than(self.best, many)}"
            shut_out = tuple(stone for stone in many if stone not in few)
            return Why(Cause.CRAMPED, words, (gap,), (side,), shut_out)
        # On the other levels a stone needs no neighbour, so such a square is open already.
        alone = self.game.rules.level is Level.ADVANCED and not self.after.game.board.ways(side)
        if self.best in NEIGHBOURS[side] and many and (alone or not few):
            words = f"{need} {self.best} would have let {stones_text(many)} go there"
            return Why(Cause.UNOPENED, words, (gap,), (side,), many)
        return None


def _with_one_square(game: Game) -> Stones:
    return tuple(stone for stone in game.left if game.board.legal_bits(stone).bit_count() == 1)


def _holes(game: Game) -> set[Square]:
    """The empty squares beside a stone on which none of the stones left fits."""
    board, usable = game.board, game.board.occupied
    for stone in game.left:
        usable |= board.legal_bits(stone)
    return {square for square in SQUARES if not usable >> square & 1 and board.ways(square)}
