"""Explaining that two programs have no protocol version in common."""

from collections.abc import Sequence

from .limits import VERSIONS


def version_mismatch(who: str, theirs: Sequence[int]) -> str:
    older = "this program" if max(theirs) > max(VERSIONS) else "the other program"
    return (
        f"{who} speaks protocol version {_listed(theirs)} and this program speaks version "
        f"{_listed(VERSIONS)}; upgrade {older}"
    )


def _listed(versions: Sequence[int]) -> str:
    return ", ".join(str(version) for version in versions[:8])
