"""What the daily deals add up to: the streak, and the table of the week."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date, timedelta

from ishido_link.engine.text import name_key

from .tournaments import Origin, Tournament, load_tournaments

WEEK_DAYS = 7

Days = Mapping[date, Tournament]


@dataclass(slots=True)
class WeekRow:
    name: str
    is_own: bool
    total: int = 0
    days: int = 0
    wins: int = 0


def load_days() -> tuple[Days, list[str]]:
    """The daily deals that have a file, and a line for each file that cannot be read."""
    tournaments, faults = load_tournaments()
    return {day: each for each in tournaments if (day := each.day)}, faults


def streak(days: Days, today: date) -> int:
    """How many days in a row have been played. Today's deal adds to it, and may still be to come."""
    played = {day for day, tournament in days.items() if tournament.finished_here}
    last = today if today in played else today - timedelta(1)
    length = 0
    while last - timedelta(length) in played:
        length += 1
    return length


def week_table(days: Days, today: date) -> list[WeekRow]:
    """People's unassisted games of the last seven days, the highest total first.

    Only its name says whose a game is. Of two friends with one name, each day's better game goes to one row.
    """
    rows: dict[tuple[str, bool, int], WeekRow] = {}
    for day in (today - timedelta(back) for back in range(WEEK_DAYS)):
        standings = days[day].standings if day in days else []
        counted = [each for each in standings if each.finish.origin is not Origin.BOT]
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
