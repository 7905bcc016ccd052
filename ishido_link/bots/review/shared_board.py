"""Why one square was worse than another, on a board that two players share."""

from dataclasses import replace

from ishido_link.engine import SQUARES, Game, Square

from .blocking import stranded
from .findings import Cause, Stones, Why
from .phrases import fewer_points, missed_four_way, more_stranded, stones_text


def why_worse(game: Game, played: Square, best: Square) -> Why | None:
    after, instead = game.place(played), game.place(best)
    return (
        missed_four_way(game, played, best)
        or _gave_away(game, after, instead)
        or _wrong_ending(game.player, after, instead, best)
        or fewer_points(game, played, best)
    )


def _gave_away(game: Game, after: Game, instead: Game) -> Why | None:
    takers, fewer = _four_way_takers(after), _four_way_takers(instead)
    if sum(map(len, takers.values())) <= sum(map(len, fewer.values())):
        return None
    square = max(takers, key=lambda square: len(takers[square]) - len(fewer.get(square, ())))
    stones = takers[square]
    if game.board.ways(square) == 4:
        words = f"this left the four-way at {square} open, and {stones_text(stones)} could take it"
    else:
        words = f"this opened a four-way at {square} that {stones_text(stones)} could take"
    return Why(Cause.GAVE_AWAY, words, (square,), stones=stones)


def _four_way_takers(game: Game) -> dict[Square, Stones]:
    """For each square with four neighbours, the stones left that fit there."""
    board = game.board
    return {
        square: tuple(stone for stone in game.left if board.legal_bits(stone) >> square & 1)
        for square in SQUARES
        if board.ways(square) == 4
    }


def _wrong_ending(player: int, after: Game, instead: Game, best: Square) -> Why | None:
    """Whoever leads wants the game blocked, and whoever trails wants it open."""
    if after.score(player) < after.score(1 - player) and (why := more_stranded(after, instead, best)):
        return replace(why, words=f"while behind, {why.words}")
    stones = stranded(instead)
    if instead.score(player) > instead.score(1 - player) and len(stones) > len(stranded(after)):
        words = f"{best} would have kept the lead, and left {stones_text(stones)} to end the game"
        return Why(Cause.LEFT_OPEN, words, stones=stones)
    return None
