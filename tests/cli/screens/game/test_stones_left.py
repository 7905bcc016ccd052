import pytest

from ishido_link.engine import STONES
from ishido_link.table import commands, events
from tests.cli.screens.game.desk import DEAL, ON_THE_LINK, desk_at


def with_stranded_stones():
    game = DEAL.start(players=2, first=0)
    while not (stranded := [stone for stone in game.left if not game.board.legal(stone)]):
        game = DEAL.place(game, game.legal[0])
    return game, stranded


@pytest.mark.parametrize(("marks", "hints"), [(False, False), (True, False), (False, True)])
async def test_stones_that_fit_nowhere_are_marked_only_where_hints_or_marks_are_allowed(marks, hints):
    game, stranded = with_stranded_stones()
    allowed = ON_THE_LINK | {commands.Hint} if hints else ON_THE_LINK
    async with desk_at() as desk:
        desk.emit(events.Started(events.Mode.LINK, game, ("Ada", "Lin"), 0, allowed, None, marks=marks))
        desk.emit(events.Turn(game, None, yours=game.player == 0))
        await desk.press()
        await desk.press("tab")
        (x, y), lines = desk.find("a  b  c  d  e  f"), desk.text.split("\n")
    cells = {stone: lines[y + 1 + stone.symbol][x + 3 * stone.colour :][:2] for stone in STONES}
    crossed = [stone for stone, cell in cells.items() for _ in range(cell.count("×"))]
    assert crossed == (stranded if marks or hints else [])
