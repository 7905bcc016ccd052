"""What is being typed at a table: a square, a line of chat, or words that were meant for one.

Every typed character lands here, and Enter judges the whole line. So the `e4` in a sentence is no move.
"""

import re

from ishido_link.engine import Square
from ishido_link.engine.text import CHAT_LIMIT

from ..board.view import Aim
from ..kit.canvas import Area, Canvas
from ..kit.fields import Text
from ..kit.inputs import command_key
from ..kit.look import Look

# A second square corrects the first.
_SQUARES = re.compile(r"(?:[a-l][1-8])*([a-l][1-8]) ?")
_HALF_A_SQUARE = re.compile(r"(?:[a-l][1-8])*[a-l]|[1-8]")
_WITHOUT_ITS_T = re.compile(r"(h(anks?|x|ats?|ink|ose|ese)|oo|ry|ime|ake|ough|rue)\b")


class TypedLine:
    def __init__(self) -> None:
        self.chatting = False
        self.unsent = ""  # the last words that were typed outside the chat
        self.field = _field("")

    @property
    def text(self) -> str:
        return self.field.text

    @property
    def keys(self) -> str:
        """The text as keys, whatever Caps Lock did to it."""
        return "".join(command_key(character) or character for character in self.text)

    @property
    def square(self) -> Square | None:
        match = None if self.chatting else _SQUARES.fullmatch(self.keys)
        return Square.parse(match[1]) if match else None

    @property
    def aims(self) -> bool:
        """Whether this is a square, or the start of one."""
        return self.square is not None or (not self.chatting and bool(_HALF_A_SQUARE.fullmatch(self.keys)))

    @property
    def stray(self) -> bool:
        return bool(self.text) and not (self.chatting or self.aims)

    def aimed(self, aim: Aim) -> Aim:
        """The cursor follows a square as it is typed, and goes back if the line turns into words."""
        if not self.aims:
            return aim
        aim = Aim(aim.square)
        for key in self.keys:
            aim.key(key)
        return aim

    def replace(self, text: str = "") -> None:
        self.chatting, self.field = False, _field("")
        for character in text:
            self.field.key(character)

    def set_aside(self) -> None:
        self.unsent = self.text.strip()
        self.replace()

    def open_chat(self) -> None:
        """It starts with what was typed by mistake, which Enter sends and typing replaces."""
        self.chatting, self.field, self.unsent = True, _field(self.unsent), ""

    def close_chat(self) -> str:
        """The line to send. Whoever just typed "thanks" opened the chat with its t, and gets that back."""
        text = self.field.value
        self.replace()
        return "t" + text if _WITHOUT_ITS_T.match(text) else text

    def draw(self, canvas: Canvas, look: Look, area: Area, advice: str) -> None:
        """Chat, or stray words with the advice beside them."""
        x = canvas.put(area.x, area.y, "Say: " if self.chatting else "Typed: ", look.accent)
        right = area.right if self.chatting else canvas.put_right(area.right, area.y, f"  {advice}", look.dim)
        self.field.draw(canvas, look, Area(x, area.y, right - x, 1), True)


def _field(text: str) -> Text[str]:
    return Text("", text, str, blank="Enter sends, Esc cancels", limit=CHAT_LIMIT)
