"""What a front end may ask of a table. A table refuses what its mode does not allow."""

from dataclasses import dataclass

from ishido_link.engine import Square


class Command:
    __slots__ = ()


@dataclass(frozen=True)
class Place(Command):
    square: Square
    turn: int | None = None  # if given, the command is refused on any other turn


@dataclass(frozen=True)
class Pass(Command):
    turn: int | None = None


@dataclass(frozen=True)
class Resign(Command):
    turn: int | None = None


@dataclass(frozen=True)
class PlayAgain(Command):
    """After a game: offer or accept a rematch, or go on to the next deal or tournament player."""


@dataclass(frozen=True)
class Leave(Command):
    """Close the table. What is unfinished stays resumable, unless it is discarded."""

    discard: bool = False


# On the link.


@dataclass(frozen=True)
class Accept(Command):
    """The guest takes the seat on the terms offered. `Leave` declines."""


@dataclass(frozen=True)
class Ready(Command):
    pass


@dataclass(frozen=True)
class Say(Command):
    text: str


@dataclass(frozen=True)
class OpenRouter(Command):
    """The host asks its router for a port mapping."""


@dataclass(frozen=True)
class SetPublic(Command):
    """The host names its outside address, as HOST[:PORT]."""

    address: str


# For one player.


@dataclass(frozen=True)
class Hint(Command):
    pass


@dataclass(frozen=True)
class ViewPouch(Command):
    pass


@dataclass(frozen=True)
class Undo(Command):
    to: Square | None = None  # back to just before the stone on this square; otherwise one move


@dataclass(frozen=True)
class Redo(Command):
    everything: bool = False


@dataclass(frozen=True)
class Shuffle(Command):
    pass


@dataclass(frozen=True)
class StartOver(Command):
    pass


@dataclass(frozen=True)
class EndGame(Command):
    pass


@dataclass(frozen=True)
class SaveAs(Command):
    name: str


# For a bot that plays solitaire.


@dataclass(frozen=True)
class Autoplay(Command):
    """A bot takes over the game, or hands it back."""

    on: bool


@dataclass(frozen=True)
class Step(Command):
    """The bot makes one move."""


@dataclass(frozen=True)
class SetPace(Command):
    seconds: float
