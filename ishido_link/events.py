"""The events that both the protocol and the tables emit. One that changes the board carries the `Game`."""

from ishido_link.engine import Game, Square, Stone, Terms
from ishido_link.engine.frozen import Frozen


class Event(Frozen):
    pass


class Turn(Event):
    """`game.player` is to play `game.touchstone`."""

    game: Game
    seconds: float | None  # left on the timer
    yours: bool  # the table waits for this front end, not for a bot or the link


class Placed(Event):
    """`game` has an empty touchstone until the next `Turn` or `Ended`."""

    game: Game
    player: int
    stone: Stone
    square: Square
    points: int


class Passed(Event):
    game: Game
    player: int


class ClockSet(Event):
    """Corrects the countdown that `Turn` started. Between events, a front end counts for itself."""

    seconds: float
    running: bool
    player: int | None = None  # whose clock; None for that of the player to move


class Notice(Event):
    text: str
    warning: bool = False


# On the link.


class Offered(Event):
    """The guest has proved the code, and must `Accept` or `Leave`."""

    host: str
    terms: Terms


class Lobby(Event):
    """Both are seated and the first game waits for `Ready`. Sent again whenever one of them is."""

    players: tuple[str, str]
    you: int
    terms: Terms
    ready: tuple[bool, bool]


class LinkChanged(Event):
    """While the link is down the clocks stand still, and the table waits for it by itself."""

    up: bool
    text: str = ""  # why it was lost
    adjourned: bool = False  # nothing failed: the other player has left, or has yet to come back


class PauseChanged(Event):
    """In a timed game. While it is paused no clock runs, and a move waits until both have sent `Ready`."""

    paused: bool
    asked_by: int | None = None  # who asks for a pause; the other agrees by sending `Pause`
    confirmed: tuple[bool, bool] = (False, False)  # who is ready to go on


class RoundTrip(Event):
    seconds: float


class Chat(Event):
    """A line from either player, this one included."""

    player: int
    text: str


class RematchOffered(Event):
    player: int
