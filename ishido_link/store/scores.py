"""High scores: the top ten for each mode, level and scoring, in one file."""

from datetime import date
from enum import StrEnum
from pathlib import Path
from typing import Any, NamedTuple

from ishido_link.engine import Level, Rules, Scoring
from ishido_link.engine.chain import POUCH_SIZE
from ishido_link.engine.frozen import Frozen
from ishido_link.engine.json_reader import NUMBER_LIMIT, Value
from ishido_link.engine.record_reader import read_rules
from ishido_link.engine.record_writer import rules_json
from ishido_link.engine.text import clean_text, parse_name

from .documents import Format, parse_date
from .files import data_folder
from .locks import changing

TABLE_LENGTH = 10
SOLITAIRE_MINIMUM = 100

_FORMAT = Format("ishido-scores", 1, "score list")
_ENTRY_LIMIT = 5000


class ScoredMode(StrEnum):
    SOLITAIRE = "solitaire"
    TOURNAMENT = "tournament"
    COMPUTER = "computer"


class Category(NamedTuple):
    """What has a table of its own."""

    mode: ScoredMode
    rules: Rules

    def __str__(self) -> str:
        return f"{self.mode}, {self.rules.level}, {self.rules.scoring}"


CATEGORIES = tuple(
    Category(mode, Rules(level, scoring)) for mode in ScoredMode for level in Level for scoring in Scoring
)


class Score(Frozen):
    category: Category
    name: str
    score: int
    four_ways: int
    stones_left: int
    date: date
    game_id: str  # an undo or a save lets one game end twice, and it still gets one line


Tables = dict[Category, list[Score]]


def scores_path() -> Path:
    return data_folder() / "scores.json"


def load_scores() -> Tables:
    """Every table, the empty ones too, each with its best first."""
    tables: Tables = {category: [] for category in CATEGORIES}
    for entry in sorted(_FORMAT.read(scores_path(), _read_entries) or [], key=_best_first):
        tables[entry.category].append(entry)
    return tables


def enter_score(entry: Score) -> int | None:
    """The place that this score takes, from 1, or None if it takes none. Of equals the older is ahead."""
    if entry.score < (SOLITAIRE_MINIMUM if entry.category.mode is ScoredMode.SOLITAIRE else 1):
        return None
    with changing(scores_path()):
        tables = load_scores()
        table = tables[entry.category]
        if any(other.game_id == entry.game_id and other.score > entry.score for other in table):
            return None
        others = [other for other in table if other.game_id != entry.game_id]
        table[:] = sorted([*others, entry], key=_best_first)[:TABLE_LENGTH]
        if entry not in table:
            return None
        _write(tables)
        return table.index(entry) + 1


def delete_scores(*entries: Score) -> None:
    """By value, not by place, because another copy may have changed the table since it was shown."""
    with changing(scores_path()):
        tables = load_scores()
        _write({category: [e for e in table if e not in entries] for category, table in tables.items()})


def score_json(entry: Score) -> dict[str, Any]:
    return {
        "mode": entry.category.mode.value,
        **rules_json(entry.category.rules),
        "name": entry.name,
        "score": entry.score,
        "four_ways": entry.four_ways,
        "stones_left": entry.stones_left,
        "date": entry.date.isoformat(),
    }


def _best_first(entry: Score) -> int:
    return -entry.score


def _write(tables: Tables) -> None:
    entries = [score_json(entry) | {"id": entry.game_id} for table in tables.values() for entry in table]
    _FORMAT.write(scores_path(), {"scores": entries})


def _read_entries(root: Value) -> list[Score]:
    return [
        Score(
            Category(entry["mode"].choice(ScoredMode), read_rules(entry)),
            entry["name"].parsed(parse_name),
            entry["score"].whole(0, NUMBER_LIMIT),
            entry["four_ways"].whole(0, POUCH_SIZE),
            entry["stones_left"].whole(0, POUCH_SIZE),
            entry["date"].parsed(parse_date),
            entry["id"].parsed(clean_text),
        )
        for entry in root["scores"].items(0, _ENTRY_LIMIT, "score")
    ]
