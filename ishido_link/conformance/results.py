"""What became of a case."""

from dataclasses import dataclass, field
from enum import StrEnum

from .case import Case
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
