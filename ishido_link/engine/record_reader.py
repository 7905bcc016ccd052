"""Reading a record's JSON, as this program writes it and as people type it."""

from .chain import CHAIN_LENGTH, GAME_ID_BYTES, LINK_BYTES, POUCH_SIZE, LinkPair
from .deal import GAME_NUMBER_LIMIT, OpenProof, Proof, SealedProof
from .errors import RecordError
from .game import Move, Reason, Result
from .json_reader import NUMBER_LIMIT, Value, read_document
from .json_reader import SIZE_LIMIT_BYTES as SIZE_LIMIT_BYTES
from .pieces import Square, Stone
from .record import Record
from .record_writer import FORMAT, VERSION
from .rules import TIMER_LIMIT_S, Level, Rules, Scoring
from .text import parse_name, parse_seed

SHUFFLE_LIMIT = 1000
_MOVE_LIMIT = 1000  # a game of nothing but passes and forced placements has fewer than 500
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


def read_record(data: bytes | str) -> Record:
    root = read_document(data, FORMAT, VERSION, "record")
    players = tuple(name.parsed(parse_name) for name in root["players"].items(1, 2))
    last_player = len(players) - 1
    moves = tuple(_move(move, last_player) for move in root["moves"].items(0, _MOVE_LIMIT, "move"))
    first, timer, touchstone, shuffles, deal, result = (
        root.get(key) for key in ("first", "timer", "touchstone", "shuffles", "deal", "result")
    )
    return Record(
        rules=read_rules(root["rules"]),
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


def read_rules(value: Value) -> Rules:
    return Rules(value["level"].choice(Level), value["scoring"].choice(Scoring))


def _opening(value: Value) -> dict[Square, Stone]:
    opening = {}
    for name, stone in value.mapping().items():
        square = Value(name, "opening").parsed(Square.parse)
        if square in opening:
            raise RecordError(f"opening: {square} appears twice")
        opening[square] = Value(stone, f"opening, {square}").parsed(Stone.parse)
    return opening


def _move(value: Value, last_player: int) -> Move:
    player = value["player"].whole(0, last_player)
    passed = value.get("pass")
    if passed is None or passed.raw is False:
        return Move(player, value["stone"].parsed(Stone.parse), value["square"].parsed(Square.parse))
    if passed.raw is not True:
        raise passed.wrong("true")
    if value.get("square"):
        raise RecordError(f"{value.place}: a pass has no square")
    return Move(player)


def _result(value: Value, players: int) -> Result:
    winner = value.get("winner")
    return Result(
        value["reason"].choice(Reason),
        tuple(score.whole(0, NUMBER_LIMIT) for score in value["scores"].items(players, players)),
        tuple(count.whole(0, POUCH_SIZE) for count in value["four_ways"].items(players, players)),
        winner.whole(0, players - 1) if winner else None,
    )


def _proof(value: Value) -> Proof:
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


def _pair(value: Value) -> LinkPair:
    host, guest = value.items(2, 2)
    return host.hex(LINK_BYTES), guest.hex(LINK_BYTES)
