"""The key exchange: CPace over the code or the match's secret, bound to both greetings.

The libraries are imported on first use, so that a host's invitation does not wait for them.
"""

import hmac
from dataclasses import dataclass, field

from ishido_link.engine.chain import digest

from .errors import FrameError
from .frames import frame
from .limits import GUEST, HOST, MATCH_ID_BYTES

CHANNEL_ID = b"ishido-link 1"
SCALAR_BYTES = 32
_ROLE_DATA = {HOST: b"host", GUEST: b"guest"}


@dataclass(frozen=True, slots=True, repr=False)
class Keys:
    sending: tuple[bytes, bytes]  # the host's key, then the guest's
    match_id: bytes
    match_secret: bytes = field(repr=False)

    @classmethod
    def derive(cls, isk: bytes) -> "Keys":
        def key(label: bytes) -> bytes:
            return hmac.digest(isk, b"ishido-link " + label, "sha256")

        return cls(
            (key(b"host key"), key(b"guest key")), key(b"match id")[:MATCH_ID_BYTES], key(b"match secret")
        )


def session_id(hello: bytes, welcome: bytes) -> bytes:
    return digest("greetings", frame(hello), frame(welcome))


def generator(password: bytes, sid: bytes) -> bytes:
    import cpace

    # cpace's public entry draws its own scalar, which would rule out test vectors and seeded
    # simulations. The pin on its version makes this private function safe to use.
    return cpace._calculate_generator(password, CHANNEL_ID, sid)


class KeyExchange:
    """One side's run. The host is CPace's initiator, so that its share travels with its greeting."""

    def __init__(self, role: int, password: bytes, hello: bytes, welcome: bytes, scalar: bytes) -> None:
        import cpace
        from cryptography.hazmat.primitives.asymmetric.x25519 import X25519PrivateKey, X25519PublicKey

        sid = session_id(hello, welcome)
        base = X25519PublicKey.from_public_bytes(generator(password, sid))
        self.share = X25519PrivateKey.from_private_bytes(scalar).exchange(base)
        self._role = role
        self._run = cpace.CPace(
            role=cpace.CPaceRole.INITIATOR if role == HOST else cpace.CPaceRole.RESPONDER,
            sid=sid,
            ad=_ROLE_DATA[role],
            scalar=scalar,
            public_share=self.share,
        )

    def take_share(self, share: bytes) -> None:
        import cpace

        try:
            self._run.derive(share, _ROLE_DATA[1 - self._role])
        except cpace.CPaceError as error:
            raise FrameError(f"the key exchange failed: {error}") from None

    def tag(self) -> bytes:
        return self._run.tag()

    def is_proved_by(self, tag: bytes) -> bool:
        return self._run.verify(tag)

    @property
    def isk(self) -> bytes:
        return self._run.isk

    def keys(self) -> Keys:
        return Keys.derive(self.isk)
