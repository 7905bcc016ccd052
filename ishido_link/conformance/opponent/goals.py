"""What a case can steer a game to. Each goal is made for one player, `us`, who is the suite."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from ishido_link.engine import Game, Reason, Square
from ishido_link.engine.pieces import COLUMNS, ROWS

from .plans import (
    Plan,
    pattern_at,
    room_after,
    square_with,
    towards_blocked,
    towards_emptied,
    towards_four_ways,
    towards_pattern,
)


class Goal(NamedTuple):
    text: str
    plan: Plan
    reached: Callable[[Game], bool]  # is asked after every entry
    hopeless: Callable[[Game], bool] = lambda _: False  # the suite then resigns, and tries the next game


def _our_turn(game: Game, us: int) -> bool:
    return not game.over and game.player == us


def pattern(us: int, letters: str) -> Goal:
    """It is our turn, and some empty square has this pattern."""
    return Goal(
        f"a square with the neighbours {letters or 'none'}",
        towards_pattern(letters),
        lambda game: _our_turn(game, us) and square_with(game, letters) is not None,
    )


def every_pattern(us: int, patterns: Iterable[str]) -> Goal:
    """We have placed a stone with each of these patterns."""
    missing = sorted(("".join(sorted(letters)) for letters in patterns), key=len)

    def plan(game: Game, coming: Sequence[int]) -> Square:
        squares = (square_with(game, letters) for letters in reversed(missing))
        return next(filter(None, squares), None) or towards_pattern(missing[-1])(game, coming)

    def reached(game: Game) -> bool:
        for move in game.moves[-1:]:
            if move.player == us and move.square and move.stone:
                made = "".join(sorted(pattern_at(game.board.cells, move.square, move.stone)))
                missing[:] = [letters for letters in missing if letters != made]
        return not missing

    return Goal("every kind of placement", plan, reached)


def _scoring_rows(square: Square, ways: int, four_ways: int) -> set[object]:
    edges = (square.row == 0, square.row == ROWS - 1, square.column == 0, square.column == COLUMNS - 1)
    return {(ways, square.on_border, four_ways), edges if ways else None}


def every_scoring_row(us: int) -> Goal:
    """Stones have scored with each number of neighbours, inside and at the border, for k = 0, 1 and 2.

    Each of the four edges has had one too. It is for the beginner's level.
    """
    missing: set[object] = {
        (ways, on_border, four_ways)
        for on_border in (False, True)
        for ways in range(4 if on_border else 5)
        for four_ways in range(3)
    }
    missing |= {tuple(edge == each for each in range(4)) for edge in range(4)}

    def plan(game: Game, coming: Sequence[int]) -> Square:
        four_ways = game.standings[us].four_ways
        new = (each for each in game.legal if _scoring_rows(each, game.board.ways(each), four_ways) & missing)
        if square := next(new, None):
            return square
        if (3, True, four_ways) in missing:
            return towards_pattern("ssc", on_border=True)(game, coming)
        return towards_four_ways(game, coming)

    def reached(game: Game) -> bool:
        for move in game.moves[-1:]:
            if move.square:
                ways = game.board.ways(move.square)
                before = game.standings[move.player].four_ways - (ways == 4)
                missing.difference_update(_scoring_rows(move.square, ways, before))
        return not missing

    return Goal(
        "every row of the scoring table", plan, reached, lambda game: game.standings[us].four_ways > 2
    )


def four_ways(us: int, count: int) -> Goal:
    """It is for the beginner's level."""
    return Goal(f"{count} four-ways", towards_four_ways, lambda game: game.standings[us].four_ways >= count)


def ending(reason: Reason, last_player: int) -> Goal:
    """A placement by this player has ended the game in this way."""

    def reached(game: Game) -> bool:
        return game.reason is reason and game.moves[-1].player == last_player

    if reason is Reason.EMPTIED:  # the starter never has the 66th stone
        return Goal("an empty pouch", towards_emptied, reached, lambda game: game.first == last_player)
    return Goal("a blocked game", towards_blocked, reached)


def blocked_with_lead(us: int, lead: int) -> Goal:
    """The game is blocked, and our score less the peer's is `lead`."""

    def lead_in(game: Game) -> int:
        return game.score(us) - game.score(1 - us)

    def plan(game: Game, coming: Sequence[int]) -> Square:
        def distance(square: Square) -> tuple[bool, float]:
            off, room = lead_in(game.place(square)) - lead, room_after(game, square, coming)
            if not room_after(game, square, coming[:1]):
                return off != 0, -1
            # The peer has a move before the stone after next, and mostly scores 1.
            return False, abs(off - 0.7) + room

        return min(game.legal, key=distance)

    return Goal(
        f"a blocked game with scores {abs(lead)} apart",
        plan,
        lambda game: game.reason is Reason.BLOCKED and lead_in(game) == lead,
    )


def won_by_the_bonus(us: int) -> Goal:
    """The game is blocked, and we win only because a bonus counts. It is for the beginner's level."""

    def plan(game: Game, coming: Sequence[int]) -> Square:
        if not game.standings[us].four_ways:
            return towards_four_ways(game, coming)
        return min(game.legal, key=lambda square: (game.points_for(square), room_after(game, square, coming)))

    def reached(game: Game) -> bool:
        behind = game.standings[us].points < game.standings[1 - us].points
        return game.reason is Reason.BLOCKED and game.result.winner == us and behind

    return Goal("a game that a bonus decides", plan, reached)


def far_ahead(us: int) -> Goal:
    """It is our turn, and we lead by more than a few moves make up. It is for the beginner's level."""
    return Goal(
        "a clear lead",
        towards_four_ways,
        lambda game: _our_turn(game, us) and game.score(us) > game.score(1 - us) + 50,
    )
