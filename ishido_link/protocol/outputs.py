"""What a peer asks of the world, and what it reports. Every `Persist` must be durable before the rest."""

from dataclasses import dataclass

from ishido_link.engine import Game, IshidoError, SealedProof, Terms
from ishido_link.engine.deal import OpenProof

from .messages import Message


class Output:
    __slots__ = ()


@dataclass(frozen=True, slots=True)
class Persist(Output):
    entry: bytes
    replaces_all: bool = False


@dataclass(frozen=True, slots=True)
class Send(Output):
    connection: int
    data: bytes
    message: Message  # for tracing


@dataclass(frozen=True, slots=True)
class Heard(Output):
    """For tracing."""

    connection: int
    message: Message


@dataclass(frozen=True, slots=True)
class Close(Output):
    connection: int


@dataclass(frozen=True, slots=True)
class Dial(Output):
    """Open one more connection to the host, and answer with `connected` or `dial_failed`."""


class Report(Output):
    __slots__ = ()


@dataclass(frozen=True, slots=True)
class Offered(Report):
    host: str
    terms: Terms


@dataclass(frozen=True, slots=True)
class Waiting(Report):
    """Both are seated, and a game has yet to begin."""

    ready: tuple[bool, bool]


@dataclass(frozen=True, slots=True)
class Began(Report):
    game: Game
    number: int
    wins: tuple[int, int]
    resumed: bool


@dataclass(frozen=True, slots=True)
class TurnBegan(Report):
    game: Game
    seconds: float | None


@dataclass(frozen=True, slots=True)
class Moved(Report):
    """The move is the last in `game.moves`."""

    game: Game
    points: int


@dataclass(frozen=True, slots=True)
class ClockRead(Report):
    seconds: float
    running: bool


@dataclass(frozen=True, slots=True)
class Finished(Report):
    game: Game
    proof: OpenProof | SealedProof
    wins: tuple[int, int]


@dataclass(frozen=True, slots=True)
class Settled(Report):
    """Every planned game is over, and the opponent has said so too."""


@dataclass(frozen=True, slots=True)
class RematchAsked(Report):
    player: int


@dataclass(frozen=True, slots=True)
class LinkUp(Report):
    pass


@dataclass(frozen=True, slots=True)
class LinkLost(Report):
    text: str


@dataclass(frozen=True, slots=True)
class RoundTrip(Report):
    seconds: float


@dataclass(frozen=True, slots=True)
class Said(Report):
    player: int
    text: str


@dataclass(frozen=True, slots=True)
class Warned(Report):
    text: str


@dataclass(frozen=True, slots=True)
class Stopped(Report):
    """The last output. Unless `resumable`, the journal is of no more use."""

    resumable: bool
    error: IshidoError | None = None
    by_opponent: bool = False
