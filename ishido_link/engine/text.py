"""Text that people supply: names, chat, seeds and files saved by hand."""

import math
import re
import unicodedata

from .errors import NotationError

NAME_LIMIT = 24
CHAT_LIMIT = 200
SEED_LIMIT = 100
WESTERN = "cp1252"

_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", WESTERN]
_BREAKS = re.compile("[\t\n\r\u2028\u2029]+")
_CODE_FENCE = re.compile(r"```\w*+(.*)```", re.DOTALL)
# An unclosed quote runs to the end of its line, which keeps the search linear.
_QUOTED_OR_ODD_SPACE = re.compile(r'("(?:[^"\\\n]|\\.)*+"?)|[\u00a0\u2000-\u200b\u202f\u3000\ufeff]')
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u202a-\u202e\u2066-\u206f\ud800-\udfff\ufeff]")


def clean_text(text: str) -> str:
    """One line, without the control and direction-changing characters that could rewrite a screen."""
    return _UNSAFE.sub("", _BREAKS.sub(" ", text)).strip()


def quote(value: object, limit: int = 40) -> str:
    """A short, harmless rendering of foreign input, for an error message."""
    text = value if isinstance(value, str) else repr(value)
    return "'" + clean_text(text[:limit]) + ("...'" if len(text) > limit else "'")


def parse_name(text: str) -> str:
    return _bounded(clean_text(text), "name", NAME_LIMIT)


def name_key(name: str) -> str:
    """Equal for two names of one player, whatever their letter case and however an accent is encoded."""
    return unicodedata.normalize("NFD", unicodedata.normalize("NFD", name).casefold())


def parse_chat(text: str) -> str:
    return _bounded(clean_text(text), "chat line", CHAT_LIMIT)


def parse_seed(text: str) -> str:
    # Composed, so that an accent typed on any system gives the same deal.
    return _bounded(unicodedata.normalize("NFC", clean_text(text)), "seed", SEED_LIMIT)


def _bounded(text: str, what: str, limit: int) -> str:
    if not 1 <= len(text) <= limit:
        raise NotationError(f"a {what} needs 1 to {limit} characters, and this one has {len(text)}")
    return text


def encoding_of(data: bytes) -> str:
    """The encoding of a text file as editors save it: one of Unicode's, or else `WESTERN`."""
    from charset_normalizer import from_bytes

    # No text is too odd to be ours: a set of stones is all symbols, and a deal's proof all digits.
    readings = from_bytes(data, cp_isolation=_ENCODINGS, threshold=math.inf, preemptive_behaviour=False)
    if not readings:
        raise NotationError("this is not a text file; save it as UTF-8")
    # Not `best`, which looks for prose, and takes "€uro" in UTF-8 for Windows-1252. Our syntax is ASCII.
    return max(readings, key=lambda each: (_ascii_in(str(each)), each.encoding != WESTERN)).encoding


def _ascii_in(text: str) -> int:
    """None counts in wide text that is read as narrow, which starts with NULs between its letters."""
    return 0 if "\0" in text[:4] else len(text.encode("ascii", "ignore"))


def decode_file(data: bytes) -> str:
    return tidy_file(data.decode(encoding_of(data)))


def tidy_file(text: str) -> str:
    """A JSON or TOML text without the marks, line endings, fences and spaces that editors and chats add."""
    text = text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a")
    if fenced := _CODE_FENCE.fullmatch(text.strip()):
        text = "\n" * text[: text.index("`")].count("\n") + fenced[1]  # lines keep their numbers
    return _QUOTED_OR_ODD_SPACE.sub(lambda match: match[1] or " ", text)
