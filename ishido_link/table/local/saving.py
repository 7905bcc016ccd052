"""A local game as a record, and back again. docs/files.md lists the keys."""

from dataclasses import replace
from datetime import date
from pathlib import Path
from typing import Any

from ishido_link import engine
from ishido_link.engine import AnyRecord, Deal, OpenProof, RecordError, Square, Stone
from ishido_link.engine.chain import POUCH_SIZE
from ishido_link.engine.json_reader import NUMBER_LIMIT, Value
from ishido_link.engine.text import clean_text
from ishido_link.store.records import read_record, stamped
from ishido_link.store.scores import Category, Score, ScoredMode, enter_score, load_scores
from ishido_link.table.events import Mode

from .local_game import LocalGame
from .setup import DEFAULT_OPPONENT, Setup, parse_bot

_MODES = {1: (Mode.SOLITAIRE, Mode.TOURNAMENT, Mode.DEMO), 2: (Mode.HOTSEAT, Mode.COMPUTER)}


def record_of(local: LocalGame) -> AnyRecord:
    setup = local.setup
    notes: dict[str, Any] = {}
    if setup.opponent:
        notes["opponent"] = setup.opponent
    if local.assisted:
        notes["assisted"] = True
    if setup.rival:
        notes["seat"] = 0
    record = engine.record_of(
        local.game, setup.players, timer=setup.timer, proof=local.deal.proof, notes=notes
    )
    return stamped(record, setup.mode.value)


def save_of(local: LocalGame, name: str | None = None) -> AnyRecord:
    """The record, with all else that it takes to go on as if nothing had happened."""
    record = record_of(local)
    if local.setup.mode in (Mode.DAILY, Mode.CHALLENGE):
        # It is the player's entry in a tournament, and the rival's game is kept there. An earlier release
        # therefore looks at the tournament's version, and does not play it on as some other game.
        record = replace(record.boards[0], notes={**record.notes, "mode": Mode.TOURNAMENT.value})
    save = {
        "id": local.id,
        "redo": [str(square) for square in local.to_redo],
        "undos": local.undos_in_a_row,
        "series": local.setup.seed is not None,
    }
    if local.deal.proof is None:
        save["pouch"] = [str(stone) for stone in local.pouch]
    return replace(record, notes={**record.notes, "save": {"name": name, **save} if name else save})


def enter_high_score(local: LocalGame) -> tuple[int | None, int | None]:
    """The high score in this game's table, and the place that the game took there."""
    setup, game = local.setup, local.game
    # On a board of one's own the scores are far higher than the table's for a shared one.
    if setup.mode.value not in list(ScoredMode) or game.simultaneous:
        return None, None
    category = Category(ScoredMode(setup.mode.value), setup.rules)
    four_ways = game.standings[0].four_ways
    entry = Score(
        category, setup.players[0], game.score(0), four_ways, game.stones_left, date.today(), local.id
    )
    rank = None if local.assisted else enter_score(entry)
    lost = game.result.winner == 1  # to the computer, which no place in a table makes up for
    return next((best.score for best in load_scores()[category]), None), None if lost else rank


def open_game(path: Path) -> LocalGame:
    """The game in this file. An error names the file, the place and the cause."""
    record = read_record(path)
    try:
        return _restored(record)
    except RecordError as error:
        raise RecordError(f"{clean_text(str(path))}: {error}") from None


def _restored(record: AnyRecord) -> LocalGame:
    notes = Value(dict(record.notes), "")
    deal, final = _deal(record, notes), record.verify()
    local = LocalGame(_setup(record, notes), deal=deal, first=final.first)
    local.game = replace(local.game, timed=local.game.timed or not record.timer_known)
    local.take_up(record.moves)
    if final.over:
        local.game = final
    elif final.shuffles:
        local.game = replace(local.board, shuffles=final.shuffles)

    save, assisted = notes.get("save"), notes.get("assisted")
    # Without these notes there is no telling how the game was played.
    local.assisted = save is None or bool(assisted and assisted.flag())
    if save:
        local.id = save["id"].parsed(clean_text)
        local.undos_in_a_row = save["undos"].whole(0, NUMBER_LIMIT)
        redo = save["redo"].items(0, POUCH_SIZE - local.placed)
        local.to_redo = [square.parsed(Square.parse) for square in redo]
    if not (save and save["series"].flag()):
        local.setup = replace(local.setup, seed=None)
    return local


def _deal(record: AnyRecord, notes: Value) -> Deal:
    if isinstance(record.proof, OpenProof):
        return record.proof.deal()
    save = notes.get("save")
    if not (save and (pouch := save.get("pouch"))):
        raise RecordError("it has no seed, so the stones to come are unknown; `ishido-link replay` shows it")
    final = record.verify()
    coming = [final.touchstone] if final.touchstone else []
    coming += [stone.parsed(Stone.parse) for stone in pouch.items(0, POUCH_SIZE)]
    if tuple(sorted(coming)) != final.left:
        raise RecordError("save.pouch: these are not the stones that are left")
    longest = max((board.moves for board in record.boards), key=len)
    return Deal.in_order(record.opening, [*(move.stone for move in longest if move.stone), *coming])


def _setup(record: AnyRecord, notes: Value) -> Setup:
    boards = len(record.boards)
    modes = (Mode.COMPUTER,) if boards == 2 else _MODES[len(record.players)]
    stated = str(record.notes.get("mode")).strip().lower()
    mode = Mode(stated) if stated in modes else modes[0]
    opponent = None
    if mode is Mode.COMPUTER:
        named = notes.get("opponent")
        opponent = named.parsed(parse_bot) if named else DEFAULT_OPPONENT
    timer = record.timer if len(record.players) == 2 else None
    proof = record.proof
    seed, number = (proof.seed, proof.number) if isinstance(proof, OpenProof) else (None, 1)
    return Setup(mode, record.players, record.rules, seed, number, timer, opponent, boards)
