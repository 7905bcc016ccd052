"""The ways in which a case ends without passing."""

from collections.abc import Container, Iterable
from enum import Enum

from ishido_link.protocol.errors import Fault

# The heading of the detail that names the very fault.
DIAGNOSIS = "what the peer did"


class Cause(Enum):
    """A fault that fails many cases, whatever they are for. Each has a requirement of its own."""

    KEYS = "K1", "the peer computes other shares, tags or keys, or seals its frames otherwise (K1, K4, F3)"
    FORM = "M2", "the peer writes or reads messages otherwise (section 3)"
    CHAINS = "S3", "the peer computes the hash chains otherwise (section 7)"
    GAME = "L3", "the peer holds another game: its deal, its rules, its scores or its state hash (S5, L2, L3)"
    SEALS = "W5", "the peer computes its seals otherwise (W5)"
    ERRORS = "B1", "the peer closes without an error, or without waiting for it to leave (B1)"

    def __init__(self, requirement: str, text: str) -> None:
        self.requirement = requirement
        self.text = text


# What it means when one side finds this fault in the other's honest play.
CAUSES: dict[str, Cause] = {
    Fault.MALFORMED: Cause.FORM,
    Fault.BAD_COMMITMENT: Cause.CHAINS,
    Fault.BAD_LINK: Cause.CHAINS,
    Fault.BAD_SEAL: Cause.SEALS,
    Fault.OUT_OF_TURN: Cause.GAME,
    Fault.ILLEGAL_MOVE: Cause.GAME,
    Fault.BAD_HASH: Cause.GAME,
}


class Failure(Exception):
    """The peer did something that the protocol forbids, or left undone something that it requires."""

    def __init__(
        self, expected: str, actual: str, cause: Cause | None = None, *, fault: str | None = None
    ) -> None:
        super().__init__(f"expected {expected}, but got {actual}")
        self.expected = expected
        self.actual = actual
        self.fault = fault  # the one that either side found in the other's honest play
        self.cause = cause or CAUSES.get(fault or "")
        self.details: dict[str, str] = {}  # by their headings


class Hangup(Failure):
    """The connection closed while a message was due."""


class Tolerated(Failure):
    """The peer did not refuse what the case did wrong on purpose. That is this case's own finding."""


class Skip(Exception):
    """The case could not put its question to the peer. The text says why."""


ENDED_EARLY = "the last planned game ended before this case had what it needs"


class NotApplicable(Exception):
    """The peer lacks a feature that the case is for."""

    def __init__(self, feature: str) -> None:
        super().__init__(f"the peer does not have the feature {feature}")


def require_features(needed: Iterable[str], listed: Container[str]) -> None:
    for feature in needed:
        if feature not in listed:
            raise NotApplicable(feature)


def require(holds: object, expected: str, actual: str) -> None:
    if not holds:
        raise Failure(expected, actual)
