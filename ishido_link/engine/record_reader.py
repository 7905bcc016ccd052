"""Reading a record's JSON, as this program writes it and as people type it."""

import json
import re
from collections.abc import Callable
from enum import StrEnum
from typing import Any, TypeVar

from .chain import CHAIN_LENGTH, GAME_ID_BYTES, LINK_BYTES, POUCH_SIZE, LinkPair
from .deal import GAME_NUMBER_LIMIT, OpenProof, Proof, SealedProof
from .errors import NotationError, RecordError
from .game import Move, Reason, Result
from .pieces import Square, Stone
from .record import Record
from .record_writer import FORMAT, VERSION
from .rules import TIMER_LIMIT_S, Level, Rules, Scoring
from .text import decode_file, parse_name, parse_seed, quote

SIZE_LIMIT_BYTES = 1_000_000
SHUFFLE_LIMIT = 1000
_MOVE_LIMIT = 1000  # a game of nothing but passes and forced placements has fewer than 500
_SCORE_LIMIT = 1 << 63
_KNOWN_KEYS = {
    "format",
    "version",
    "rules",
    "timer",
    "players",
    "first",
    "opening",
    "moves",
    "touchstone",
    "shuffles",
    "result",
    "deal",
}

T = TypeVar("T")
Choice = TypeVar("Choice", bound=StrEnum)


class _Value:
    """A piece of the JSON that knows its place, so that every complaint can name it."""

    def __init__(self, raw: Any, place: str) -> None:
        self.raw = raw
        self.place = place

    def wrong(self, expected: str) -> RecordError:
        found = quote(self.raw if isinstance(self.raw, str) else json.dumps(self.raw))
        return RecordError(f"{self.place or 'the record'}: expected {expected}, found {found}")

    def mapping(self) -> dict[str, Any]:
        if not isinstance(self.raw, dict):
            raise self.wrong("an object")
        return self.raw

    def get(self, key: str) -> "_Value | None":
        raw = self.mapping().get(key)
        return None if raw is None else _Value(raw, f"{self.place}, {key}" if self.place else key)

    def __getitem__(self, key: str) -> "_Value":
        if value := self.get(key):
            return value
        raise RecordError(f'{self.place or "the record"}: "{key}" is missing')

    def items(self, fewest: int, most: int, noun: str = "") -> "list[_Value]":
        if not isinstance(self.raw, list) or not fewest <= len(self.raw) <= most:
            raise self.wrong(f"a list of {fewest}" + ("" if fewest == most else f" to {most}"))
        noun = noun or f"{self.place}, item"
        return [_Value(raw, f"{noun} {number}") for number, raw in enumerate(self.raw, start=1)]

    def whole(self, lowest: int, highest: int) -> int:
        raw = self.raw
        if isinstance(raw, str) and re.fullmatch(r"\s*[0-9]{1,19}\s*", raw):
            raw = int(raw)
        if isinstance(raw, float) and raw.is_integer():
            raw = int(raw)
        if type(raw) is not int or not lowest <= raw <= highest:
            raise self.wrong(f"a whole number from {lowest}" + (f" to {highest}" * (highest < _SCORE_LIMIT)))
        return raw

    def parsed(self, parse: Callable[[str], T]) -> T:
        if not isinstance(self.raw, str):
            raise self.wrong("text")
        try:
            return parse(self.raw)
        except NotationError as error:
            raise RecordError(f"{self.place}: {error}") from None

    def choice(self, options: type[Choice]) -> Choice:
        word = "-".join(self.parsed(str.lower).split())
        if word not in list(options):
            raise self.wrong("one of " + ", ".join(options))
        return options(word)

    def hex(self, size: int) -> bytes:
        text = self.parsed(str.strip)
        if not re.fullmatch(f"[0-9a-fA-F]{{{2 * size}}}", text):
            raise self.wrong(f"{2 * size} hexadecimal digits")
        return bytes.fromhex(text)


