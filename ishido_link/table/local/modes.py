"""Which commands each local mode accepts."""

from ishido_link.table import commands
from ishido_link.table.commands import Command
from ishido_link.table.events import Mode

from .local_game import NotAllowed
from .setup import Setup

_ALWAYS = {commands.Place, commands.PlayAgain, commands.Leave}
_AIDS = {commands.Hint, commands.ViewPouch, commands.Undo, commands.Redo, commands.StartOver}
_TOURNAMENT = {*_ALWAYS, *_AIDS, commands.EndGame}
_SOLITAIRE = {
    *_TOURNAMENT,
    commands.Shuffle,
    commands.SaveAs,
    commands.Autoplay,
    commands.Step,
    commands.SetPace,
}
_TWO_PLAYERS = {*_ALWAYS, commands.Resign, commands.SaveAs}

_ALLOWED = {
    Mode.SOLITAIRE: _SOLITAIRE,
    Mode.DEMO: _SOLITAIRE,
    Mode.TOURNAMENT: _TOURNAMENT,
    Mode.COMPUTER: _TWO_PLAYERS,
    Mode.HOTSEAT: _TWO_PLAYERS,
}
_NAMES = {
    Mode.SOLITAIRE: "solitaire",
    Mode.DEMO: "a demo",
    Mode.TOURNAMENT: "a tournament",
    Mode.COMPUTER: "a game against the computer",
    Mode.HOTSEAT: "a hotseat game",
}


def allowed_commands(setup: Setup) -> frozenset[type[Command]]:
    allowed = frozenset(_ALLOWED[setup.mode])
    return allowed | {commands.Pass} if setup.timer else allowed


def require_allowed(command: Command, setup: Setup) -> None:
    # Two players may try to pass even in an untimed game, whose refusal the engine words best.
    if isinstance(command, commands.Pass) and len(setup.players) == 2:
        return
    if type(command) not in _ALLOWED[setup.mode]:
        raise NotAllowed(f"that is not part of {_NAMES[setup.mode]}")
