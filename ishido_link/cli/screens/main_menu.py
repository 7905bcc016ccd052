"""The first screen. It loads the link and the other modes only when they are chosen."""

from ishido_link import __version__
from ishido_link.engine import IshidoError, Stone
from ishido_link.table.link.matches import count_unfinished

from .board import draw_stone
from .canvas import Area, Canvas
from .chrome import draw_keys
from .dialogs import message
from .local import menu_entries
from .look import Look
from .menus import Item, Menu
from .shell import Flow, Shell
from .text import sentence
from .tiles import SCALES

_EMBLEM = ("-- 6a --", "3b 6b 1b", "-- 6d --")  # a four-way
_LIST_WIDTH = 36


class MainMenu(Menu[Flow | None]):
    def draw(self, canvas: Canvas, look: Look) -> None:
        scale = SCALES[-1]
        page = canvas.area.centred(74, 24)
        canvas.put(page.x, page.y + 1, "I S H I D O   L I N K", look.accent)
        canvas.put_right(page.right, page.y + 1, f"the way of stones · {__version__}", look.dim)
        canvas.put(page.x, page.y + 2, "─" * page.width, look.line)
        for row, names in enumerate(_EMBLEM):
            for column, name in enumerate(names.split()):
                x, y = page.x + 1 + column * scale.width, page.y + 4 + row * scale.height
                draw_stone(canvas, look, x, y, None if name == "--" else Stone.parse(name), scale)
        canvas.outline(Area(page.x, page.y + 3, 3 * scale.width + 2, 3 * scale.height + 2), look.line)
        self.draw_items(canvas, look, Area(page.right - _LIST_WIDTH, page.y + 4, _LIST_WIDTH, 16))
        if self.selected:
            canvas.put(page.x, page.bottom - 3, self.selected.help, look.dim, page.width)
        canvas.put(page.x, page.bottom - 2, "─" * page.width, look.line)
        hints = [("↑↓", "select"), ("Enter", "choose"), ("q", "quit")]
        draw_keys(canvas, look, Area(page.x, page.bottom - 1, page.width, 1), hints, self.key)

    def key(self, key: str) -> None:
        if key != "escape":  # one Esc too many on the way back should not end the program
            super().key(key)

    def paste(self, text: str) -> None:
        """An invitation can be pasted right here."""
        self.finish(lambda shell: _join(shell, text))


async def main_menu(shell: Shell) -> None:
    menu = MainMenu("", [])
    while True:
        chosen = menu.selected.label if menu.selected else ""
        menu.items = _items()
        menu.index = next((index for index, item in enumerate(menu.items) if item.label == chosen), 0)
        if (flow := await shell.show(menu)) is None:
            return
        try:
            await flow(shell)
        except IshidoError as error:
            await message(shell, "That did not work", sentence(str(error)))


def _items() -> list[Item[Flow | None]]:
    items: list[Item[Flow | None]] = [
        Item("Host a game", _host, help="Open a table, and get an invitation to send to a friend."),
        Item("Join a game", _join, help="Paste a friend's invitation, or look for tables on your network."),
    ]
    if count := count_unfinished():
        items.append(
            Item("Unfinished matches", _resume, str(count), "Go on with a link match, or discard it.")
        )
    items.extend(Item[Flow | None](label, flow, help=help) for label, flow, help in menu_entries())
    return [*items, Item("Quit", None)]


async def _host(shell: Shell) -> None:
    from .hosting import host

    await host(shell)


async def _join(shell: Shell, pasted: str = "") -> None:
    from .joining import join_from_menu

    await join_from_menu(shell, pasted)


async def _resume(shell: Shell) -> None:
    from .hosting import resume

    await resume(shell)
