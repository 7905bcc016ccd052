"""Finding tokens in whatever was pasted: a chat, a quoted mail, or lines that some program has wrapped."""

import re
import unicodedata
from itertools import islice
from typing import NamedTuple

from ..record import Record
from .challenge import Challenge, ChallengeError
from .token import LENGTH_CHARACTERS, PREFIX, VERSION, parse_token, stated_length

PASTE_LIMIT = 102_400  # characters

# A line may be broken anywhere, even inside the prefix, and quoting then adds its own marks.
_GAP = "[^a-z0-9-]*+"
_PREFIX = re.compile(_GAP.join([*"ishido", "(?P<version>[0-9]{1,3})", "-"]))
_CHARACTER = re.compile("[a-z0-9]")
_INVISIBLE = ("Cf", "Mn")
_SHOWN = 8  # characters by which a message points at a token


class Found(NamedTuple):
    challenges: dict[str, Challenge]  # by token, in the order of the text
    faults: list[str]  # a line for each token that cannot be read


def mentions_token(text: str) -> bool:
    """Whether the text holds a token, sound or not."""
    return any(not _is_prose(prefix) for prefix in _PREFIX.finditer(_simplified(text)))


def find_challenges(text: str) -> Found:
    """Every game in the text, once each. It is an error if there is none."""
    if len(text) > PASTE_LIMIT:
        raise ChallengeError("that is over 100 KB of text; paste it in parts")
    text, found = _simplified(text), Found({}, [])
    prefixes = list(_PREFIX.finditer(text))
    for index, prefix in enumerate(prefixes, start=1):
        rest = text[prefix.end() : prefixes[index].start() if index < len(prefixes) else None]
        try:
            token = _token(int(prefix["version"]), rest)
            if token not in found.challenges:
                found.challenges[token] = _parsed(token, rest)
        except ChallengeError as error:
            if not _is_prose(prefix):
                start = f"ishido{prefix['version']}-{_characters(rest, _SHOWN)}"
                found.faults.append(f"the token {start}... {error}")
    found.faults[:] = dict.fromkeys(found.faults)
    if not found.challenges:
        none = f"there is no challenge in that text; its token starts with {PREFIX}"
        raise ChallengeError("; ".join(found.faults[:3]) or none)
    return found


def read_token(text: str) -> Record:
    """The game of the one token in this text, or a `RecordError` that says why there is none."""
    challenges, faults = find_challenges(text)
    if len(challenges) + len(faults) > 1:
        raise ChallengeError(f"that text holds {len(challenges) + len(faults)} tokens; give just one")
    return next(iter(challenges.values())).record


def _simplified(text: str) -> str:
    """In lower case, with one kind of dash and nothing invisible. Full-width letters become plain ones."""
    replacements: dict[int, str] = {}
    for character in set(text):
        category = unicodedata.category(character)
        if category in _INVISIBLE:
            replacements[ord(character)] = ""
        elif category == "Pd":
            replacements[ord(character)] = "-"
        elif unicodedata.east_asian_width(character) == "F":
            replacements[ord(character)] = unicodedata.normalize("NFKC", character)
    return text.translate(replacements).lower()


def _is_prose(prefix: re.Match[str]) -> bool:
    """As in "I won at Ishido 2-1"."""
    return prefix[0].startswith("ishido") and " " in prefix[0] and len(prefix[0].splitlines()) == 1


def _characters(text: str, count: int) -> str:
    return "".join(match[0] for match in islice(_CHARACTER.finditer(text), count))


def _token(version: int, rest: str) -> str:
    """`rest` runs from the end of a prefix to the next one."""
    if version > VERSION:
        raise ChallengeError(
            f"is of version {version}, and this program reads {VERSION}; upgrade Ishido Link"
        )
    length = stated_length(_characters(rest, LENGTH_CHARACTERS)) or LENGTH_CHARACTERS
    characters = _characters(rest, length)
    if len(characters) < length:
        raise ChallengeError("is cut short; copy the whole of it")
    return f"ishido{version}-{characters}"


def _parsed(token: str, rest: str) -> Challenge:
    try:
        return parse_token(token)
    except ChallengeError:
        # Where it has gaps, the words after a shortened token may have been taken for its end.
        cause = "is mistyped" if rest.startswith(token.partition("-")[2]) else "is cut short or mistyped"
        raise ChallengeError(f"{cause}; copy it again") from None
