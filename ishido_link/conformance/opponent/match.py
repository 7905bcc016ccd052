"""The suite's side of a match: honest play that a case can stop at any point, and that checks the peer's."""

from collections.abc import Awaitable, Callable
from typing import TypeVar

from ishido_link.conformance.conditions import patience_s, prompt_s, random_bytes
from ishido_link.conformance.verdicts import DIAGNOSIS, Failure, Skip, require
from ishido_link.engine import Game, Square, Terms, chain
from ishido_link.protocol import messages as m
from ishido_link.protocol.errors import Fault, PeerError
from ishido_link.protocol.keys import Keys
from ishido_link.protocol.limits import HOST, SECRET_BYTES
from ishido_link.protocol.one_board.lockstep import Lockstep, log_byte
from ishido_link.protocol.one_board.state_hash import state_bytes

from .connection import Connection
from .positions import ONE_BOARD_STATE, PLAYERS, differing_field, position_text, state_text
from .transcript import describe

G = TypeVar("G", bound=m.GameMessage)


class Match:
    def __init__(
        self,
        connection: Connection,
        us: int,
        terms: Terms,
        reconnect: Callable[[Keys], Awaitable[Connection]],
    ) -> None:
        self.connection = connection
        self.us = us
        self.peer = 1 - us
        self.terms = terms
        self.keys = connection.exchange.keys()
        self._reconnect = reconnect
        self._open_game(1, None)

    def _open_game(self, number: int, starter: int | None) -> None:
        seed = self.terms.seed
        self.secret = random_bytes(SECRET_BYTES) if seed is None else chain.open_secret(self.us, seed, number)
        self.lockstep = Lockstep(self.us, self.terms, self.keys.match_id, number, self.secret, starter)
        self.chain_links = chain.make_chain(self.us, self.lockstep.game_id, self.secret)
        self.received: list[m.GameMessage] = []  # from the peer, in this game
        self._committed = False
        self._owed_ack: m.Ack | None = None
        self._unsent_entries = 0
        self._lost: list[m.GameMessage] = []
        self._last_entry: tuple[Game, m.Entry] | None = None  # with the game before it, legal or not
        self._their_last_ack: m.Ack | None = None

    @property
    def number(self) -> int:
        return self.lockstep.number

    @property
    def game(self) -> Game:
        assert self.lockstep.game is not None
        return self.lockstep.game

    @property
    def turn(self) -> int:
        """The number of the next entry."""
        return len(self.lockstep.entries) + 1

    @property
    def placed(self) -> int:
        return chain.POUCH_SIZE - self.game.stones_left

    def last(self, kind: type[G]) -> G:
        """The peer's latest message of this kind."""
        return next(message for message in reversed(self.received) if isinstance(message, kind))

    # Single messages.

    def _note(self, message: m.Message) -> None:
        if isinstance(message, m.Entry) and self.lockstep.game:
            self._last_entry = self.game, message
        self._their_last_ack = message if isinstance(message, m.Ack) else None

    def send(self, message: m.GameMessage) -> None:
        self._note(message)
        self.lockstep.note_sent(message)
        self._committed |= isinstance(message, m.Commit)
        self.connection.send(message)

    async def expect(self, kind: type[G]) -> G:
        """The peer's next message is of this kind, and is right for the game."""
        message = await self.connection.expect(kind, prompt_s() if kind is m.Ack else patience_s())
        require(message.game == self.number, f"a message for game {self.number}", describe(message))
        self._note(message)
        try:
            news = self.lockstep.note_received(message)
        except PeerError as error:
            actual = f"{describe(message)}, which is {error.fault}: {error}"
            raise Failure(f"a valid {message.type_name()}", actual, fault=error.fault) from None
        if news and isinstance(message, m.Entry):
            self._owed_ack = self.lockstep.acks[-1]
        self.received.append(message)
        return message

    def ack(self) -> None:
        """Acknowledge the peer's last entry, if that is still owed."""
        if self._owed_ack:
            self.connection.send(self._owed_ack)
            self._owed_ack = None

    async def write(self, entry: m.Entry) -> m.Ack:
        self.send(entry)
        return await self.expect(m.Ack)

    async def rejects(self, message: m.Message, *codes: Fault) -> None:
        self._note(message)
        self.connection.send(message)
        await self.connection.expect_error(*codes)

    # What a failure shows.

    def explain_position(self) -> dict[str, str]:
        if self._last_entry is None:
            return {"the opening": position_text(self.game, None)} if self.lockstep.game else {}
        game, entry = self._last_entry
        heading = f"the board before turn {entry.turn}, which is {PLAYERS[game.player]}'s"
        return {heading: position_text(game, entry.square if isinstance(entry, m.Place) else None)}

    def explain_state(self) -> dict[str, str]:
        game, turn, game_id, ack = self.game, self.turn - 1, self.lockstep.game_id, self._their_last_ack
        if self.lockstep.awaits_answer and ack and ack.link and not game.over:
            ours = self.chain_links[self.placed]
            game = game.draw(
                chain.draw_stone((ours, ack.link) if self.us == HOST else (ack.link, ours), game.left)
            )
        state = state_bytes(game, turn)
        details = {
            f"the state after turn {turn}, in the game with the id {game_id.hex()}": state_text(
                ONE_BOARD_STATE, state
            )
        }
        if ack and (
            found := differing_field(
                ONE_BOARD_STATE, state, lambda guess: chain.digest("state", game_id, guess) == ack.hash
            )
        ):
            details[DIAGNOSIS] = found
        return details

    # Stages of a game.

    async def swap_commitments(self) -> None:
        if self.us == HOST or self.number > 1:
            self._commit()
        if self.lockstep.their_commitment is None:
            await self.expect(m.Commit)
        self._commit()

    def _commit(self) -> None:
        if not self._committed:
            self.send(self.lockstep.commit)

    async def begin(self) -> None:
        """Do whatever is still needed for the game to begin."""
        await self.swap_commitments()
        if not self.lockstep.we_are_ready:
            self.send(self.lockstep.ready)
        if not self.lockstep.they_are_ready:
            await self.expect(m.Ready)

    def placement(self, square: Square | None = None) -> m.Place:
        """By default, the legal one that leaves most room, so that the game lasts."""
        game = self.game
        if square is None:
            stone = game.touchstone or 0
            square = max(game.legal, key=lambda each: game.board.put(each, stone).fits.bit_count())
        return self.lockstep.place(square)

    async def step(self) -> None:
        """Play one entry, whoever's it is."""
        self.ack()
        if self.lockstep.owner == self.us:
            await self.write(self.placement())
        else:
            await self.expect(m.Entry)
            self.ack()

    async def _turn_of(self, player: int) -> None:
        self.ack()
        while self.lockstep.owner != player:
            await (self.rematch() if self.game.over else self.step())

    async def our_turn(self) -> None:
        await self._turn_of(self.us)

    async def their_turn(self) -> None:
        await self._turn_of(self.peer)

    async def their_entry(self) -> m.Entry:
        """Play until the peer has written an entry, and leave that unacknowledged."""
        await self.their_turn()
        return await self.expect(m.Entry)

    async def play_round(self) -> None:
        """Show that the match is unharmed: the peer takes a move of ours, and answers with its own."""
        await self.our_turn()
        await self.step()
        if not self.game.over:
            await self.step()

    async def play_out(self) -> None:
        while not self.game.over:
            await self.step()

    async def resign(self) -> None:
        """End the game the quickest way, as far as the peer's `done`."""
        await self.our_turn()
        await self.write(self.lockstep.resign(self.us))
        await self.expect(m.Done)

    async def swap_done(self) -> None:
        self.ack()
        self.send(m.Done(self.number))
        if not self.lockstep.they_are_done:
            await self.expect(m.Done)

    def turn_to_next_game(self) -> None:
        """Expect the next game's messages from here on. This sends nothing."""
        self._open_game(self.number + 1, 1 - self.game.first)

    async def rematch(self) -> None:
        if self.number >= self.terms.games:
            raise Skip("the last planned game ended before this case had what it needs; plan more games")
        await self.swap_done()
        self.turn_to_next_game()
        await self.begin()

    # Losing the link, and resuming.

    async def lose(self, kind: type[G]) -> None:
        """Treat the peer's next message as lost on the way, so that it is due again after a resume."""
        self._lost.append(await self.connection.expect(kind, patience_s()))

    def send_in_vain(self, message: m.GameMessage) -> None:
        """Treat a message of ours as sent, and lost on the way."""
        self.lockstep.note_sent(message)
        self._committed |= isinstance(message, m.Commit)
        self._unsent_entries += isinstance(message, m.Entry)

    async def cut(self) -> None:
        await self.connection.ping()  # the peer has then read all that we sent
        self.connection.close()

    async def reconnect(self) -> None:
        """Seal a new connection with the match's secret."""
        heard = self.connection.heard - set(self._lost)
        self.connection = await self._reconnect(self.keys)
        self.connection.heard = heard

    def send_sync(self) -> None:
        self.connection.send(m.Sync(self.number, self.lockstep.log))
        if self._committed:
            self.connection.send(self.lockstep.commit)
        self.connection.send(*self.lockstep.to_resend())
        self._owed_ack = None

    async def expect_sync(self, expected: m.Sync | None = None) -> None:
        if expected is None:
            ours = self.lockstep.log
            unseen = bytes(log_byte(each) for each in self._lost if isinstance(each, m.Entry))
            expected = m.Sync(self.number, ours[: len(ours) - self._unsent_entries] + unseen)
        sync = await self.connection.expect(m.Sync)
        require(sync == expected, describe(expected), describe(sync))

    async def resume(self) -> None:
        """Resume, and see that whatever either side missed is made good."""
        await self.reconnect()
        self.send_sync()
        await self.expect_sync()
        await self.catch_up()

    async def catch_up(self) -> None:
        lost, self._lost = self._lost, []
        for message in lost:
            again = await self.expect(type(message))
            require(again == message, f"{describe(message)} again", describe(again))
        if self._unsent_entries:
            self._unsent_entries = 0
            await self.expect(m.Ack)
