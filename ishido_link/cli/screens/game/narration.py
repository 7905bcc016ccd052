"""What happened, in words."""

from collections.abc import Sequence

from ishido_link.engine import AnyGame, Game, Reason, Scoring, Terms
from ishido_link.engine.rules import FORFEIT_PASSES
from ishido_link.table import events

from ..kit.text import count

WAYS = ("joker", "one-way", "two-way", "three-way", "four-way")
MODE_TITLES = {
    events.Mode.LINK: "Link game",
    events.Mode.SOLITAIRE: "Solitaire",
    events.Mode.TOURNAMENT: "Tournament",
    events.Mode.COMPUTER: "Against the computer",
    events.Mode.HOTSEAT: "Hotseat",
    events.Mode.DEMO: "Demo",
}


def placed(event: events.Placed, name: str) -> str:
    ways = event.game.board_of(event.player).board.ways(event.square)
    points = count(event.points, "point") if event.points else "no points"
    if ways and not event.points:
        points += " on the border"
    return f"{name} played {event.square}: a {WAYS[ways]}, {points}{'!' if ways == 4 else '.'}"


def passed(event: events.Passed, name: str) -> str:
    passes = event.game.standings[event.player].passes
    warning = " One more forfeits the game." if passes == FORFEIT_PASSES - 1 else ""
    return f"{name} passed ({passes} of {FORFEIT_PASSES}).{warning}"


def verdict(game: AnyGame, players: Sequence[str]) -> str:
    result = game.result
    if game.reason is Reason.BROKEN:
        return "No result"
    if game.players == 1:
        return f"{players[0]} scored {result.scores[0]:,}"
    return "A draw" if result.winner is None else f"{players[result.winner]} wins"


def why_over(game: AnyGame, players: Sequence[str]) -> str:
    loser = "" if game.loser is None else players[game.loser]
    return {
        Reason.EMPTIED: "Every stone is placed.",
        Reason.BLOCKED: "The next stone fits nowhere.",
        Reason.FORFEIT: f"{loser} forfeits, with four passes in a row.",
        Reason.RESIGNED: f"{loser} resigned.",
        Reason.ENDED: "The game was ended early.",
        Reason.BROKEN: "The two programs disagreed.",
    }.get(game.reason, "")


def result_line(game: Game, players: Sequence[str]) -> str:
    line = f"{verdict(game, players)}. {why_over(game, players)}"
    if game.players == 1:
        return line
    return f"{line} {players[0]} {game.score(0):,}, {players[1]} {game.score(1):,}."


def multiplier(game: Game, player: int) -> str:
    four_ways = game.standings[player].four_ways
    return f"×{2**four_ways if game.rules.scoring is Scoring.ISHIDO else four_ways + 1}"


def terms_rows(terms: Terms) -> list[tuple[str, str]]:
    timer = f"{terms.timer} s a turn; four passes in a row forfeit" if terms.timer else "untimed"
    deal = (
        f"open, from the seed {terms.seed}"
        if terms.seed
        else "sealed: neither side can know or choose a stone"
    )
    return [
        ("Level", terms.rules.level),
        ("Scoring", terms.rules.scoring),
        ("Timer", timer),
        ("Games", str(terms.games)),
        ("Deal", deal),
    ]
