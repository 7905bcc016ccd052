"""What each kind of game adds to stepwise play."""

from collections.abc import Sequence
from typing import Any

from ishido_link.conformance.case import Behaviour
from ishido_link.conformance.opponent.match import Match
from ishido_link.conformance.opponent.session import Session
from ishido_link.conformance.opponent.two_board_match import TwoBoardMatch
from ishido_link.engine import OPENING_SQUARES, Game
from ishido_link.protocol.features import Feature
from ishido_link.protocol.two_boards.rounds import SKIP, Step
from ishido_link.protocol.wire import messages as m

from .stepwise import Choice, Instead, Plan, Stepwise


class OneBoard(Stepwise[Match]):
    @property
    def board(self) -> Game:
        return self.match.game

    def passes(self, player: int) -> int:
        return self.board.standings[player].passes if self.game else 0

    def _due_in_game(self) -> type[m.GameMessage] | None:
        log = self.match.lockstep
        turns = len(log.entries)
        if log.awaits_answer:
            return m.Ack if self._told(m.Entry, turns) else None
        if turns and log.writer(turns) == self.match.peer and not self._told(m.Ack, turns):
            return None
        if self.game_is_over:
            return None if self._heard(m.Done) else m.Done
        if log.owner != self.match.peer:
            return None
        return m.Resign if self._told(m.Concede) else m.Entry

    def _is_choice(self, due: type[m.GameMessage] | None) -> bool:
        return due is m.Entry

    def _choose(self, choice: Choice) -> None:
        log = self.match.lockstep
        match choice:
            case Instead.RESIGN:
                self.match.prepare(log.resign(self.match.us))
            case Instead.PASS:
                self.match.prepare(log.pass_turn())
            case _:
                self.match.prepare(log.place(choice))

    def _watch(self) -> None:
        pass  # out of turn there is nothing to send

    async def resign_while_it_thinks(self) -> None:
        self.match.send(self.note_sent(m.Concede(self.match.number)))
        await self.settle()

    def illegal_move(self) -> Sequence[m.GameMessage]:
        return [self.match.lockstep.place(OPENING_SQUARES[0])]

    def log_with_invented_moves(self) -> bytes:
        return self.match.lockstep.log + bytes([self.board.legal[0]] * 2)

    def log_without_our_last_move(self) -> bytes | None:
        turns = [each.turn for each in self.sent_in_game if isinstance(each, m.Entry)]
        return self.match.lockstep.log[: turns[-1] - 1] if turns else None


class TwoBoards(Stepwise[TwoBoardMatch]):
    @property
    def board(self) -> Game:
        return self.match.board

    def passes(self, player: int) -> int:
        return self.match.game.standings[player].passes if self.game else 0

    @property
    def may_resign(self) -> bool:
        """A player whose board is finished may resign too."""
        self._collect()
        return not self._unsent and self.match.lockstep.turn_is_open

    def _due_in_game(self) -> type[m.GameMessage] | None:
        if self._heard(m.Resign):
            return self._due_at_the_end() if self._told(m.Ack) else None
        if self._told(m.Resign):
            return self._due_at_the_end()
        turn = self.turn  # our log opens a round before the peer has our reveal of the last
        if turn > 1 and not self._told(m.Reveal, turn - 1):
            return None
        if self.game_is_over:
            return self._due_at_the_end()
        if self.behaviour is Behaviour.RESIGN:
            return m.Resign
        if not self._heard(m.Seal, turn):
            return m.Seal
        return m.Reveal if self._told(m.Seal, turn) else None

    def _due_at_the_end(self) -> type[m.GameMessage] | None:
        if not self._heard(m.Ack):
            return m.Ack
        return m.Done if self._told(m.Ack) and not self._heard(m.Done) else None

    def _is_choice(self, due: type[m.GameMessage] | None) -> bool:
        return due is m.Seal and self.match.peer in self.match.game.to_move

    def _choose(self, choice: Choice) -> None:
        match choice:
            case Instead.RESIGN:
                self.match.prepare_resignation()
            case Instead.PASS:
                self.match.choose(SKIP)
            case _:
                self.match.choose(choice)

    def _watch(self) -> None:
        if self.match.lockstep.due():
            self.match.choose()

    async def resign_while_it_thinks(self) -> None:
        self.choose(Instead.RESIGN)
        await self.step()

    def illegal_move(self) -> Sequence[m.GameMessage]:
        return self.match.forged(OPENING_SQUARES[0])

    def log_with_invented_moves(self) -> bytes:
        counts = list(self.match.lockstep.log)
        counts[self.match.peer] += 1
        return bytes(counts)

    def log_without_our_last_move(self) -> bytes | None:
        counts = [0, 0]
        counts[self.match.us] = sum(isinstance(each, Step) for each in self.sent_in_game) - 1
        counts[self.match.peer] = sum(isinstance(each, Step) for each in self.match.received)
        if counts[self.match.us] < 0:
            return None
        return bytes(counts) if any(counts) else b""


def features_for(boards: int, features: tuple[str, ...]) -> tuple[str, ...]:
    """Those that a case needs, if it uses these in this kind of game."""
    return features if boards == 1 else (Feature.TWO_BOARDS, *features)


def kind_words(boards: int) -> str:
    return "on one board" if boards == 1 else "on two boards"


async def start_stepwise(
    session: Session, plan: Plan, behaviour: Behaviour = Behaviour.RANDOM
) -> Stepwise[Any]:
    """A match of the kind that the session's terms name, in which our first `commit` is due."""
    connection = await session.offer()
    play: Stepwise[Any]
    if session.terms and session.terms.boards == 2:
        play = TwoBoards(session, await session.agree_on(TwoBoardMatch, connection), behaviour, plan)
    else:
        play = OneBoard(session, await session.agree_on(Match, connection), behaviour, plan)
    await play.settle()
    return play
