"""The guest: it dials, proves the code, takes the seat, and dials again whenever the link is in doubt."""

from ishido_link import events
from ishido_link.engine import IshidoError, Terms

from . import outputs as out
from .errors import CodeNeeded, Fault, JoinError, NotNow, PeerError, Rebuff, WrongCode, version_mismatch
from .features import FEATURES
from .game_log import RandomBytes
from .kinds import needs_of
from .limits import (
    ADDRESS_LIMIT,
    DIRECT_RETRY_LIMIT_S,
    DIRECT_RETRY_S,
    GUEST,
    MAGIC,
    NONCE_BYTES,
    REDIAL_S,
    SCALAR_BYTES,
    SUSPECT_S,
    UNANSWERED_PROOF_LIMIT,
    VERSIONS,
)
from .match import Match, terms_of
from .peer import Peer
from .wire import messages as m
from .wire.connection import Connection, Stage

NOT_A_TABLE = (
    "something answers at that address, but it is not an Ishido Link table; check the address and port"
)

_NOT_THE_HOST = (
    "something answers at that number, but it is not an Ishido Link table; "
    "have the host open a new table, or name another relay with --relay"
)
_NEVER_ANSWERS = (
    f"the table hung up {UNANSWERED_PROOF_LIMIT} times without showing that it knows the code. A false "
    "table could be guessing at the code that way; check the address with the host, and try again"
)

# How long a first join keeps trying. A crowded host drops connections, so one closed door proves nothing.
_PATIENCE_WITH_SILENCE_S = 3.0
_PATIENCE_WITH_A_TABLE_S = 60.0
_SOONEST_REDIAL_S = 0.2


