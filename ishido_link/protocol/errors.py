"""What can go wrong on the link. The peer's faults and our own user's are different exceptions."""

from collections.abc import Sequence
from enum import StrEnum

from ishido_link.engine import IshidoError

from .limits import VERSIONS


class Fault(StrEnum):
    """The `code` of an `error` message."""

    MALFORMED = "malformed"
    UNEXPECTED = "unexpected"
    BAD_COMMITMENT = "bad-commitment"
    BAD_LINK = "bad-link"
    OUT_OF_TURN = "out-of-turn"
    ILLEGAL_MOVE = "illegal-move"
    BAD_HASH = "bad-hash"
    CONFLICT = "conflict"
    BAD_SEAL = "bad-seal"
    EARLY_REVEAL = "early-reveal"


class Rebuff(StrEnum):
    """The `reason` of a `refuse` message."""

    VERSION = "version"
    TAKEN = "taken"
    UNKNOWN_MATCH = "unknown-match"
    WRONG_CODE = "wrong-code"
    NEEDS_NEWER = "needs-a-newer-program"


class FrameError(IshidoError):
    """Bytes that anyone on the path could have sent. They cost the connection, never the match."""


class PeerError(IshidoError):
    """The peer broke the protocol."""

    def __init__(self, fault: Fault, text: str) -> None:
        super().__init__(text)
        self.fault = fault


class Behind(PeerError):
    """This seat's journal lacks what the other's holds, as when it is an older copy."""

    def __init__(self, seat: int, text: str, fault: Fault = Fault.CONFLICT) -> None:
        super().__init__(fault, text)
        self.seat = seat


class NotNow(IshidoError):
    """Our own player asked for something that the state of the match does not allow."""


class JoinError(IshidoError):
    """The guest could not get a seat."""


class WrongCode(JoinError):
    pass


class CodeNeeded(JoinError):
    pass


class MatchBroken(IshidoError):
    """One peer found the other breaking the protocol, which ends the match."""


class OlderCopy(IshidoError):
    """The match cannot go on until one side has its newer files back."""


def older_copy(opponent: str, *, ours: bool) -> OlderCopy:
    if ours:
        return OlderCopy(
            f"your files are behind {opponent}'s, as an older copy would be. The match is kept: "
            "put your newer files back, and go on with `ishido-link resume`"
        )
    return OlderCopy(
        f"{opponent}'s files are behind yours, as an older copy would be. The match is kept, "
        "and can go on once their newer files are back"
    )


def version_mismatch(who: str, theirs: Sequence[int]) -> str:
    """For two programs with no protocol version in common."""
    older = "this program" if max(theirs) > max(VERSIONS) else "the other program"
    return (
        f"{who} speaks protocol version {_listed(theirs)} and this program speaks version "
        f"{_listed(VERSIONS)}; upgrade {older}"
    )


def _listed(versions: Sequence[int]) -> str:
    return ", ".join(str(version) for version in versions[:8])
