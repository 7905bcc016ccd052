"""The daily deal: the first deal of the seed that names the day."""

from datetime import date

from ..rules import Level, Rules, Scoring

DAILY_RULES = Rules(Level.ADVANCED, Scoring.ISHIDO)


def daily_seed(day: date) -> str:
    return f"daily {day.isoformat()}"


def day_of(seed: str, number: int, rules: Rules) -> date | None:
    """The day whose daily deal this is, if it is one."""
    try:
        day = date.fromisoformat(seed.removeprefix("daily "))
    except ValueError:
        return None
    return day if (seed, number, rules) == (daily_seed(day), 1, DAILY_RULES) else None
