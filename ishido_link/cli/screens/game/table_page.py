"""What the pages of a table share: where each key goes, chat, questions and leaving.

Typing never changes a game. A letter is a key only when it stands alone, and then it only asks or shows.
"""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from functools import partial
from typing import Any

import trio

from ishido_link.table import commands
from ishido_link.table.events import Mode
from ishido_link.table.table import Table

from ..kit.canvas import Area, Canvas
from ..kit.chrome import draw_keys
from ..kit.dialogs import Answer
from ..kit.inputs import LAYOUT_HINT, Mouse, command_key
from ..kit.look import Look
from ..kit.menus import Reader
from ..kit.shell import Page, Shell
from ..kit.text import clip
from .messages import chat_lines
from .question import GameQuestion
from .table_state import Stage, TableState, Tone
from .typed_line import TypedLine

_LONE_LETTER_S = 0.3  # without another in this time, a letter is taken to stand alone
_LONGER_S = {"v": 0.8}  # the review has keys of its own, which would get the rest of a slow "very good"
_AT_ONCE = ("t", "?", "+", "=", "-")  # chat follows its t without a pause, and the others begin no word
_DOUBLE_CLICK_S = 0.5
_NOT_EDITING = ("up", "down", "tab", "pageup", "pagedown")

Keys = Mapping[str, Callable[[], object]]


