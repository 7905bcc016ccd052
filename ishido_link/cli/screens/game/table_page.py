"""What the pages of a table share: its state, the status line, chat, questions and leaving."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace

import trio

from ishido_link.engine import IshidoError
from ishido_link.engine.text import CHAT_LIMIT
from ishido_link.table import commands
from ishido_link.table.events import Mode
from ishido_link.table.table import Table

from ..kit.canvas import Area, Canvas, Span
from ..kit.chrome import draw_keys
from ..kit.dialogs import Question, confirm
from ..kit.fields import Text
from ..kit.look import Look
from ..kit.menus import Reader
from ..kit.shell import Page, Shell
from ..kit.text import wrap
from .table_state import Stage, TableState, Tone


class TablePage(Page[None]):
    """Subclasses draw a stage of the table, and get the keys that chat does not take in `command_key`."""

    typing = True

    def __init__(self, shell: Shell, table: Table, state: TableState, nursery: trio.Nursery) -> None:
        super().__init__()
        self.shell = shell
        self.table = table
        self.state = state
        self.discarded = False
        self._nursery = nursery
        self._asking = trio.CancelScope()
        self._draft: Text[str] | None = None

    def command_key(self, key: str) -> None:
        raise NotImplementedError

    def key(self, key: str) -> None:
        if self.state.leaving:
            return
        if self._draft is None:
            self.command_key(key)
        elif key in ("enter", "escape"):
            if key == "enter" and self._draft.value:
                self.table.send(commands.Say(self._draft.value))
            self._draft = None
        else:
            self._draft.key(key)

    def paste(self, text: str) -> None:
        if self._draft:
            self._draft.paste(text)

    def ask(self, dialog: Callable[[], Awaitable[object]]) -> None:
        """Show a dialog while the table goes on."""
        self.close_dialog()
        self._asking = scope = trio.CancelScope()

        async def run() -> None:
            with scope:
                await dialog()

        self._nursery.start_soon(run)

    def close_dialog(self) -> None:
        self._asking.cancel()

    def send_if_confirmed(self, command: commands.Command, title: str, text: str) -> None:
        async def dialog() -> None:
            if await confirm(self.shell, title, text, title.rstrip("?"), "Keep playing"):
                self.table.send(command)

        self.ask(dialog)

    def leave(self, *, discard: bool = False) -> None:
        self.state.leaving, self.discarded = True, discard
        self.state.say("Leaving…")
        self.table.send(commands.Leave(discard))
        self.finish(None)

    def quit(self) -> None:
        """Leave, but ask first if that would interrupt something."""
        state = self.state
        watching = state.has_game and state.started.mode is Mode.DEMO
        if state.closed or watching or state.stage not in (Stage.LOBBY, Stage.PLAYING):
            self.leave()
            return
        # Not d: after a stray q, aiming at column D would throw the game away.
        if state.on_link:
            text = "Adjourn, and you can both resume the match any day. Discard, and it is gone for good."
            answers = [("n", "Keep playing"), ("y", "Adjourn"), ("x", "Discard")]
        else:
            text = "The game is saved after each of your moves, and the menu will offer to continue it."
            answers = [("n", "Keep playing"), ("y", "Leave"), ("x", "Discard")]

        async def dialog() -> None:
            answer = await self.shell.show(Question("Leave the game?", text, answers))
            if answer in ("y", "x"):
                self.leave(discard=answer == "x")

        self.ask(dialog)

    def take_over_from(self, before: "TablePage") -> None:
        """A half-typed line of chat stays one, so that its letters do not turn into commands."""
        self._draft = before._draft

    def talk(self) -> None:
        self._draft = Text("", "", str, blank="Enter sends, Esc cancels", limit=CHAT_LIMIT)

    def show_chat(self) -> None:
        reader = Reader("Chat", self._chat_lines(self.shell.look, 76, len(self.state.chat)))
        reader.key("end")
        self.ask(lambda: self.shell.show(reader))

    def toggle_bell(self) -> None:
        bell = not self.shell.settings.bell
        try:
            self.shell.change_settings(bell=bell)
        except IshidoError:  # it still holds until the program ends
            self.shell.use_settings(replace(self.shell.settings, bell=bell))
        self.state.say("The bell is on." if bell else "The bell is muted.")

    @property
    def bell_hint(self) -> tuple[str, str]:
        return "m", "mute" if self.shell.settings.bell else "unmute"

    def draw_status(self, canvas: Canvas, look: Look, area: Area) -> int:
        """Returns the row after it."""
        text, tone = self.state.status
        if not text and self.state.link_lost is not None:
            why = f": {self.state.link_lost}" if self.state.link_lost else ""
            text, tone = f"Link lost{why}. Clocks are paused until it returns.", Tone.WARNING
        style = {Tone.PLAIN: look.text, Tone.GOOD: f"{look.good} bold", Tone.WARNING: look.warning}[tone]
        return canvas.paragraph(area, text, style)

    def draw_chat(self, canvas: Canvas, look: Look, area: Area) -> None:
        if area.height > 0:
            lines = self._chat_lines(look, area.width, area.height)
            if len(self._chat_lines(look, area.width, 1)) > area.height:
                more = " … PgUp"  # show the start of a long line, which says who is speaking
                lines = self._chat_lines(look, area.width - len(more), 1)[: area.height]
                lines[-1].append((more, look.dim))
            for y, line in enumerate(lines[-area.height :], area.y):
                canvas.spans(area.x, y, line, area.width)

    def draw_keys(self, canvas: Canvas, look: Look, area: Area, hints: Sequence[tuple[str, str]]) -> None:
        """The bar of keys, or in its place the line of chat that is being typed."""
        if self._draft is None:
            draw_keys(canvas, look, area, hints, self.key)
        else:
            x = canvas.put(area.x, area.y, "Say: ", look.accent)
            self._draft.draw(canvas, look, Area(x, area.y, area.right - x, 1), True)

    def _chat_lines(self, look: Look, width: int, latest: int) -> list[list[Span]]:
        lines: list[list[Span]] = []
        for chat in list(self.state.chat)[-latest:]:
            name = self.state.players[chat.player] + ":"
            # Later lines are indented, so that no message can pass for one from the other player.
            first, *rest = wrap(f"{name} {chat.text}", width - 2)
            style = look.dim if chat.player == self.state.you else look.accent
            lines.append([(first[: len(name)], style), (first[len(name) :], look.text)])
            lines += [[(f"  {line}", look.text)] for line in rest]
        return lines
