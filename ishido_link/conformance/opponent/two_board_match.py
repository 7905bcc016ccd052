"""The suite's side of a match on two boards. What the game calls for is sent only when a case says so."""

from typing import TypeVar

from ishido_link.conformance.conditions import random_bytes
from ishido_link.engine import SQUARES, Game, TwoBoardGame
from ishido_link.protocol.limits import SALT_BYTES
from ishido_link.protocol.two_boards.hashes import seal_of, state_bytes, state_hash
from ishido_link.protocol.two_boards.rounds import SKIP, Rounds, Step
from ishido_link.protocol.wire import messages as m

from .base_match import BaseMatch
from .plans import roomiest
from .positions import PLAYERS, TWO_BOARDS_STATE, explain_hash, position_text
from .session import Session

G = TypeVar("G", bound=m.GameMessage)


class TwoBoardMatch(BaseMatch[Rounds]):
    kind = Rounds

    def _open_game(self, number: int, starter: int | None) -> None:
        super()._open_game(number, starter)
        self._steps_in_vain = 0
        self._resigned = False
        self._their_hash: bytes | None = None
        self._last_choices: dict[int, tuple[Game, int]] = {}  # each player's, with the board before it

    @property
    def game(self) -> TwoBoardGame:
        assert self.lockstep.game is not None
        return self.lockstep.game

    @property
    def board(self) -> Game:
        """Ours."""
        return self.game.boards[self.us]

    # Our steps.

    def unsent(self) -> list[m.GameMessage]:
        """Take out of the outbox what the game calls for. The caller sends it, forges it or loses it."""
        outbox = self.lockstep.outbox
        messages: list[m.GameMessage] = [each for each in outbox if isinstance(each, Step | m.Ack)]
        outbox.clear()
        return messages

    def flush(self) -> None:
        self.connection.send(*self.unsent())

    ack = flush

    def choose(self, choice: int | None = None) -> None:
        """By default, a square that makes the game last. A finished board watches."""
        if self.board.over:
            reveal = self.lockstep.due()
            assert reveal is not None
        else:
            choice = roomiest(self.board) if choice is None else choice
            reveal = self.lockstep.move(None if choice == SKIP else SQUARES[choice], random_bytes)
        self._note_choice(self.us, reveal)
        self.lockstep.note_sent(reveal)

    def forged(self, choice: int, role: int | None = None) -> tuple[m.Seal, m.Reveal]:
        """Our steps for this choice, legal or not. The game does not take them."""
        game_id, turn = self.lockstep.game_id, self.game.turn
        reveal = m.Reveal(self.number, turn, int(choice), random_bytes(SALT_BYTES), self.chain_links[turn])
        self._note_choice(self.us, reveal)
        seal = seal_of(self.us if role is None else role, game_id, reveal)
        return m.Seal(self.number, turn, seal, state_hash(game_id, self.game)), reveal

    def resignation(self) -> m.Resign:
        return m.Resign(self.number, self.game.turn, self.us)

    # Stages of a game.

    def send_resignation(self) -> None:
        self._resigned = True
        self.lockstep.note_sent(self.resignation())
        self.flush()

    async def their_seal(self) -> m.Seal:
        """The peer's seal for the open round."""
        if not any(isinstance(each, m.Seal) and each.turn == self.game.turn for each in self.received):
            await self.expect(m.Seal)
        return self.last(m.Seal)

    async def play_round(self, choice: int | None = None) -> m.Reveal:
        self.choose(choice)
        return await self.finish_round()

    async def finish_round(self) -> m.Reveal:
        """Once we have chosen. Returns the peer's reveal."""
        self.flush()
        await self.their_seal()
        self.flush()
        return await self.expect(m.Reveal)

    async def play_out(self) -> None:
        while not self.game.over:
            await self.play_round()
        await self.expect_end()

    async def expect_end(self) -> None:
        self.flush()
        await self.expect(m.Ack)
        await self.expect(m.Done)

    async def resign_in_round(self) -> None:
        """As far as the peer's `ack`, with ours held back."""
        await self.their_seal()
        self.send_resignation()
        await self.expect(m.Ack)

    async def resign(self) -> None:
        await self.resign_in_round()
        self.flush()
        await self.expect(m.Done)

    # Resuming.

    def lose_ours(self) -> None:
        """Treat what the game calls for as sent, and lost on the way."""
        self._steps_in_vain += sum(isinstance(each, Step) for each in self.unsent())

    def _their_log(self) -> bytes:
        counts = list(self.lockstep.log or bytes(2))
        counts[self.us] -= self._steps_in_vain
        counts[self.peer] += sum(isinstance(each, Step) for each in self._lost)
        self._steps_in_vain = 0
        return bytes(counts) if any(counts) else b""

    # What a failure shows.

    def _note(self, message: m.Message) -> None:
        self._their_hash = message.hash if isinstance(message, m.Seal | m.Ack) else None
        if isinstance(message, m.Reveal) and self.lockstep.game and message.link not in self.chain_links:
            self._note_choice(self.peer, message)

    def _note_choice(self, player: int, message: m.Message) -> None:
        if isinstance(message, m.Reveal):
            self._last_choices[player] = self.game.boards[player], message.choice

    def explain_position(self) -> dict[str, str]:
        return {
            f"{PLAYERS[player]}'s board in round {board.turn}, with the choice {choice}": position_text(
                board, choice if choice < SKIP else None
            )
            for player, (board, choice) in sorted(self._last_choices.items())
        }

    def explain_state(self) -> dict[str, str]:
        game = self.game.resign(self.us) if self._resigned and not self.game.over else self.game
        heading = "the last state" if game.over else f"the state as round {game.turn} opens"
        return explain_hash(
            heading,
            TWO_BOARDS_STATE,
            "two boards",
            self.lockstep.game_id,
            state_bytes(game),
            self._their_hash,
        )


async def two_boards(session: Session) -> TwoBoardMatch:
    """A game on two boards that has just begun."""
    match = await session.agree_on(TwoBoardMatch, await session.offer())
    await match.begin()
    return match
