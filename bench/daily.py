"""Today's deal with a year of days and eight players, against the same with none, and its first stone."""

import contextlib
import os
import statistics
import tempfile
from datetime import date, timedelta
from random import Random

from ishido_link.bots import LADDER
from ishido_link.engine import Deal
from ishido_link.engine.challenges import Challenge, token_of
from ishido_link.engine.challenges.daily import DAILY_RULES, daily_seed
from ishido_link.store.tournaments import Entry, Finish, Origin, Tournament, editing

from .ptys import Pty, settle
from .report import show

DAYS, ROUNDS, LIMIT_MS = 365, 7, 300
FRIENDS = ("Lin", "Max", "Zoë", "Kai", "Noor", "Ravi", "Uma")


def _finish(tournament: Tournament, name: str, origin: Origin) -> Finish:
    deal, random = tournament.proof.deal(), Random(name)
    game = deal.start(DAILY_RULES)
    while not game.over:
        game = deal.place(game, random.choice(game.legal))
    return Finish.of(game, False, token_of(Challenge(name, deal.proof, game)), origin)


def _fill(home: str, days: int, friends: tuple[str, ...]) -> None:
    os.environ["ISHIDO_LINK_HOME"] = home
    for back in reversed(range(days)):
        with editing(Tournament.daily(date.today() - timedelta(back))) as day:
            day.players["Ada"] = _finish(day, "Ada", Origin.HERE)
            day.others += [Entry(name, _finish(day, name, Origin.FRIEND)) for name in friends]
            day.others += [Entry(name, _finish(day, name, Origin.BOT)) for name in LADDER]


def _enter_ms(pty: Pty, text: str) -> float:
    pressed = pty.type("\r")
    return 1000 * (pty.when(lambda: text in pty.text) - pressed)


def _open_ms(home: str, *pages: str) -> float:
    """The time of the last of these pages, each of which Enter opens."""
    os.environ["ISHIDO_LINK_HOME"] = home
    with contextlib.closing(Pty("-m", "ishido_link")) as pty:
        pty.wait_for("Today's deal")
        while "► Today's deal" not in pty.text:
            pty.type("\x1b[B")
            settle([pty], 0.1)
        for text in pages:
            taken_ms = _enter_ms(pty, text)
        return taken_ms


def _first_stone_ms(seed: str, *mode: str) -> tuple[float, float]:
    """From the start until the stone is offered, and from Enter until it is placed."""
    with tempfile.TemporaryDirectory() as home:
        os.environ["ISHIDO_LINK_HOME"] = home
        with contextlib.closing(Pty("-m", "ishido_link", "play", *mode)) as pty:
            offered = pty.when(lambda: "YOUR TURN" in pty.text)
            square = Deal.from_seed(seed).start().legal[0]
            pty.type(str(square))
            settle([pty], 0.1)
            return 1000 * (offered - pty.started), _enter_ms(pty, f"played {square}")


def main() -> None:
    with tempfile.TemporaryDirectory() as empty, tempfile.TemporaryDirectory() as alone:
        full = os.environ["ISHIDO_LINK_HOME"]
        _fill(alone, 1, ())
        _fill(full, DAYS, FRIENDS)
        for label, bare, pages in (
            ("a year of days, and the week", empty, ["The last 7 days"]),
            ("one day's standings", alone, ["The last 7 days", "The daily deal of"]),
        ):
            rounds = [[_open_ms(home, *pages) for home in (bare, full)] for _ in range(ROUNDS)]
            baseline, ours = map(statistics.median, zip(*rounds, strict=True))
            figure = f"{ours:.0f} ms, {baseline:.0f} with no other games"
            show(label, figure, f"at most {LIMIT_MS} ms more", ours - baseline <= LIMIT_MS)
    modes = ([daily_seed(date.today()), "daily"], ["bench", "solitaire", "--seed", "bench"])
    times = [[time for mode in modes for time in _first_stone_ms(*mode)] for _ in range(ROUNDS)]
    offered, placed, solitaire_offered, solitaire_placed = map(statistics.median, zip(*times, strict=True))
    show("start to the first stone", f"{offered:.0f} ms, {solitaire_offered:.0f} in solitaire")
    show("placing it", f"{placed:.0f} ms, {solitaire_placed:.0f} in solitaire")