def read_record(data: bytes | str) -> Record:
    root = _Value(_parse_json(data), "")
    stated_format = root.get("format")
    if not stated_format or stated_format.parsed(str.strip).lower() != FORMAT:
        raise RecordError(f'this is not an Ishido record: it lacks "format": "{FORMAT}"')
    version = root["version"].whole(1, _SCORE_LIMIT)
    if version > VERSION:
        raise RecordError(
            f"this is a version {version} record, and this program reads up to {VERSION}; upgrade Ishido Link"
        )
    players = tuple(name.parsed(parse_name) for name in root["players"].items(1, 2))
    last_player = len(players) - 1
    moves = tuple(_move(move, last_player) for move in root["moves"].items(0, _MOVE_LIMIT, "move"))
    first, timer, touchstone, shuffles, deal, result = (
        root.get(key) for key in ("first", "timer", "touchstone", "shuffles", "deal", "result")
    )
    return Record(
        rules=Rules(root["rules"]["level"].choice(Level), root["rules"]["scoring"].choice(Scoring)),
        players=players,
        opening=_opening(root["opening"]),
        moves=moves,
        first=first.whole(0, last_player) if first else moves[0].player if moves else 0,
        timer=timer.whole(1, TIMER_LIMIT_S) if timer else None,
        timer_known="timer" in root.raw,
        touchstone=touchstone.parsed(Stone.parse) if touchstone else None,
        shuffles=shuffles.whole(0, 0 if last_player else SHUFFLE_LIMIT) if shuffles else 0,
        proof=_proof(deal) if deal else None,
        result=_result(result, len(players)) if result else None,
        notes={key: value for key, value in root.raw.items() if key not in _KNOWN_KEYS},
    )


def _parse_json(data: bytes | str) -> Any:
    if len(data) > SIZE_LIMIT_BYTES:
        raise RecordError("a record may be 1 MB at most, and this is larger")
    try:
        text = decode_file(data) if isinstance(data, bytes) else data.lstrip("\ufeff")
        if not text.strip():
            raise RecordError("the file is empty")
        # Text pasted from a page or a chat arrives indented with no-break spaces.
        text = re.sub(r"(?m)^[ \t\u00a0\u200b]+|(?<![ \t\u00a0\u200b])[ \t\u00a0\u200b]+$", "", text)
        return json.loads(text, object_pairs_hook=_without_repeats)
    except RecordError:
        raise
    except json.JSONDecodeError as error:
        raise RecordError(f"line {error.lineno}: this is not valid JSON ({error.msg})") from None
    except NotationError as error:
        raise RecordError(str(error)) from None
    except (ValueError, RecursionError):
        raise RecordError("the JSON is nested too deeply or holds an enormous number") from None


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    mapping = {}
    for key, value in pairs:
        if key.strip() in mapping:
            raise RecordError(f"the key {quote(key)} appears twice in one object")
        mapping[key.strip()] = value
    return mapping


def _opening(value: _Value) -> dict[Square, Stone]:
    opening = {}
    for name, stone in value.mapping().items():
        square = _Value(name, "opening").parsed(Square.parse)
        if square in opening:
            raise RecordError(f"opening: {square} appears twice")
        opening[square] = _Value(stone, f"opening, {square}").parsed(Stone.parse)
    return opening


def _move(value: _Value, last_player: int) -> Move:
    player = value["player"].whole(0, last_player)
    passed = value.get("pass")
    if passed is None or passed.raw is False:
        return Move(player, value["stone"].parsed(Stone.parse), value["square"].parsed(Square.parse))
    if passed.raw is not True:
        raise passed.wrong("true")
    if value.get("square"):
        raise RecordError(f"{value.place}: a pass has no square")
    return Move(player)


def _result(value: _Value, players: int) -> Result:
    winner = value.get("winner")
    return Result(
        value["reason"].choice(Reason),
        tuple(score.whole(0, _SCORE_LIMIT) for score in value["scores"].items(players, players)),
        tuple(count.whole(0, POUCH_SIZE) for count in value["four_ways"].items(players, players)),
        winner.whole(0, players - 1) if winner else None,
    )


def _proof(value: _Value) -> Proof:
    game = value.get("game")
    number = game.whole(1, GAME_NUMBER_LIMIT) if game else 1
    if seed := value.get("seed"):
        shuffled = value.get("shuffled_after")
        counts = shuffled.items(0, SHUFFLE_LIMIT) if shuffled else []
        return OpenProof(seed.parsed(parse_seed), number, tuple(n.whole(0, POUCH_SIZE) for n in counts))
    return SealedProof(
        value["id"].hex(GAME_ID_BYTES),
        _pair(value["commitments"]),
        _pair(value["links"]),
        value["swaps"].whole(1, CHAIN_LENGTH),
        number,
    )


def _pair(value: _Value) -> LinkPair:
    host, guest = value.items(2, 2)
    return host.hex(LINK_BYTES), guest.hex(LINK_BYTES)
