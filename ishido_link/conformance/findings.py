"""Grouping failures by their likely cause, so that one fault reads as one."""

import re
from collections.abc import Hashable, Sequence
from typing import NamedTuple

from .results import Result, Status
from .verdicts import DIAGNOSIS

_PARTICULARS = re.compile(r"<[^>]*>|\d+")


class Finding(NamedTuple):
    text: str
    failures: list[Result]  # the one that shows the fault best, and then those that follow from it


def findings_in(results: Sequence[Result]) -> list[Finding]:
    """The fault that explains the most failures comes first, and then the order is that of the results."""
    groups: dict[Hashable, list[Result]] = {}
    for result in results:
        if result.status is Status.FAILED:
            groups.setdefault(_symptom(result), []).append(result)
    return [_finding(group) for group in sorted(groups.values(), key=len, reverse=True)]


def _symptom(result: Result) -> Hashable:
    if result.cause:
        return result.cause
    # Two checks that a peer lacks look alike, but are two faults.
    question = result.case.requirements[0] if result.provoked else None
    return question, _PARTICULARS.sub("", result.expected), _PARTICULARS.sub("", result.actual)


def _finding(failures: list[Result]) -> Finding:
    def obscurity(result: Result) -> tuple[bool, bool, int]:
        on_topic = result.cause is not None and result.case.requirements[0] == result.cause.requirement
        return DIAGNOSIS not in result.details, not on_topic, len(result.exchange)

    first = min(failures, key=obscurity)
    text = first.cause.text if first.cause else f"expected {first.expected}, but got {first.actual}"
    if DIAGNOSIS in first.details:
        text += f". {first.details[DIAGNOSIS]}"
    return Finding(text, [first, *(result for result in failures if result is not first)])