class Guest(Peer):
    role = GUEST

    def __init__(
        self,
        name: str,
        code: str,
        match: Match | None,
        random_bytes: RandomBytes,
        reading: float,
        *,
        restarted: bool = False,
        by_number: bool = False,
        features: tuple[str, ...] = FEATURES,
    ) -> None:
        """`by_number` is for a table sought at a relay, where others than the host may answer."""
        super().__init__(name, code, match, random_bytes, reading, features)
        self._by_code = match is None
        self._offer: tuple[str, Terms] | None = (match.base.names[0], match.base.terms) if match else None
        self._accepted = match is not None
        self._host_wants_code = False
        self._terms_heard: m.Terms | None = None
        self._unanswered_proofs = 0  # of the code: each lets a false table test one guess
        self._dialling = 0
        self._dial_at = 0.0
        self._last_warning = ""
        self._give_up_at: float | None = None if restarted or match else 0.0
        self._trouble: IshidoError | None = None
        self._spare_tries = UNANSWERED_PROOF_LIMIT - 1 if by_number else 0
        self._try_again = False
        self._doubted: IshidoError | None = None  # what a connection said that may not have been the host's
        self._host_addresses: tuple[str, ...] = ()
        self._direct_at, self._direct_retry_s = 0.0, DIRECT_RETRY_S
        if restarted and not self.seated:
            self._report_lost("waiting for the other player", adjourned=True)

    def accept(self) -> None:
        if self._offer is None:
            raise NotNow("no terms have been offered yet")
        self._accepted = True

    def connected(self, number: int, address: str) -> None:
        self._dialling -= 1
        connection = self._connections[number] = Connection(
            number, address, Stage.WELCOME, self.now, self._output
        )
        if self._give_up_at == 0.0:
            self._give_up_at = self.now + _PATIENCE_WITH_SILENCE_S
            self._trouble = JoinError(_NOT_THE_HOST if connection.relayed else NOT_A_TABLE)
        if not self._wants(connection):
            self._drop(connection, "")
            return
        match_id = None if self._by_code or self.match is None else self.match.base.match_id
        connection.resuming = match_id is not None
        connection.send(
            m.Hello(MAGIC, VERSIONS, self._random_bytes(NONCE_BYTES), match_id, self.features or None)
        )

    def dial_failed(self, error: IshidoError) -> None:
        self._dialling -= 1
        self._trouble = self._trouble or error

    def _needs_link(self) -> bool:
        if self._carrier is not None:
            return self.seated and self._carrier.heartbeat.suspect(self.now)
        return not any(each.sealed for each in self._connections.values())

    def _wants(self, attempt: Connection) -> bool:
        better = self._carrier is not None and self._carrier.relayed and not attempt.relayed
        return self._needs_link() or (better and self.seated)

    def _attend(self) -> None:
        if self._accepted and self._terms_heard:
            for connection in list(self._connections.values()):
                if connection.stage is Stage.DECISION:
                    self._sit_down(connection, self._terms_heard)
        if not self._needs_link():
            for attempt in list(self._connections.values()):
                if attempt.stage in (Stage.WELCOME, Stage.SHARE) and not self._wants(attempt):
                    self._drop(attempt, "")
            self._try_direct()
            return
        trying = self._dialling or self._connections
        out_of_patience = (
            self._give_up_at is not None and self.now >= self._give_up_at and not self._try_again
        )
        if self._unanswered_proofs >= UNANSWERED_PROOF_LIMIT and not trying:
            self._stop(resumable=False, error=self._doubted or JoinError(_NEVER_ANSWERS))
        elif self._trouble and not trying and out_of_patience:
            self._stop(resumable=False, error=self._doubted or self._trouble)
        elif self.now >= self._dial_at and not (trying and self._by_code):
            # Resumes overlap, because an attempt made during an outage may hang long after it.
            self._dialling += 1
            self._dial_at, self._try_again = self.now + REDIAL_S, False
            self._output(out.Dial())

    def _try_direct(self) -> None:
        if self._carrier and self._carrier.relayed and self._host_addresses and self.now >= self._direct_at:
            self._direct_at = self.now + self._direct_retry_s
            self._direct_retry_s = min(2 * self._direct_retry_s, DIRECT_RETRY_LIMIT_S)
            for address in self._host_addresses:
                self._dialling += 1
                self._output(out.Dial(address))

    def _take_addresses(self, addresses: tuple[str, ...]) -> None:
        """Others than before are tried sooner, but a host cannot make us dial without end."""
        if addresses != self._host_addresses:
            self._host_addresses, self._direct_retry_s = addresses, DIRECT_RETRY_S
            self._direct_at = min(self._direct_at, self.now + DIRECT_RETRY_S)

    def _failure(self, connection: Connection) -> str | None:
        # The host has just shown at the relay that it is there, so it has no cause to be slow.
        stalls = connection.relayed and connection.stage is Stage.WELCOME
        if stalls and self.now - connection.opened_at >= SUSPECT_S:
            return "no answer through the relay"
        return super()._failure(connection)

    def _sit_down(self, connection: Connection, terms: m.Terms) -> None:
        self._seat(connection, (terms.name, self.name), terms_of(terms), terms)
        self._by_code = False
        known = self._recognise(connection, terms)
        proofs = self._friend_proofs(connection, [known] if known else [])
        connection.send(m.Accept(self.name, self.features, proofs))

    def _deadlines(self) -> list[float]:
        in_doubt = [self._carrier.heartbeat.heard_at + SUSPECT_S] if self._carrier else []
        return [*super()._deadlines(), self._dial_at, *in_doubt]

    def _handshake(self, connection: Connection, message: m.Message) -> None:
        match message:
            case m.Refuse():
                self._take_refusal(connection, message)
            case m.Welcome():
                self._take_welcome(connection, message)
            case m.Share():
                self._prove(connection, message)
            case m.Confirm():
                self._take_confirmation(connection, message)
            case m.Addresses():
                self._take_addresses(message.addresses[:ADDRESS_LIMIT])
            case m.Terms() if not needs_of(terms_of(message)) <= set(message.features):
                raise PeerError(Fault.MALFORMED, "terms lacks a feature that it needs")
            case m.Terms():
                self._terms_heard = message
                connection.stage = Stage.DECISION
                self._give_up_at = None
                self._report_up()
                offer = (message.name or "host", terms_of(message))
                if offer != self._offer:
                    self._offer, self._accepted = offer, False
                    self._output(events.Offered(*offer))

    def _take_welcome(self, connection: Connection, welcome: m.Welcome) -> None:
        if welcome.version not in VERSIONS:
            self._fail_unseated(connection, JoinError(version_mismatch("the host", [welcome.version])))
            return
        if welcome.code and not self.code and not connection.resuming:
            needed = CodeNeeded(
                "that table needs a code; ask the host for the whole invitation, CODE@HOST:PORT"
            )
            self._fail_unseated(connection, needed)
            return
        if self._give_up_at is not None:
            self._give_up_at = _PATIENCE_WITH_A_TABLE_S
            self._trouble = JoinError("the table answers, but never as far as its terms; try again shortly")
        self._host_wants_code = welcome.code
        match = self.match if connection.resuming else None
        password = match.base.match_secret if match else self.code.encode()
        connection.begin_exchange(GUEST, password, self._random_bytes(SCALAR_BYTES))
        connection.stage = Stage.SHARE

    def _prove(self, connection: Connection, share: m.Share) -> None:
        connection.exchange.take_share(share.share)
        # The host keeps the last connection proved, so only one proof may be under way.
        self._drop_attempts(Stage.WELCOME, Stage.SHARE, Stage.CONFIRM, but=connection)
        self._dial_at = self.now + max(REDIAL_S, 2 * (self.now - connection.opened_at))
        connection.send(m.Proof(connection.exchange.share, connection.exchange.tag()))
        connection.stage = Stage.CONFIRM
        self._unanswered_proofs += bool(self.code) and not connection.resuming

    def _take_confirmation(self, connection: Connection, confirm: m.Confirm) -> None:
        if not connection.exchange.is_proved_by(confirm.tag):
            impostor = JoinError("whatever answers at that address does not know the code; check the address")
            self._fail_unseated(connection, impostor)
            return
        connection.seal(GUEST, self.now)
        self._output(out.Proved(connection.number))
        self._drop_attempts(Stage.WELCOME, Stage.SHARE)
        self._last_warning, self._unanswered_proofs, self._doubted = "", 0, None
        self._dial_at = self.now + _SOONEST_REDIAL_S
        if connection.resuming:
            self._resume(connection)
        else:
            connection.stage = Stage.TERMS

    def _take_refusal(self, connection: Connection, refusal: m.Refuse) -> None:
        error: IshidoError
        match refusal.reason:
            case Rebuff.UNKNOWN_MATCH if connection.resuming and not self.seated:
                # The host never heard our `accept`.
                self._drop_all("")
                self._by_code, self._dial_at = True, self.now
                return
            case Rebuff.VERSION:
                error = JoinError(version_mismatch("the host", refusal.versions))
            case Rebuff.NEEDS_NEWER:
                error = JoinError("that table plays a kind of game that this program lacks; upgrade it")
            case _ if connection.resuming:
                error = JoinError(
                    "the table at that address does not know this match; its host must `resume` it"
                )
            case Rebuff.TAKEN:
                error = JoinError(
                    "that table is taken; if the seat is yours, go on with `ishido-link resume`"
                )
            case Rebuff.WRONG_CODE if self._host_wants_code:
                error = WrongCode("wrong code; check it against the host's screen and try again")
            case Rebuff.WRONG_CODE:
                error = WrongCode("wrong code: that table has none; join it with its address alone")
            case _:
                error = JoinError(f"the host refused the connection ({refusal.reason})")
        self._fail_unseated(connection, error)

    def _drop_attempts(self, *stages: Stage, but: Connection | None = None) -> None:
        for connection in list(self._connections.values()):
            if connection.stage in stages and connection is not but:
                self._drop(connection, "")

    def _drop(self, connection: Connection, why: str) -> None:
        if connection.sealed and not self.seated and not self.stopped:
            self._report_lost(why)
        elif not connection.sealed and not connection.resuming and self._spare_tries:
            self._spare_tries -= 1
            self._try_again = True
        super()._drop(connection, why)

    def _take_goodbye(self, connection: Connection, bye: m.Bye) -> None:
        if bye.final and not self.seated:
            self._stop(resumable=False, error=JoinError("the host has closed the table"))
        else:
            super()._take_goodbye(connection, bye)

    def _fail_unseated(self, connection: Connection, error: IshidoError) -> None:
        if not connection.sealed and not isinstance(error, JoinError):
            error = JoinError(_NOT_THE_HOST if connection.relayed else NOT_A_TABLE)
        if connection.resuming and not connection.sealed:
            # Anyone could have sent this, so it must not cost the match.
            if str(error) != self._last_warning and self._needs_link():
                self._last_warning = str(error)
                self._output(events.Notice(f"{error} (still trying)", warning=True))
            self._drop(connection, str(error))
        elif not connection.sealed and self._spare_tries and str(error) != str(self._doubted):
            # A refusal is believed when it comes twice, and nonsense says nothing about the host.
            if str(error) not in (NOT_A_TABLE, _NOT_THE_HOST):
                self._doubted = error
            self._drop(connection, str(error))
        else:
            self._stop(resumable=False, error=error)
