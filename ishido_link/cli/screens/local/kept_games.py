"""The lists of saved, unfinished and past games."""

from collections.abc import Awaitable, Callable, Sequence
from functools import cache
from pathlib import Path
from typing import overload

from ishido_link.engine import COLUMNS, ROWS, SQUARES, IshidoError
from ishido_link.store.documents import latest_first
from ishido_link.store.records import archive_folder, read_record
from ishido_link.store.saves import saved_paths, unfinished_folder, unfinished_paths
from ishido_link.table.local.tables import discard_game

from ..board.tiles import chip
from ..kit.canvas import Area, Canvas
from ..kit.dialogs import confirm, message
from ..kit.look import Look
from ..kit.menus import Item, Menu
from ..kit.shell import Shell
from ..kit.text import pad, sentence
from ..records.replay import show_replay
from ..records.summary import summarise
from .launch import play

_WIDTHS = (18, 18, 16, 16)


def _row(*columns: str) -> str:
    return " ".join(pad(text, width) for text, width in zip(columns, _WIDTHS, strict=True))


class _Items(Sequence[Item[Path]]):
    """Reads only the files that come into view, so that a long archive opens at once."""

    def __init__(self, paths: list[Path]) -> None:
        self._paths = paths
        self.summary = cache(summarise)

    def __len__(self) -> int:
        return len(self._paths)

    @overload
    def __getitem__(self, index: int) -> Item[Path]: ...
    @overload
    def __getitem__(self, index: slice) -> list[Item[Path]]: ...
    def __getitem__(self, index: int | slice) -> Item[Path] | list[Item[Path]]:
        if isinstance(index, slice):
            return [self._item(path) for path in self._paths[index]]
        return self._item(self._paths[index])

    def _item(self, path: Path) -> Item[Path]:
        summary = self.summary(path)
        if summary.fault:
            return Item(_row(summary.name, "cannot be read", "", ""), path)
        first = {archive_folder(): summary.mode, unfinished_folder(): "(unfinished)"}.get(path.parent)
        return Item(_row(first or summary.name, summary.players, summary.scores, summary.when), path)


class _GamesMenu(Menu[Path]):
    """The list, and below it the selected game's board in miniature."""

    items: _Items

    def draw_items(self, canvas: Canvas, look: Look, area: Area) -> int:
        assert self.selected
        super().draw_items(canvas, look, area._replace(height=area.height - ROWS - 1))
        summary = self.items.summary(self.selected.value)
        below = Area(area.x + 3, area.bottom - ROWS, area.width - 3, ROWS)
        if summary.board is None:
            canvas.paragraph(below, summary.fault, look.warning)
            return area.bottom
        for square in SQUARES:
            stone = summary.board.stone_at(square)
            ground = look.style(look.grid, look.border if square.on_border else look.inner)
            text, style = chip(look, stone) if stone else ("  " if look.coloured else "· ", ground)
            if stone and not look.hatched:
                text = look.symbols[stone.symbol] + " "  # at this size the letter is clutter
            canvas.put(below.x + 2 * square.column, below.y + square.row, text, style)
        beside = 2 * COLUMNS + 3
        canvas.paragraph(Area(below.x + beside, below.y, below.width - beside, ROWS), summary.text, look.text)
        return area.bottom


async def continue_game(shell: Shell) -> None:
    for path in unfinished_paths():
        return await play(shell, path)
    return await message(shell, "Unfinished game", "It is being played in another window.")


async def saved_games(shell: Shell) -> None:
    menu = _GamesMenu(
        "Saved games",
        [],
        heading=_row("Name", "Players", "Score", "Saved"),
        empty="No saved games. Any game that you leave unfinished, or save by name, is listed here.",
        choose="play on",
        keys={"r": "replay", "Del": "delete"},
    )
    await _browse(shell, menu, lambda: unfinished_paths() + saved_paths(), play)


async def past_games(shell: Shell) -> None:
    menu = _GamesMenu(
        "Past games",
        [],
        heading=_row("Mode", "Players", "Score", "Finished"),
        empty="No past games. Every game that you finish is kept here, link games too.",
        choose="replay",
        keys={"Del": "delete"},
    )
    await _browse(shell, menu, lambda: latest_first(archive_folder()), _replay)


async def _replay(shell: Shell, path: Path) -> None:
    await show_replay(shell, read_record(path))


async def _browse(
    shell: Shell,
    menu: _GamesMenu,
    paths: Callable[[], list[Path]],
    choose: Callable[[Shell, Path], Awaitable[None]],
) -> None:
    while True:
        menu.items = _Items(paths())
        path = await shell.show(menu)
        if path is None:
            return
        try:
            if menu.pressed == "Del":
                summary = summarise(path)
                if await confirm(shell, "Delete this game?", summary.text or summary.fault, "Delete", "Keep"):
                    discard_game(path)
            else:
                await (_replay if menu.pressed == "r" else choose)(shell, path)
        except IshidoError as error:
            await message(shell, menu.title, sentence(str(error)))
