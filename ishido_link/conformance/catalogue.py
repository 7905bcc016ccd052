"""Choosing cases, and the vectors."""

from collections.abc import Sequence
from fnmatch import fnmatchcase
from importlib import resources

from ishido_link.engine import NotationError
from ishido_link.engine.text import quote

from .case import Case
from .cases import CASES


def select(role: str | None, patterns: Sequence[str] = ()) -> list[Case]:
    """The cases for a role, or both, that match any of the patterns; without a pattern, all of them."""
    cases = [case for case in CASES if role in (None, case.role)]
    for pattern in patterns:
        if not any(_matches(case, pattern) for case in cases):
            raise NotationError(f"no {role + ' ' if role else ''}case matches {quote(pattern)}; see --list")
    return [case for case in cases if not patterns or any(_matches(case, pattern) for pattern in patterns)]


def _matches(case: Case, pattern: str) -> bool:
    names = (case.id, case.name, case.part, *case.requirements)
    return any(fnmatchcase(name.lower(), pattern.lower()) for name in names)


def vectors_text() -> str:
    return resources.files(__package__).joinpath("vectors.json").read_text(encoding="utf-8")
