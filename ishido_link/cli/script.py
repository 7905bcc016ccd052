"""The `script` front end: Shih Tao's remote control, one command a line and one reply a line."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

from ishido_link.engine import IshidoError, NotationError, Square, Stone
from ishido_link.engine.text import quote
from ishido_link.store.records import numbered, write_record
from ishido_link.table.local.local_game import LocalGame
from ishido_link.table.local.saving import record_of

LINE_LIMIT_BYTES = 256

_ON_SQUARE = re.compile(r"([!?])\s*([0-9]{1,3})\s*,\s*([0-9]{1,3})")
_TOUCHSTONE = re.compile(r"\?\s*0\s*[,.]\s*0")


class Script:
    def __init__(self, local: LocalGame, record_path: Path | None = None) -> None:
        self.local = local
        self._record_path = record_path
        self._number = 1

    def reply(self, line: str) -> str:
        """Obey one command. An `IshidoError` stands for the reply KO."""
        command = line.strip().upper()
        if _TOUCHSTONE.fullmatch(command):
            return _describe(self.local.game.touchstone)
        if match := _ON_SQUARE.fullmatch(command):
            square = Square.at(int(match[2]) - 1, int(match[3]) - 1)
            if match[1] == "?":
                return _describe(self.local.game.stone_at(square))
            self.local.place(square)
            return "OK"
        match command:
            case "-":
                self.local.undo()
            case "+":
                self.local.place(self.local.square_to_redo())
            case "M":
                self.local.shuffle()
            case "N":
                self.write_record()
                self.local = self.local.next_game()
                self._number += 1
                return ""
            case "P":
                return str(self.local.game.standings[0].points)
            case "Z":
                return str(self.local.game.stones_left)
            case _:
                raise NotationError("this is not a command; use !col,row ?col,row - + M N P or Z")
        return "OK"

    def write_record(self) -> None:
        if self._record_path:
            self.local.assisted = True  # for all we know, a program played it
            write_record(numbered(self._record_path, self._number), record_of(self.local))

    def serve(self, source: BinaryIO) -> None:
        """Answer every line until the input ends."""
        try:
            for number, line in enumerate(_lines(source), start=1):
                try:
                    reply = self.reply(line)
                except IshidoError as error:
                    print(f"line {number}, {quote(line)}: {error}", file=sys.stderr, flush=True)
                    reply = "KO"
                print(reply, flush=True)
        finally:
            self.write_record()


def _describe(stone: Stone | None) -> str:
    return f"={stone.symbol + 1},{'ABCDEF'[stone.colour]}" if stone else "=0,@"


def _lines(source: BinaryIO) -> Iterator[str]:
    while line := source.readline(LINE_LIMIT_BYTES):
        rest = line
        while len(rest) == LINE_LIMIT_BYTES and not rest.endswith(b"\n"):
            rest = source.readline(LINE_LIMIT_BYTES)
        # Commands are ASCII, so without its mark and its zeros a UTF-16 file reads like any other.
        text = re.sub(rb"^(\xef\xbb\xbf|\xff\xfe|\xfe\xff)|[\0\x1a]", b"", line).decode(errors="replace")
        if text:
            yield text if rest is line else text + "..."
