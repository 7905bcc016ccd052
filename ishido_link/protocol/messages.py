"""Every message. A class's name, in lower case, is its `type`; a field with a default may be left out."""

from dataclasses import dataclass
from typing import Annotated

from ishido_link.engine import Level, Scoring
from ishido_link.engine.chain import LINK_BYTES
from ishido_link.engine.deal import GAME_NUMBER_LIMIT
from ishido_link.engine.rules import TIMER_LIMIT_S
from ishido_link.engine.text import CHAT_LIMIT, NAME_LIMIT, SEED_LIMIT

from .fields import binary, constant, exact_text, flag, list_of, one_of, text, whole
from .limits import ERROR_TEXT_LIMIT, MAGIC, MATCH_ID_BYTES, NONCE_BYTES

TURN_LIMIT = 1000
_word = text(1, 32)
_version = whole(1, 65535)

Magic = Annotated[str, constant(MAGIC)]
Versions = Annotated[tuple[int, ...], list_of(_version, fewest=1)]
Nonce = Annotated[bytes, binary(NONCE_BYTES)]
Point = Annotated[bytes, binary(32)]
Tag = Annotated[bytes, binary(64)]
Name = Annotated[str, text(1, NAME_LIMIT)]
Features = Annotated[tuple[str, ...], list_of(_word)]
GameNumber = Annotated[int, whole(1, GAME_NUMBER_LIMIT)]
TurnNumber = Annotated[int, whole(1, TURN_LIMIT)]
Hash = Annotated[bytes, binary(LINK_BYTES)]
ErrorText = Annotated[str, text(0, ERROR_TEXT_LIMIT)]
PingId = Annotated[int, whole(0, 2**32 - 1)]


class Message:
    __slots__ = ()

    @classmethod
    def type_name(cls) -> str:
        return cls.__name__.lower()


# In the clear.


@dataclass(frozen=True, slots=True)
class Hello(Message):
    magic: Magic
    versions: Versions
    # A later version may do without it, and must still be told which versions we speak.
    nonce: Annotated[bytes | None, binary(NONCE_BYTES)] = None
    match: Annotated[bytes | None, binary(MATCH_ID_BYTES)] = None


@dataclass(frozen=True, slots=True)
class Welcome(Message):
    magic: Magic
    version: Annotated[int, _version]
    nonce: Nonce
    code: Annotated[bool, flag]


@dataclass(frozen=True, slots=True)
class Refuse(Message):
    magic: Magic
    reason: Annotated[str, _word]
    versions: Versions


@dataclass(frozen=True, slots=True)
class Share(Message):
    share: Point


@dataclass(frozen=True, slots=True)
class Proof(Message):
    share: Point
    tag: Tag


@dataclass(frozen=True, slots=True)
class Confirm(Message):
    tag: Tag


# Sealed.


@dataclass(frozen=True, slots=True)
class Terms(Message):
    name: Name
    level: Annotated[Level, one_of(Level)]
    scoring: Annotated[Scoring, one_of(Scoring)]
    games: GameNumber
    timer: Annotated[int | None, whole(1, TIMER_LIMIT_S)] = None
    seed: Annotated[str | None, exact_text(SEED_LIMIT)] = None
    features: Features = ()


@dataclass(frozen=True, slots=True)
class Accept(Message):
    name: Name
    features: Features = ()


@dataclass(frozen=True, slots=True)
class Sync(Message):
    game: GameNumber
    log: Annotated[bytes, binary(0, TURN_LIMIT)]


@dataclass(frozen=True, slots=True)
class GameMessage(Message):
    game: GameNumber


@dataclass(frozen=True, slots=True)
class Commit(GameMessage):
    commitment: Hash


@dataclass(frozen=True, slots=True)
class Ready(GameMessage):
    link: Hash


@dataclass(frozen=True, slots=True)
class Entry(GameMessage):
    turn: TurnNumber


@dataclass(frozen=True, slots=True)
class Place(Entry):
    square: Annotated[int, whole(0, 95)]
    link: Hash


@dataclass(frozen=True, slots=True)
class Pass(Entry):
    pass


@dataclass(frozen=True, slots=True)
class Resign(Entry):
    player: Annotated[int, whole(0, 1)]


@dataclass(frozen=True, slots=True)
class Ack(GameMessage):
    turn: TurnNumber
    hash: Hash
    link: Annotated[bytes | None, binary(LINK_BYTES)] = None


@dataclass(frozen=True, slots=True)
class Concede(GameMessage):
    pass


@dataclass(frozen=True, slots=True)
class Done(GameMessage):
    pass


@dataclass(frozen=True, slots=True)
class Ping(Message):
    id: PingId
    left: Annotated[int | None, whole(0, TIMER_LIMIT_S * 1000)] = None  # milliseconds


@dataclass(frozen=True, slots=True)
class Pong(Message):
    id: PingId


@dataclass(frozen=True, slots=True)
class Chat(Message):
    text: Annotated[str, text(1, CHAT_LIMIT)]


@dataclass(frozen=True, slots=True)
class Bye(Message):
    final: Annotated[bool, flag] = False


@dataclass(frozen=True, slots=True)
class Error(Message):
    code: Annotated[str, _word]
    text: ErrorText = ""


MESSAGES: tuple[type[Message], ...] = (
    *(Hello, Welcome, Refuse, Share, Proof, Confirm),
    *(Terms, Accept, Sync, Commit, Ready, Place, Pass, Resign, Ack, Concede, Done),
    *(Ping, Pong, Chat, Bye, Error),
)
