"""The feature `friends`: a secret that two players keep from one match, and all that follows from it."""

import hmac
from collections.abc import Iterable

from .limits import FRIEND_PROOF_BYTES


def _derived(secret: bytes, label: bytes) -> bytes:
    return hmac.digest(secret, b"ishido-link friend " + label, "sha256")


def first_secret(match_secret: bytes) -> bytes:
    return _derived(match_secret, b"secret")


def table_code(secret: bytes) -> str:
    return _derived(secret, b"code").hex()


def relay_digits(secret: bytes) -> str:
    """The table's number at a relay, less its check digit."""
    return f"{int.from_bytes(_derived(secret, b'number')) % 10**9:09}"


def proof(secret: bytes, role: int, match_id: bytes) -> bytes:
    """Good for one role on one connection, so that it can be neither reflected nor replayed."""
    return _derived(secret, b"proof" + bytes([role]) + match_id)[:FRIEND_PROOF_BYTES]


def proved_secret(
    secrets: Iterable[bytes], proofs: Iterable[bytes] | None, role: int, match_id: bytes
) -> bytes | None:
    """The first secret that the peer in this role has shown that it holds."""
    shown = set(proofs or ())
    return next((secret for secret in secrets if proof(secret, role, match_id) in shown), None)
