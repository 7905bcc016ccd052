"""What a peer asks of the world, and what it reports. Every `Persist` must be durable before the rest."""

from ishido_link.engine import Game, IshidoError, SealedProof, Terms
from ishido_link.engine.deal import OpenProof
from ishido_link.engine.frozen import Frozen

from .messages import Message


class Output(Frozen):
    pass


class Persist(Output):
    entry: bytes
    replaces_all: bool = False


class Send(Output):
    connection: int
    data: bytes
    message: Message  # for tracing


class Heard(Output):
    """For tracing."""

    connection: int
    message: Message


class Close(Output):
    connection: int


class Dial(Output):
    """Open one more connection to the host, and answer with `connected` or `dial_failed`."""


class Report(Output):
    pass


class Offered(Report):
    host: str
    terms: Terms


class Waiting(Report):
    """Both are seated, and a game has yet to begin."""

    ready: tuple[bool, bool]


class Began(Report):
    game: Game
    number: int
    wins: tuple[int, int]
    resumed: bool


class TurnBegan(Report):
    game: Game
    seconds: float | None


class Moved(Report):
    """The move is the last in `game.moves`."""

    game: Game
    points: int


class ClockRead(Report):
    seconds: float
    running: bool


class Finished(Report):
    game: Game
    proof: OpenProof | SealedProof
    wins: tuple[int, int]


class Settled(Report):
    """Every planned game is over, and the opponent has said so too."""


class RematchAsked(Report):
    player: int


class LinkUp(Report):
    pass


class LinkLost(Report):
    text: str


class RoundTrip(Report):
    seconds: float


class Said(Report):
    player: int
    text: str


class Warned(Report):
    text: str


class Stopped(Report):
    """The last output. Unless `resumable`, the journal is of no more use."""

    resumable: bool
    error: IshidoError | None = None
    by_opponent: bool = False
