"""A known order of stones, and the proof from which anyone can derive it again."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import TypeVar

from . import chain
from .game import Choices, Game
from .pieces import OPENING_SQUARES, Square, Stone
from .rules import Rules
from .two_boards import AnyGame, TwoBoardGame

GAME_NUMBER_LIMIT = 1_000_000  # in a match, and the highest that can be asked for
SERIES_LIMIT = (1 << 32) - 1  # a series that starts from there goes on

G = TypeVar("G", Game, TwoBoardGame, AnyGame)


@dataclass(frozen=True, slots=True)
class OpenProof:
    """Game `number` in the series that `seed` names, shuffled after each of these counts of placements."""

    seed: str
    number: int = 1
    shuffled_after: tuple[int, ...] = ()

    def deal(self) -> Deal:
        deal = Deal.from_seed(self.seed, self.number)
        for placed in self.shuffled_after:
            deal = deal.shuffled(placed)
        return deal


@dataclass(frozen=True, slots=True)
class SealedProof:
    """Both commitments and the last links swapped. Those give every earlier link and no later one."""

    game_id: bytes
    commitments: chain.LinkPair
    links: chain.LinkPair
    swaps: int
    number: int = 1

    def _revealed(self, role: int) -> list[bytes]:
        return chain.unwind(role, self.game_id, self.links[role], self.swaps)

    def holds(self) -> bool:
        return all(
            chain.step(role, self.game_id, self._revealed(role)[0]) == self.commitments[role]
            for role in (0, 1)
        )

    def deal(self) -> Deal:
        return _deal_from(zip(self._revealed(0), self._revealed(1), strict=True), self)


Proof = OpenProof | SealedProof


@dataclass(frozen=True, slots=True)
class Deal:
    """An opening and the order in which stones leave the pouch."""

    opening_stones: tuple[Stone, ...]
    order: tuple[Stone, ...]
    starter: int  # who starts if two play
    proof: Proof | None

    @classmethod
    def in_order(cls, opening: Mapping[Square, Stone], order: Iterable[Stone]) -> Deal:
        """A deal whose order is given, and so has no proof."""
        return cls(tuple(opening[square] for square in OPENING_SQUARES), tuple(order), 0, None)

    @classmethod
    def from_seed(cls, seed: str, number: int = 1) -> Deal:
        """Game `number` of the series that `seed` names: the same in every mode, link games too."""
        deal = _deal_from(_open_links(seed, number), OpenProof(seed, number))
        if number == 1:
            return deal
        first_starter = chain.draw_starter(next(iter(_open_links(seed, 1))))
        return replace(deal, starter=(first_starter + number - 1) % 2)

    @property
    def opening(self) -> dict[Square, Stone]:
        return dict(zip(OPENING_SQUARES, self.opening_stones, strict=True))

    def start(
        self, rules: Rules | None = None, *, players: int = 1, first: int | None = None, timed: bool = False
    ) -> Game:
        """A game of this deal, with its first stone on the touchstone."""
        first = self.starter % players if first is None else first
        return Game.start(self.opening, rules, players=players, first=first, timed=timed).draw(self.order[0])

    def place(self, game: Game, square: Square) -> Game:
        """Place the stone on the touchstone, and draw the next."""
        return self.drawn(game.place(square))

    def start_two_boards(self, rules: Rules | None = None, *, timed: bool = False) -> TwoBoardGame:
        """A game of this deal with a board for each of two players, and its first stone drawn."""
        return self.drawn(TwoBoardGame.start(self.opening, rules, timed=timed))

    def start_game(
        self, rules: Rules, *, players: int, boards: int, first: int | None = None, timed: bool = False
    ) -> AnyGame:
        """A game of either kind."""
        if boards == 2:
            return self.start_two_boards(rules, timed=timed)
        return self.start(rules, players=players, first=first, timed=timed)

    def play_round(self, game: TwoBoardGame, choices: Choices) -> TwoBoardGame:
        """Place the stone on both boards, and draw the next."""
        return self.drawn(game.play_round(choices))

    def drawn(self, game: G) -> G:
        """The game with this deal's next stone on its empty touchstone, unless it is over."""
        return game if game.over else game.draw(self.order[chain.POUCH_SIZE - game.stones_left])

    def shuffled(self, placed: int) -> Deal:
        """This deal with all but its first `placed` stones in a new order."""
        if not isinstance(self.proof, OpenProof):
            raise ValueError("only a deal from a seed can be shuffled")
        proof = replace(self.proof, shuffled_after=(*self.proof.shuffled_after, placed))
        salt = chain.open_game_id(proof.seed, proof.number) + len(proof.shuffled_after).to_bytes(4)
        places = sorted(
            range(placed, len(self.order)), key=lambda place: chain.digest("shuffle", salt, bytes([place]))
        )
        return replace(self, order=self.order[:placed] + tuple(self.order[at] for at in places), proof=proof)


def _open_links(seed: str, number: int) -> Iterable[chain.LinkPair]:
    game_id = chain.open_game_id(seed, number)
    host, guest = (chain.make_chain(role, game_id, chain.open_secret(role, seed, number)) for role in (0, 1))
    return zip(host, guest, strict=True)


def _deal_from(link_pairs: Iterable[chain.LinkPair], proof: Proof) -> Deal:
    pairs = list(link_pairs)
    opening = chain.draw_opening(pairs[0])
    left = list(Game.start(opening).left)
    order = []
    for links in pairs[: chain.POUCH_SIZE]:
        order.append(chain.draw_stone(links, left))
        left.remove(order[-1])
    return Deal(tuple(opening.values()), tuple(order), chain.draw_starter(pairs[0]), proof)
