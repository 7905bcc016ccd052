"""One game's log as one peer holds it: commitments, links, entries and acknowledgements.

`note_sent` and `note_received` are the only changes, so replaying a journal through them restores it.
A message that breaks the protocol raises `PeerError` and changes nothing.
"""

from ishido_link.engine import SQUARES, Game, IllegalMove, OpenProof, Proof, SealedProof, Terms, chain
from ishido_link.protocol import messages as m
from ishido_link.protocol.errors import Fault, PeerError
from ishido_link.protocol.limits import HOST

from .state_hash import state_hash

_PASS_BYTE = 96
_RESIGN_BYTE = 97  # plus the player who resigns


def log_byte(entry: m.Entry) -> int:
    if isinstance(entry, m.Place):
        return entry.square
    return _RESIGN_BYTE + entry.player if isinstance(entry, m.Resign) else _PASS_BYTE


def sealed_game_id(match_id: bytes, number: int) -> bytes:
    return chain.digest("game", match_id, number.to_bytes(4))[: chain.GAME_ID_BYTES]


class Lockstep:
    def __init__(
        self, role: int, terms: Terms, match_id: bytes, number: int, secret: bytes, starter: int | None
    ) -> None:
        """An open deal ignores `secret`. In a match's first game `starter` is None, and the deal decides."""
        self.role = role
        self.terms = terms
        self.number = number
        self.starter = starter
        if terms.seed is None:
            self.game_id = sealed_game_id(match_id, number)
        else:
            self.game_id = chain.open_game_id(terms.seed, number)
            secret = chain.open_secret(role, terms.seed, number)
        self._our_links = chain.make_chain(role, self.game_id, secret)
        self.commit = m.Commit(number, chain.step(role, self.game_id, self._our_links[0]))
        self.ready = m.Ready(number, self._our_links[0])
        self.their_commitment: bytes | None = None
        self._their_links: list[bytes] = []
        self.we_are_ready = False
        self.we_concede = False
        self.they_are_done = False
        self.game: Game | None = None
        self.entries: list[m.Entry] = []
        self.acks: list[m.Ack] = []

    @property
    def they_are_ready(self) -> bool:
        return bool(self._their_links)

    @property
    def awaits_ack(self) -> bool:
        return len(self.acks) < len(self.entries)

    @property
    def owner(self) -> int | None:
        """Who may write the next entry, if anyone may now."""
        return None if self.game is None or self.game.over or self.awaits_ack else self.game.player

    @property
    def has_result(self) -> bool:
        """A pass or a resignation shows its result at once; a placement only with its acknowledgement."""
        if self.game is None or not self.game.over:
            return False
        return not (self.awaits_ack and isinstance(self.entries[-1], m.Place))

    @property
    def complete(self) -> bool:
        return self.has_result and not self.awaits_ack

    @property
    def log(self) -> bytes:
        return bytes(log_byte(entry) for entry in self.entries)

    @property
    def proof(self) -> Proof:
        if self.terms.seed is not None:
            return OpenProof(self.terms.seed, self.number)
        assert self.their_commitment is not None
        swaps = len(self._their_links)
        commitments = self._in_order(self.commit.commitment, self.their_commitment)
        links = self._in_order(self._our_links[swaps - 1], self._their_links[-1])
        return SealedProof(self.game_id, commitments, links, swaps, self.number)

    def writer(self, turn: int) -> int | None:
        """Every entry hands the turn over, so its number says whose it is."""
        return None if self.game is None else (self.game.first + turn - 1) % 2

    def place(self, square: int) -> m.Place:
        return m.Place(
            self.number, len(self.entries) + 1, int(square), self._our_links[len(self._their_links)]
        )

    def pass_turn(self) -> m.Pass:
        return m.Pass(self.number, len(self.entries) + 1)

    def resign(self, player: int) -> m.Resign:
        return m.Resign(self.number, len(self.entries) + 1, player)

    def after(self, entry: m.Entry) -> Game:
        """The game with this entry played and no stone drawn. Raises `IllegalMove`."""
        assert self.game is not None
        if isinstance(entry, m.Place):
            return self.game.place(SQUARES[entry.square])
        return self.game.resign(entry.player) if isinstance(entry, m.Resign) else self.game.pass_turn()

    def note_sent(self, message: m.GameMessage) -> None:
        match message:
            case m.Ready():
                self.we_are_ready = True
                self._begin_if_both_ready()
            case m.Concede():
                self.we_concede = True
            case m.Entry():
                self.game = self.after(message)
                self.entries.append(message)

    def note_received(self, message: m.GameMessage) -> bool:
        """False if it changes nothing, as when it is sent again after a resume."""
        match message:
            case m.Commit():
                return self._take_commit(message)
            case m.Ready():
                return self._take_ready(message)
            case m.Entry():
                return self._take_entry(message)
            case m.Ack():
                return self._take_ack(message)
            case m.Done():
                if not self.complete:
                    raise PeerError(Fault.UNEXPECTED, "done came before the end of the game")
                news, self.they_are_done = not self.they_are_done, True
                return news
        if self.game is None:
            raise PeerError(Fault.UNEXPECTED, f"{message.type_name()} came before the game began")
        return False

    def to_resend(self) -> list[m.GameMessage]:
        """After the commitment: everything that the peer may have missed, in its first order."""
        messages: list[m.GameMessage] = [self.ready] if self.we_are_ready else []
        messages += [ack for ack in self.acks[-2:] if self.writer(ack.turn) != self.role]
        messages += self.entries[len(self.acks) :]
        return messages

    def check_log(self, theirs: bytes) -> None:
        ours = self.log
        if theirs[: len(ours)] != ours[: len(theirs)]:
            raise PeerError(Fault.CONFLICT, "the resumed log changes an entry")
        if len(theirs) < len(self.acks):
            raise PeerError(Fault.CONFLICT, "the resumed log drops an acknowledged entry")
        if self.game is None:
            they_may_add = self.we_are_ready
        else:
            they_may_add = not self.game.over and self.writer(len(ours) + 1) != self.role
        if len(theirs) > len(ours) + they_may_add:
            raise PeerError(Fault.CONFLICT, "the resumed log holds entries that were never played")

    def _take_commit(self, commit: m.Commit) -> bool:
        if self.their_commitment is not None:
            return _repeat(commit.commitment == self.their_commitment, "the commitment")
        check_open_commitment(1 - self.role, self.terms, commit)
        self.their_commitment = commit.commitment
        return True

    def _take_ready(self, ready: m.Ready) -> bool:
        if self.their_commitment is None:
            raise PeerError(Fault.UNEXPECTED, "a link was revealed before both commitments were in")
        if self._their_links:
            return _repeat(ready.link == self._their_links[0], "the first link")
        self._their_links.append(self._checked(ready.link))
        self._begin_if_both_ready()
        return True

    def _begin_if_both_ready(self) -> None:
        if self.we_are_ready and self.they_are_ready:
            links = self._in_order(self._our_links[0], self._their_links[0])
            game = Game.start(
                chain.draw_opening(links),
                self.terms.rules,
                players=2,
                first=chain.draw_starter(links) if self.starter is None else self.starter,
                timed=self.terms.timer is not None,
            )
            self.game = game.draw(chain.draw_stone(links, game.left))

    def _take_entry(self, entry: m.Entry) -> bool:
        if self.game is None:
            raise PeerError(Fault.UNEXPECTED, f"{entry.type_name()} came before the game began")
        if self.writer(entry.turn) == self.role:
            raise PeerError(Fault.OUT_OF_TURN, f"turn {entry.turn} is not the sender's")
        if entry.turn <= len(self.entries):
            return _repeat(entry == self.entries[entry.turn - 1], f"entry {entry.turn}")
        if entry.turn > len(self.entries) + 1 or self.awaits_ack:
            raise PeerError(Fault.OUT_OF_TURN, f"turn {entry.turn} has not come yet")
        if isinstance(entry, m.Resign) and entry.player == self.role and not self.we_concede:
            raise PeerError(Fault.ILLEGAL_MOVE, "a resignation was written for a player who did not ask")
        try:
            game = self.after(entry)
        except IllegalMove as error:
            raise PeerError(Fault.ILLEGAL_MOVE, f"entry {entry.turn} is illegal: {error}") from None
        our_link = None
        if isinstance(entry, m.Place):
            our_link = self._our_links[len(self._their_links)]
            game = self._drawn(game, self._checked(entry.link))
            self._their_links.append(entry.link)
        self.game = game
        self.entries.append(entry)
        self.acks.append(m.Ack(self.number, entry.turn, state_hash(self.game_id, game, entry.turn), our_link))
        return True

    def _take_ack(self, ack: m.Ack) -> bool:
        if self.game is None or ack.turn > len(self.entries) or self.writer(ack.turn) != self.role:
            raise PeerError(Fault.UNEXPECTED, f"entry {ack.turn} was not ours to be acknowledged")
        placed = isinstance(self.entries[ack.turn - 1], m.Place)
        if not placed and ack.link is not None:
            raise PeerError(Fault.BAD_LINK, "a link was revealed although no stone was placed")
        if ack.turn <= len(self.acks):
            return _repeat(ack == self.acks[ack.turn - 1], f"the acknowledgement of entry {ack.turn}")
        links = [self._checked(ack.link)] if placed else []
        game = self._drawn(self.game, links[0]) if links else self.game
        if ack.hash != state_hash(self.game_id, game, ack.turn):
            raise PeerError(Fault.BAD_HASH, f"the two boards differ after entry {ack.turn}")
        self.game = game
        self._their_links += links
        self.acks.append(ack)
        return True

    def _checked(self, link: bytes | None) -> bytes:
        before = self._their_links[-1] if self._their_links else self.their_commitment
        if link is None or chain.step(1 - self.role, self.game_id, link) != before:
            raise PeerError(Fault.BAD_LINK, f"link {len(self._their_links)} does not continue the chain")
        return link

    def _drawn(self, game: Game, their_link: bytes) -> Game:
        links = self._in_order(self._our_links[len(self._their_links)], their_link)
        return game if game.over else game.draw(chain.draw_stone(links, game.left))

    def _in_order(self, ours: bytes, theirs: bytes) -> chain.LinkPair:
        return (ours, theirs) if self.role == HOST else (theirs, ours)


def check_open_commitment(role: int, terms: Terms, commit: m.Commit) -> None:
    if terms.seed is not None and commit != Lockstep(role, terms, b"", commit.game, b"", None).commit:
        raise PeerError(Fault.BAD_COMMITMENT, "the commitment is not the one that the open seed gives")


def _repeat(same: bool, what: str) -> bool:
    if not same:
        raise PeerError(Fault.CONFLICT, f"{what} was sent again, changed")
    return False
