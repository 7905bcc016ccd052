"""What became of a case, and of a run."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum

from .case import Case
from .catalogue import select
from .opponent.transcript import Line
from .verdicts import Cause


class Status(StrEnum):
    PASSED = "passed"
    FAILED = "failed"
    SKIPPED = "skipped"
    NOT_APPLICABLE = "not-applicable"


@dataclass(frozen=True, slots=True)
class Result:
    case: Case
    status: Status
    seconds: float = 0.0
    reason: str = ""  # why it was skipped, or does not apply
    expected: str = ""  # this and the rest are for a failure
    actual: str = ""
    cause: Cause | None = None
    provoked: bool = False  # whether the peer only failed to refuse what the case did wrong on purpose
    details: dict[str, str] = field(default_factory=dict)  # by their headings
    exchange: tuple[Line, ...] = ()
    repeat: str = ""  # the command that runs this case again
    command: str = ""
    exit_status: int | None = None  # if the peer had ended by itself
    stderr: str = ""


def tally(results: Sequence[Result]) -> dict[str, int]:
    counts = Counter(result.status for result in results)
    return {status.name.lower(): counts[status] for status in Status}


def feature_verdicts(results: Sequence[Result]) -> dict[str, str]:
    """For each feature that had a case in the run. To conform is to pass every case of it, not only those."""
    statuses: dict[str, dict[Case, Status]] = {}
    for result in results:
        if result.case.features:
            statuses.setdefault(result.case.part, {})[result.case] = result.status
    verdicts = {}
    for feature, of_case in statuses.items():
        found = set(of_case.values())
        if Status.FAILED in found:
            verdicts[feature] = "fails"
        elif found == {Status.NOT_APPLICABLE}:
            verdicts[feature] = "absent"
        else:
            whole = Status.SKIPPED not in found and len(of_case) == len(
                select(results[0].case.role, [feature])
            )
            verdicts[feature] = "conforms" if whole else "incomplete"
    return verdicts
