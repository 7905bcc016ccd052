"""The games that can be played on: those saved by name, and the unfinished ones."""

from pathlib import Path

from ishido_link.engine import IshidoError
from ishido_link.store.folders import latest_first
from ishido_link.store.records import read_record
from ishido_link.store.saves import saved_paths, unfinished_folder, unfinished_paths
from ishido_link.table.local.tables import discard_game

from ..flows import show_replay
from ..kit.dialogs import message
from ..kit.shell import Shell
from ..kit.text import sentence
from ..records.game_list import GameList, Rows, columns
from .launch import play

_WIDTHS = (18, 18, 16, 16)


async def continue_game(shell: Shell) -> None:
    for path in unfinished_paths(most=1):
        return await play(shell, path)
    return await message(shell, "Unfinished game", "It is being played in another window.")


async def saved_games(shell: Shell) -> None:
    menu = GameList[Path](
        "Saved games",
        lambda path: path,
        heading=columns(_WIDTHS, "Name", "Players", "Score", "Saved"),
        empty="No saved games. Any game that you leave unfinished, or save by name, is listed here.",
        choose="play on",
        keys={"v": "review", "Del": "delete"},
    )

    def row(path: Path) -> str:
        summary = menu.summary(path)
        name = "(unfinished)" if path.parent == unfinished_folder() and not summary.fault else summary.name
        return columns(_WIDTHS, name, summary.players or "cannot be read", summary.scores, summary.when)

    while True:
        menu.summary.cache_clear()
        menu.items = Rows(latest_first(unfinished_folder()) + saved_paths(), row)
        path = await shell.show(menu)
        if path is None:
            return
        try:
            if menu.pressed == "v":
                await show_replay(shell, read_record(path))
            elif menu.pressed == "Enter":
                await play(shell, path)
            elif await menu.confirm_deleting(shell, path):
                discard_game(path)
        except IshidoError as error:
            await message(shell, menu.title, sentence(str(error)))
