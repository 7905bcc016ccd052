"""The reasons that hold on either kind of board, and the phrases that all reasons share."""

from collections.abc import Sequence

from ishido_link.engine import Game, Square

from .blocking import stranded
from .findings import Cause, Stones, Why


def missed_four_way(game: Game, played: Square, best: Square) -> Why | None:
    if game.board.ways(best) == 4 > game.board.ways(played):
        return Why(Cause.MISSED, f"{best} would have made a four-way")
    return None


def more_stranded(after: Game, instead: Game, best: Square) -> Why | None:
    stones, fewer = stranded(after), stranded(instead)
    if len(stones) <= len(fewer):
        return None
    words = f"this left {stones_text(stones)} with nowhere to go{than(best, fewer)}"
    return Why(Cause.STRANDED, words, stones=stones)


def fewer_points(game: Game, played: Square, best: Square) -> Why | None:
    more = game.points_for(best) - game.points_for(played)
    return Why(Cause.POINTS, f"{best} would have scored {more:,} more") if more > 0 else None


def stones_text(stones: Stones) -> str:
    return {0: "no stone", 1: "1 stone"}.get(len(stones), f"{len(stones)} stones")


def than(best: Square, fewer: Stones) -> str:
    return f"; {best} would have left {len(fewer)}" if fewer else ""


def listed(things: Sequence[object], conjunction: str) -> str:
    *others, last = map(str, things)
    return f"{', '.join(others)} {conjunction} {last}" if others else last
