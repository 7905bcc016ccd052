"""What the daily deals add up to: the streak, and the table of the week."""

import contextlib
import json
from collections import Counter
from dataclasses import dataclass
from datetime import date, timedelta

from ishido_link.engine.text import name_key

from .files import SIZE_LIMIT_BYTES, StoreError, read_bytes
from .tournaments import Origin, Tournament, days_with_a_file, reloaded

WEEK_DAYS = 7


class Days:
    """The daily deals. Each is read when it is first asked for, so that years of them open at once."""

    def __init__(self) -> None:
        self.kept = days_with_a_file()
        self.faults: list[str] = []
        self._read: dict[date, Tournament] = {}

    def __getitem__(self, day: date) -> Tournament:
        if day not in self._read:
            self._read[day] = Tournament.daily(day)
            try:
                if day in self.kept:
                    self._read[day] = reloaded(self._read[day])
            except StoreError as error:
                self.faults.append(str(error))
        return self._read[day]

    def was_played(self, day: date) -> bool:
        # A long streak asks this of every file, so one as we write it is taken at its word.
        with contextlib.suppress(StoreError, ValueError, LookupError, TypeError, RecursionError):
            stored = json.loads(read_bytes(Tournament.daily(day).path, SIZE_LIMIT_BYTES))
            if "score" in stored["players"][0]:
                return True
        return bool(self[day].finished_here)


@dataclass(slots=True)
class WeekRow:
    name: str
    is_own: bool
    total: int = 0
    days: int = 0
    wins: int = 0


def streak(days: Days, today: date) -> int:
    """How many days in a row have been played. Today's deal adds to it, and may still be to come."""
    last = today if days.was_played(today) else today - timedelta(1)
    length = 0
    while days.was_played(last - timedelta(length)):
        length += 1
    return length


def week_table(days: Days, today: date) -> list[WeekRow]:
    """People's unassisted games of the last seven days, the highest total first.

    Only its name says whose a game is. Of two friends with one name, each day's better game goes to one row.
    """
    rows: dict[tuple[str, bool, int], WeekRow] = {}
    for day in (today - timedelta(back) for back in range(WEEK_DAYS)):
        counted = [each for each in days[day].standings if each.finish.origin is not Origin.BOT]
        counted = [each for each in counted if not each.finish.assisted]
        namesakes = Counter[tuple[str, bool]]()
        for _, name, finish in counted:
            key, is_own = name_key(name), finish.origin is Origin.HERE
            namesakes[key, is_own] += 1
            row = rows.setdefault((key, is_own, namesakes[key, is_own]), WeekRow(name, is_own))
            row.total += finish.score
            row.days += 1
            if len(counted) > 1 and finish.score == counted[0].finish.score:
                row.wins += 1
    return sorted(rows.values(), key=lambda row: (-row.total, row.name))
