"""The game's keys. Since a-l name columns and 1-8 rows, commands use the others."""

from typing import NamedTuple

from ishido_link.table import commands

from .table_state import Stage, TableState

_PLAYING, _OVER, _ALWAYS = {Stage.PLAYING}, {Stage.OVER}, {Stage.PLAYING, Stage.OVER}


class Binding(NamedTuple):
    key: str
    command: type[commands.Command]
    stages: set[Stage]
    label: str  # in the bar of keys; empty leaves it to the help page
    help: str


# No mode allows both commands of a key that is listed twice.
_BINDINGS = (
    Binding("n", commands.PlayAgain, _OVER, "new game", "next game, or a rematch"),
    Binding("t", commands.Say, _ALWAYS, "talk", "talk; PgUp shows all chat"),
    Binding("p", commands.Pass, _PLAYING, "pass", "pass: give up your time"),
    Binding("r", commands.Resign, _PLAYING, "resign", "resign"),
    Binding("t", commands.Hint, _PLAYING, "hint", "hint; Tab visits each square"),
    Binding("v", commands.ViewPouch, _PLAYING, "pouch", "view the stones to come"),
    Binding("u", commands.Undo, _ALWAYS, "undo", "undo one move"),
    Binding("U", commands.Undo, _ALWAYS, "", "undo to the cursor's stone"),
    Binding("r", commands.Redo, _PLAYING, "redo", "redo one move"),
    Binding("R", commands.Redo, _PLAYING, "", "redo every move"),
    Binding("s", commands.Shuffle, _ALWAYS, "shuffle", "shuffle, at a price"),
    Binding("o", commands.StartOver, _ALWAYS, "start over", "start over, same stones"),
    Binding("x", commands.EndGame, _PLAYING, "end", "end the game and score it"),
    Binding("w", commands.SaveAs, _PLAYING, "save", "save under a name"),
    Binding("p", commands.Autoplay, _ALWAYS, "autoplay", "the computer plays, or stops"),
    Binding(".", commands.Step, _PLAYING, "step", "the computer makes one move"),
    Binding("+", commands.SetPace, _ALWAYS, "", "the computer plays faster"),
    Binding("-", commands.SetPace, _ALWAYS, "", "the computer plays slower"),
)


def bindings(state: TableState) -> list[Binding]:
    """Those that work now."""
    return [each for each in _BINDINGS if state.stage in each.stages and state.allows(each.command)]


def key_help(state: TableState) -> list[tuple[str, str]]:
    return [
        ("Arrows", "aim; or type a square: e4"),
        ("Enter", "place; or Space, or a click"),
        *((each.key, each.help) for each in _BINDINGS if state.allows(each.command)),
        ("m", "mute or unmute the bell"),
        ("q", "leave; asks first in mid-game"),
    ]
