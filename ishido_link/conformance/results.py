"""What became of a case."""

from dataclasses import dataclass
from enum import StrEnum

from .case import Case
from .transcript import Line


class Status(StrEnum):
    PASSED = "passed"
    FAILED = "failed"
    SKIPPED = "skipped"


@dataclass(frozen=True, slots=True)
class Result:
    case: Case
    status: Status
    seconds: float = 0.0
    reason: str = ""  # why it was skipped
    expected: str = ""  # this and the rest are for a failure
    actual: str = ""
    exchange: tuple[Line, ...] = ()
    command: str = ""
    exit_status: int | None = None  # if the peer had ended by itself
    stderr: str = ""
