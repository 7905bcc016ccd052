"""What past games add up to for one player. A player is known by name."""

import heapq
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from ishido_link.engine import Reason
from ishido_link.engine.text import name_key

from .history import PastGame

ALL, ALONE = "All games", "Alone"


class Played(NamedTuple):
    """A game from one seat."""

    game: PastGame
    seat: int

    @property
    def score(self) -> int:
        return self.game.scores[self.seat]

    @property
    def four_ways(self) -> int:
        return self.game.four_ways[self.seat]

    @property
    def accuracy(self) -> float | None:
        return self.game.accuracies[self.seat] if self.game.accuracies else None

    @property
    def opponent(self) -> str | None:
        return self.game.players[1 - self.seat] if len(self.game.players) == 2 else None


@dataclass(slots=True)
class Account:
    """The games against one opponent, or `ALONE`, or `ALL` of them."""

    name: str
    is_bot: bool = False
    played: list[Played] = field(default_factory=list)  # the latest first
    wins: int = 0
    losses: int = 0
    draws: int = 0

    def add(self, played: Played) -> None:
        self.played.append(played)
        self.add_result(played)

    def add_result(self, played: Played) -> None:
        if played.opponent:
            self.wins += played.game.winner == played.seat
            self.losses += played.game.winner == 1 - played.seat
            self.draws += played.game.winner is None

    @property
    def by_kind_of_board(self) -> list[list[Played]]:
        """Figures from a shared board cannot be compared with those from a board of one's own."""
        own = [each for each in self.played if not each.game.shares_board]
        shared = [each for each in self.played if each.game.shares_board]
        return [games for games in (own, shared) if games]

    def best(self, number: int) -> list[Played]:
        """The highest scores, of the games that nobody gave up."""
        played_out = (
            each for each in self.played if each.game.reason not in (Reason.RESIGNED, Reason.FORFEIT)
        )
        return heapq.nlargest(number, played_out, key=lambda each: each.score)


def _people(game: PastGame) -> tuple[str, ...]:
    """Those who played it out. The computer, or a friend's recorded game, sits second."""
    if game.mode in ("demo", "solve") or not game.decided:
        return ()
    return game.players[:1] if game.mode in ("computer", "challenge") else game.players


def most_frequent(names: Iterable[str]) -> list[str]:
    """Each player once, spelled as they were first met."""
    spellings: dict[str, str] = {}
    counts = Counter(spellings.setdefault(name_key(name), name) for name in names)
    return [name for name, _ in counts.most_common()]


def people_in(games: Iterable[PastGame]) -> list[str]:
    return most_frequent(name for game in games for name in _people(game))


def _repeats(games: Sequence[PastGame]) -> set[str]:
    """The files of the challenges that only set a game that counts already beside one more friend's."""
    files = set()
    boards = {game.first_board for game in games if _people(game) and game.mode != "challenge"}
    for game in reversed(games):
        if game.mode == "challenge":
            if game.first_board in boards:
                files.add(game.file)
            boards.add(game.first_board)
    return files


def accounts_of(player: str, games: Sequence[PastGame]) -> list[Account]:
    """`ALL`, then the others by their number of games. Of two namesakes, the player sat first."""
    everything, accounts, own = Account(ALL), dict[tuple[str, bool], Account](), name_key(player)
    repeats = _repeats(games)
    for game in games:
        keys = [name_key(name) for name in _people(game)]
        if own in keys:
            played, is_bot = Played(game, keys.index(own)), game.mode == "computer"
            key = (name_key(played.opponent or ""), is_bot)
            if key not in accounts:
                accounts[key] = Account(played.opponent or ALONE, is_bot)
            accounts[key].add(played)
            if game.file in repeats:
                everything.add_result(played)
            else:
                everything.add(played)
    return [everything, *sorted(accounts.values(), key=lambda each: -len(each.played))] if accounts else []
