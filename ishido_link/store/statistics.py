"""What past games add up to for one player.

A record that notes our seat and the friend in the other is taken at its word. Any other goes by the names.
"""

import heapq
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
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


def _our_seats(game: PastGame) -> Sequence[int]:
    """Those that may have been played from this computer, in a game that was played out."""
    if game.mode in ("demo", "solve") or not game.decided:
        return ()
    if game.seat is not None:
        return (game.seat,)
    if game.mode in ("computer", "challenge"):
        return (0,)
    return range(len(game.players))


def most_frequent(names: Iterable[str]) -> list[str]:
    """Each player once, spelled as they were first met."""
    spellings: dict[str, str] = {}
    counts = Counter(spellings.setdefault(name_key(name), name) for name in names)
    return [name for name, _ in counts.most_common()]


def people_in(games: Iterable[PastGame]) -> list[str]:
    return most_frequent(game.players[seat] for game in games for seat in _our_seats(game))


def _repeats(games: Sequence[PastGame]) -> set[str]:
    """The files of the challenges that only set a game that counts already beside one more friend's."""
    files = set()
    boards = {game.first_board for game in games if _our_seats(game) and game.mode != "challenge"}
    for game in reversed(games):
        if game.mode == "challenge":
            if game.first_board in boards:
                files.add(game.file)
            boards.add(game.first_board)
    return files


def accounts_of(player: str, games: Sequence[PastGame], friend_names: Mapping[str, str]) -> list[Account]:
    """`ALL`, then the others by their number of games. `friend_names` are those in our list, by id."""
    everything, accounts, own = Account(ALL), dict[tuple[str, bool], Account](), name_key(player)
    repeats = _repeats(games)
    for game in games:
        if seats := [seat for seat in _our_seats(game) if name_key(game.players[seat]) == own]:
            played, is_bot = Played(game, seats[0]), game.mode == "computer"
            opponent = friend_names.get(game.friend, played.opponent)
            key = (name_key(opponent or ""), is_bot)
            if key not in accounts:
                accounts[key] = Account(opponent or ALONE, is_bot)
            accounts[key].add(played)
            if game.file in repeats:
                everything.add_result(played)
            else:
                everything.add(played)
    return [everything, *sorted(accounts.values(), key=lambda each: -len(each.played))] if accounts else []