class TablePage(Page[None]):
    """Subclasses draw a stage of the table, and name its keys."""

    def __init__(self, shell: Shell, table: Table, state: TableState, nursery: trio.Nursery) -> None:
        super().__init__()
        self.shell = shell
        self.table = table
        self.state = state
        self.line = TypedLine()
        self._nursery = nursery
        self._asking = trio.CancelScope()
        self._waiting = trio.CancelScope()
        self._cover: Page[Any] | None = None
        self._opened_by = ""  # the letter that put up the cover, which may yet prove to begin a word
        self._click_on_cover: tuple[Mouse | None, float] = (None, 0)

    # What a subclass fills in.

    def draw_stage(self, canvas: Canvas, look: Look) -> None:
        raise NotImplementedError

    def keys(self) -> Keys:
        """The keys that work now, by name. One that can be typed must not change the game."""
        raise NotImplementedError

    def take_aim(self) -> None:
        """The line holds a square or half of one, and is done with."""

    def rest(self) -> None:
        """The player has turned to something else, so one Enter too many must not place a stone."""

    # Where keys go.

    @property
    def typing(self) -> bool:  # type: ignore[override]
        """Until both are seated there is no game to guard and nobody to talk to, so a letter is a key."""
        return self.state.stage is Stage.LOBBY or self.state.has_game

    @property
    def cover(self) -> Page[Any] | None:
        """A question, or something to read. It is no page of the shell, so that typing comes here first."""
        return None if self._cover is None or self._cover.finished.is_set() else self._cover

    def key(self, key: str) -> None:
        self._waiting.cancel()
        if self.state.leaving:
            return
        if not self.typing:
            self.press(key)
        elif self.line.chatting:
            self._chat_key(key)
        elif len(key) == 1:
            self._type(key)
        elif self._has_lone_letter and key not in ("backspace", "escape"):
            self._obey_letter()
            if key != "enter":
                self.press(key)
        elif not (self.line.text and self._line_takes(key)):
            self.press(key)

    def press(self, key: str) -> None:
        """Obey a key that is no part of any text."""
        if self.cover:
            self.cover.key(key)
        elif do := self.keys().get(key):
            do()

    def paste(self, text: str) -> None:
        self._waiting.cancel()
        self.line.field.paste(text if self.typing else "")
        if self.line.text and not self.line.chatting:
            self._cover = None
            self._set_aside()

    def mouse(self, event: Mouse) -> bool:
        """The second half of a double click on an answer must not fall on what lay under it."""
        if event.action != "press":
            return False
        now, (before, then) = trio.current_time(), self._click_on_cover
        self._click_on_cover = (event if self.cover else None, now)
        return event == before and now - then < _DOUBLE_CLICK_S

    def scroll(self, rows: int) -> None:
        if self.cover:
            self.cover.scroll(rows)

    def _chat_key(self, key: str) -> None:
        if key not in ("enter", "escape"):
            self.line.field.key(key)
        elif (text := self.line.close_chat()) and key == "enter":
            self.table.send(commands.Say(text))

    def _type(self, character: str) -> None:
        line = self.line
        if character.isspace() and not line.text:
            if self.state.yours and not self.cover:
                self.state.say("Enter places the stone; Space does not.")
            return
        if line.square and not line.text.endswith(" ") and command_key(character) in self.keys():
            self.take_aim()
            line.replace()
        line.field.key(character)
        if self.cover and len(line.text) > 1:
            self._cover = None
            line.replace(self._opened_by + line.text)
        elif isinstance(self.cover, GameQuestion):
            self.cover.nudge()
        if not line.aims:
            self.rest()
        if self._has_lone_letter and line.keys in _AT_ONCE:
            self._obey_letter()
        elif self._has_lone_letter:
            self._waiting = trio.CancelScope()
            self._nursery.start_soon(self._obey_if_alone, self._waiting)

    @property
    def _has_lone_letter(self) -> bool:
        if len(self.line.text) != 1 or self.line.chatting:
            return False
        if self.cover:
            return isinstance(self.cover, Reader) and self.line.keys in ("q", "?")
        return self.line.keys in self.keys()

    async def _obey_if_alone(self, waiting: trio.CancelScope) -> None:
        with waiting:
            await trio.sleep(_LONGER_S.get(self.line.keys, _LONE_LETTER_S))
            if self._has_lone_letter and not waiting.cancel_called:
                self._obey_letter()
                self.shell.repaint()

    def _obey_letter(self) -> None:
        typed, key = self.line.text, self.line.keys
        self.line.replace()
        self.press(key)
        self._opened_by = typed

    def _line_takes(self, key: str) -> bool:
        """Give the line a named key. Returns False if that ends the line, and the key is still to obey."""
        line = self.line
        if self.cover:
            line.replace()
            return key == "enter"  # as in `y`, Enter: the question stays, and says how to answer
        if key == "escape" and not line.square:
            line.replace()
        elif key == "enter" and not (line.square and self._takes_squares):
            self._set_aside()
        elif line.aims and key != "backspace":
            self.take_aim()
            line.replace()
            return False
        elif key in _NOT_EDITING or (len(line.text) == 1 and key != "backspace"):
            line.set_aside()
            return False
        else:
            line.field.key(key)
        return True

    @property
    def _takes_squares(self) -> bool:
        return self.state.stage is Stage.PLAYING and not self.state.pause.paused

    def _set_aside(self) -> None:
        self.rest()
        self.line.set_aside()
        words = f"“{clip(self.line.unsent, 24)}”"
        if self.state.can_talk:
            self.state.say(f"{words} was not sent. To send it, press t and Enter.", Tone.WARNING)
        else:
            self.state.say(f"{words} is not a square or a key. ? lists the keys.", Tone.WARNING)

    def take_over_from(self, before: "TablePage") -> None:
        """What was being typed or answered goes on, so that its end does not turn into a move."""
        before._waiting.cancel()
        self.line, self._cover, self._opened_by = before.line, before.cover, before._opened_by

    # Questions.

    def show(self, cover: Page[Any]) -> None:
        self.rest()
        self._cover, self._opened_by = cover, ""

    def question(self, title: str, text: str, answers: Sequence[Answer], *, this_turn: bool = False) -> None:
        """It lapses when the game that it asks about ends, or with `this_turn` when the turn does."""
        subject = self.state.subject(this_turn)
        self.show(GameQuestion(title, text, answers, lambda: self.state.subject(this_turn) == subject))

    def ask(self, dialog: Callable[[], Awaitable[object]]) -> None:
        """Show a dialog with a field of its own while the table goes on."""
        self.rest()
        self.close_dialog()
        self._asking = scope = trio.CancelScope()

        async def run() -> None:
            with scope:
                await dialog()

        self._nursery.start_soon(run)

    def close_dialog(self) -> None:
        self._asking.cancel()

    # What every stage offers.

    def leave(self, *, discard: bool = False) -> None:
        self.state.leaving, self.state.discarded = True, discard
        self.state.say("Leaving…")
        self.table.send(commands.Leave(discard))
        self.finish(None)

    def quit(self) -> None:
        """Before anyone is seated this leaves at once. After that it asks."""
        state, discard = self.state, partial(self.leave, discard=True)
        watching = state.has_game and state.started.mode is Mode.DEMO
        if not self.typing:
            self.leave()
        elif state.closed or watching or state.stage is Stage.OVER:
            self.show(GameQuestion("Leave?", "", [Answer("Stay"), Answer("Leave", self.leave)], lambda: True))
        elif state.on_link:
            text = "Adjourn, and you can both resume the match any day. Discard, and it is gone for good"
            text += ", with this game counted as your loss." if state.has_game else "."
            answers = [Answer("Keep playing"), Answer("Adjourn", self.leave), Answer("Discard", discard)]
            self.question("Leave the game?", text, answers)
        else:
            text = "The game is saved after each of your moves, and the menu will offer to continue it."
            answers = [Answer("Keep playing"), Answer("Leave", self.leave), Answer("Discard", discard)]
            self.question("Leave the game?", text, answers)

    def talk(self) -> None:
        self.rest()
        self.line.open_chat()

    def show_chat(self) -> None:
        reader = Reader("Chat", chat_lines(self.shell.look, self.state, 76, len(self.state.chat)))
        reader.key("end")
        self.show(reader)

    def toggle_bell(self) -> None:
        self.state.say(self.shell.toggle_sound())

    @property
    def bell_hint(self) -> tuple[str, str]:
        return "m", "mute" if self.shell.settings.bell else "unmute"

    # Drawing.

    def draw(self, canvas: Canvas, look: Look) -> None:
        cover = self.cover
        if cover is None or cover.floats:
            self.draw_stage(canvas, look)
        if cover:
            canvas.hotspots.clear()
            cover.draw(canvas, look)

    def draw_keys(self, canvas: Canvas, look: Look, area: Area, hints: Sequence[tuple[str, str]]) -> None:
        """The bar of keys, or in its place the words that are being typed."""
        line = self.line
        if self.cover or not (line.chatting or line.stray) or self._has_lone_letter:
            draw_keys(canvas, look, area, hints, self.press)
        elif not line.chatting and command_key(line.text[0]) is None:
            line.draw(canvas, look, area, LAYOUT_HINT)
        else:
            advice = "Enter, then t, makes it chat" if self.state.can_talk else "Esc clears"
            line.draw(canvas, look, area, advice)
