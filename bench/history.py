"""Opening past games, statistics and the saves with 5,000 games, against the same with none."""

import contextlib
import os
import statistics
import tempfile
from pathlib import Path

from ishido_link.bots import make_bot
from ishido_link.engine import Deal, Record
from ishido_link.store.history import History, index_path

from .ptys import Pty, settle
from .report import show

GAMES, ROUNDS, LIMIT_MS = 5000, 5, 300
PAST_GAMES = ("Past games and scores", "", "Statistics")
PAGES = {
    "past games": PAST_GAMES,
    "statistics": ("Past games and scores", "\t", "Against|Finish a game"),
}
CONTINUE = ("Continue", "", "Players")


def _fill(home: Path, games: int) -> None:
    deal, bot = Deal.from_seed("history"), make_bot("greedy")
    game = deal.start(players=2)
    while not game.over:
        game = deal.place(game, bot.choose(game))
    for folder in ("records", "unfinished", "saves"):
        (home / folder).mkdir(exist_ok=True)
    for number in range(games):
        record = Record.of(game, ("Ada", f"Lin {number % 40}"), proof=deal.proof, notes={"mode": "hotseat"})
        for folder in ("records", "saves" if number % 2 else "unfinished"):
            (home / folder / f"hotseat-{number}.json").write_text(record.dumps())


def _open_ms(home: str, entry: str, keys: str, pattern: str) -> float:
    os.environ["ISHIDO_LINK_HOME"] = home
    with contextlib.closing(Pty("-m", "ishido_link")) as pty:
        pty.wait_for(entry)
        while f"► {entry}" not in pty.text:
            pty.type("\x1b[A")
            settle([pty], 0.1)
        pressed = pty.type("\r" + keys)
        return 1000 * (pty.when(lambda: any(text in pty.text for text in pattern.split("|"))) - pressed)


def _compare(label: str, small: str, full: str, page: tuple[str, str, str]) -> None:
    rounds = [[_open_ms(home, *page) for home in (small, full)] for _ in range(ROUNDS)]
    baseline, ours = map(statistics.median, zip(*rounds, strict=True))
    figure = f"{ours:.0f} ms, {baseline:.0f} with {'one game' if page is CONTINUE else 'none'}"
    show(label, figure, f"at most {LIMIT_MS} ms more", ours - baseline <= LIMIT_MS)


def main() -> None:
    with tempfile.TemporaryDirectory() as empty, tempfile.TemporaryDirectory() as full:
        _fill(Path(full), GAMES)
        _compare("past games, with no index yet", empty, full, PAST_GAMES)
        assert not index_path().exists()
        with contextlib.closing(History()) as history:
            while history.unread:
                history.read_on()
        for label, page in PAGES.items():
            _compare(label, empty, full, page)
        _fill(Path(empty), 1)  # or the menu would offer nothing to continue
        _compare("games to continue", empty, full, CONTINUE)
