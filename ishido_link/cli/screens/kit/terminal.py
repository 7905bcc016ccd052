"""What this terminal can show, as far as the environment tells."""

import contextlib
import os
import sys
from collections.abc import Mapping
from dataclasses import dataclass
from enum import IntEnum

from ishido_link.engine.errors import IshidoError

NEEDED_COLUMNS, NEEDED_ROWS = 80, 24

_SIXTEEN_COLOURS = ("xterm", "screen", "tmux", "linux", "ansi", "rxvt", "cygwin", "putty", "cons25")


class Depth(IntEnum):
    """Bits of colour."""

    MONO = 1
    ANSI = 4
    INDEXED = 8
    TRUE = 24


@dataclass(frozen=True)
class Terminal:
    depth: Depth = Depth.INDEXED
    unicode: bool = True


def require_terminal() -> None:
    if not all(stream is not None and stream.isatty() for stream in (sys.stdin, sys.stdout)):
        cause = "the screen needs a terminal, and there is none here"
    elif os.environ.get("TERM", "").lower() in ("dumb", "unknown"):
        cause = f"this terminal cannot draw the screen (TERM={os.environ['TERM']})"
    else:
        return
    raise IshidoError(f"{cause}; use a full terminal, or play without a screen by giving a command --json")


def window_size() -> tuple[int, int]:
    """Columns and rows. prompt_toolkit would hold a column back on Windows, and shutil believes COLUMNS."""
    columns = rows = 0
    with contextlib.suppress(OSError):
        columns, rows = os.get_terminal_size(sys.stdout.fileno())
    return columns or NEEDED_COLUMNS, rows or NEEDED_ROWS  # a serial line has no size


def detect(environment: Mapping[str, str], encoding: str) -> Terminal:
    return Terminal(_depth(environment), _unicode(environment, encoding))


def _depth(environment: Mapping[str, str]) -> Depth:
    term = environment.get("TERM", "")
    if environment.get("NO_COLOR"):
        return Depth.MONO
    for depth in Depth:
        if environment.get("PROMPT_TOOLKIT_COLOR_DEPTH") == f"DEPTH_{depth.value}_BIT":
            return depth
    if term.startswith("vt") and term[2:3].isdigit():
        return Depth.MONO
    if environment.get("COLORTERM") in ("truecolor", "24bit") or "WT_SESSION" in environment:
        return Depth.TRUE
    if term in _SIXTEEN_COLOURS or term.endswith(("-color", "-16color")):
        return Depth.ANSI
    return Depth.INDEXED


def _unicode(environment: Mapping[str, str], encoding: str) -> bool:
    term = environment.get("TERM", "")
    if term == "linux" or (term.startswith("vt") and term[2:3].isdigit()):
        return False  # their fonts lack the shapes
    # Python answers LANG=C by setting LC_CTYPE=C.UTF-8 for itself, which says nothing of the terminal.
    ctype = environment.get("LC_CTYPE", "")
    if sys.flags.utf8_mode and ctype in ("C.UTF-8", "C.utf8", "UTF-8"):
        ctype = ""
    locale = environment.get("LC_ALL") or ctype or environment.get("LANG")
    return locale not in ("C", "POSIX") and encoding.lower().replace("-", "").startswith("utf8")
