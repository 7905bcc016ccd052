"""What is printed once the screen has closed."""

from ishido_link.table.events import Mode

from . import narration
from .table_state import Stage, TableState

_ADJOURNED = "The match is adjourned. Go on with it by `ishido-link resume`, or from the menu."


def farewell(state: TableState) -> str:
    if state.ended:
        lines = [
            narration.result_line(state.game, state.players),
            narration.match_result(state.started, state.wins, state.players),
            f"The record is in {state.ended.path}" if state.ended.path else "",
            _ADJOURNED * state.adjourned,
        ]
        return "\n".join(filter(None, lines))
    if state.closed or state.stage not in (Stage.LOBBY, Stage.PLAYING):
        return state.closed
    if state.discarded:
        return "The game was discarded."
    if state.on_link:
        return _ADJOURNED
    if state.game.moves and state.started.mode is not Mode.DEMO:
        return "The game is saved. Run `ishido-link` to continue it."
    return ""
