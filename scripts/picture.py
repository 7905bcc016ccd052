"""Turn a terminal's screen into a PNG, to look at a design or to illustrate the docs.

    tmux capture-pane -e -N -p | python scripts/picture.py game.png [--light]

`render` takes a `pyte.Screen`, such as that of the tests' `Terminal`. It needs pillow and pyte, and the
fonts DejaVu Sans Mono and, for East Asian text, Noto Sans CJK.
"""

import argparse
import sys
from functools import cache

import pyte
from PIL import Image, ImageDraw, ImageFont

WIDTH, HEIGHT, FONT_SIZE, MARGIN = 12, 24, 20, 12
DARK, LIGHT = ("#d8d8d8", "#101010"), ("#101010", "#ffffff")
_NAMES = ("black", "red", "green", "brown", "blue", "magenta", "cyan", "white")
# The Tango colours, which many terminals start with.
_NORMAL = ("2e3436", "cc0000", "4e9a06", "c4a000", "3465a4", "75507b", "06989a", "d3d7cf")
_BRIGHT = ("555753", "ef2929", "8ae234", "fce94f", "729fcf", "ad7fa8", "34e2e2", "eeeeec")
_ANSI = dict(zip(_NAMES, _NORMAL, strict=True)) | {
    f"bright{name}": colour for name, colour in zip(_NAMES, _BRIGHT, strict=True)
}
_ANSI["bfightmagenta"] = _ANSI["brightmagenta"]  # pyte's spelling for a background

# Terminals draw these themselves, so that they join up: left, top, right and bottom, in eighths.
_QUARTERS = ((0, 0, 4, 4), (4, 0, 8, 4), (0, 4, 4, 8), (4, 4, 8, 8))
_BLOCKS = {
    **{
        block: [quarter for bit, quarter in enumerate(_QUARTERS) if index >> bit & 1]
        for index, block in enumerate(" ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█")
    },
    **{block: [(0, 7 - index, 8, 8)] for index, block in enumerate("▁▂▃▄▅▆▇")},
    **{block: [(0, 0, index + 1, 8)] for index, block in enumerate("▏▎▍▌▋▊▉")},
    "▕": [(7, 0, 8, 8)],
    "▔": [(0, 0, 8, 1)],
}


@cache
def _font(letter: str, bold: bool) -> ImageFont.FreeTypeFont:
    if ord(letter[0]) >= 0x2E80:
        return ImageFont.truetype(f"NotoSansCJK-{'Bold' if bold else 'Regular'}.ttc", FONT_SIZE)
    bold = bold and not "\u2500" <= letter <= "\u257f"
    return ImageFont.truetype(f"DejaVuSansMono{'-Bold' if bold else ''}.ttf", FONT_SIZE)


def _colour(name: str, default: str) -> str:
    return default if name == "default" else f"#{_ANSI.get(name, name)}"


def render(screen: pyte.Screen, *, light: bool = False) -> Image.Image:
    default_ink, default_ground = LIGHT if light else DARK
    size = (screen.columns * WIDTH + 2 * MARGIN, screen.lines * HEIGHT + 2 * MARGIN)
    image = Image.new("RGB", size, _colour(screen.buffer[0][0].bg, default_ground))
    draw = ImageDraw.Draw(image)
    for row in range(screen.lines):
        # Right to left, so that a wide letter lies over its second cell.
        for column in reversed(range(screen.columns)):
            cell = screen.buffer[row][column]
            ink, ground = _colour(cell.fg, default_ink), _colour(cell.bg, default_ground)
            if cell.reverse:
                ink, ground = ground, ink
            x, y = MARGIN + column * WIDTH, MARGIN + row * HEIGHT
            draw.rectangle((x, y, x + WIDTH - 1, y + HEIGHT - 1), ground)
            if cell.data in _BLOCKS:
                for left, top, right, bottom in _BLOCKS[cell.data]:
                    corner = (x + right * WIDTH // 8 - 1, y + bottom * HEIGHT // 8 - 1)
                    draw.rectangle((x + left * WIDTH // 8, y + top * HEIGHT // 8, *corner), ink)
            elif cell.data:
                draw.text((x, y + HEIGHT - 5), cell.data, ink, _font(cell.data, cell.bold), anchor="ls")
            if cell.underscore:
                draw.line((x, y + HEIGHT - 2, x + WIDTH - 1, y + HEIGHT - 2), ink)
    return image


def read_capture(text: str) -> pyte.Screen:
    """The screen that these coloured lines make."""
    lines = text.removesuffix("\n").split("\n")
    screen = pyte.Screen(1000, len(lines))
    pyte.Stream(screen).feed("\r\n".join(lines))
    widest = max(max(row, default=0) + 1 for row in screen.buffer.values())
    screen.resize(len(lines), widest)
    return screen


def main() -> None:
    parser = argparse.ArgumentParser(description="Turn `tmux capture-pane -e -N -p` into a PNG.")
    parser.add_argument("file", help="the picture to write")
    parser.add_argument("--light", action="store_true", help="as on a terminal with a light background")
    args = parser.parse_args()
    render(read_capture(sys.stdin.buffer.read().decode()), light=args.light).save(args.file, optimize=True)


if __name__ == "__main__":
    main()
