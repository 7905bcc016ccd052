"""Why one square was worse than another, in words. Each reason is a fact about the board."""

from __future__ import annotations

from collections.abc import Mapping

from ishido_link.engine import NEIGHBOURS, SQUARES, Game, Square

SKIPPED = "the turn was skipped"

# Chances of a four-way on one square, as `search.sites` rates them.
_WORTH_KEEPING = 0.08
_CLEARLY_WORSE = 0.15
_SERIOUS_BLOCKING = 0.1  # as a share of the stones left
_SIDES = {2: "second", 3: "third", 4: "fourth"}

Chances = Mapping[Square, float]


def why_worse(game: Game, played: Square, best: Square) -> str | None:
    from ishido_link.bots.search.weighing import site_chances

    if game.board.ways(best) == 4 > game.board.ways(played):
        return f"this missed the four-way at {best}"
    after, instead = game.place(played), game.place(best)
    if game.players == 2:
        return (
            _gave_away(game, after, instead)
            or _blocking_on_one_board(game.player, after, instead, best)
            or _fewer_points(game, played, best)
        )
    chances = site_chances([game, after, instead])
    return (
        _blocking(after, instead, _SERIOUS_BLOCKING * after.stones_left)
        or _spoiled(played, *chances)
        or _weakened(*chances)
        or _left_unbuilt(instead, played, best, chances[2])
        or _blocking(after, instead, 1)
        or (_fewer_points(game, played, best) if after.stones_left < 10 else None)
    )


def _gave_away(game: Game, after: Game, instead: Game) -> str | None:
    takers, fewer = _four_way_takers(after), _four_way_takers(instead)
    square = max(takers, key=lambda square: takers[square] - fewer.get(square, 0), default=None)
    if square is None or sum(takers.values()) <= sum(fewer.values()):
        return None
    stones = _stones(takers[square])
    if game.board.ways(square) == 4:
        return f"this left the four-way at {square} open, and {stones} could take it"
    return f"this opened a four-way at {square} that {stones} could take"


def _four_way_takers(game: Game) -> dict[Square, int]:
    """For each four-way that stands open, how many of the stones left fit there."""
    board = game.board
    gaps = [square for square in SQUARES if board.ways(square) == 4]
    takers = {gap: sum(board.legal_bits(stone) >> gap & 1 for stone in game.left) for gap in gaps}
    return {gap: stones for gap, stones in takers.items() if stones}


def _homeless(game: Game) -> int:
    return sum(not game.board.legal_bits(stone) for stone in game.left)


def _blocking(after: Game, instead: Game, least: float) -> str | None:
    if _homeless(after) - _homeless(instead) < max(1, least):
        return None
    return f"this left {_stones(_homeless(after))} with nowhere to go"


def _blocking_on_one_board(player: int, after: Game, instead: Game, best: Square) -> str | None:
    """Whoever leads wants the game blocked, and whoever trails wants it open."""
    if after.score(player) < after.score(1 - player) and (reason := _blocking(after, instead, 1)):
        return f"{reason}, while behind"
    if instead.score(player) > instead.score(1 - player) and _homeless(instead) > _homeless(after):
        return f"{best} would have kept the lead, and left {_stones(_homeless(instead))} to end the game"
    return None


def _spoiled(played: Square, before: Chances, after: Chances, instead: Chances) -> str | None:
    lost = [site for site in before if site not in after and instead.get(site, 0) >= _WORTH_KEEPING]
    site = max(lost, key=instead.__getitem__, default=None)
    if site is None:
        return None
    return (
        "this filled the gap of a four-way to come"
        if site == played
        else f"this spoiled the four-way at {site}"
    )


def _left_unbuilt(instead: Game, played: Square, best: Square, chances: Chances) -> str | None:
    sites = [site for site in NEIGHBOURS[best] if chances.get(site, 0) >= _WORTH_KEEPING]
    sites = [site for site in sites if site not in NEIGHBOURS[played]]
    if not sites:
        return None
    if len(sites) > 1:
        return (
            f"{best} would have built on the four-ways at {', '.join(map(str, sites[:-1]))} and {sites[-1]}"
        )
    return (
        f"{best} would have given the four-way at {sites[0]} its {_SIDES[instead.board.ways(sites[0])]} side"
    )


def _weakened(before: Chances, after: Chances, instead: Chances) -> str | None:
    drops = {site: min(before[site], instead.get(site, 0)) - after[site] for site in before if site in after}
    site = max(drops, key=drops.__getitem__, default=None)
    if site is None or drops[site] < _CLEARLY_WORSE:
        return None
    return f"this made the four-way at {site} harder to finish"


def _fewer_points(game: Game, played: Square, best: Square) -> str | None:
    more = game.points_for(best) - game.points_for(played)
    return f"{best} would have scored {more:,} more" if more > 0 else None


def _stones(number: int) -> str:
    return "1 stone" if number == 1 else f"{number} stones"
