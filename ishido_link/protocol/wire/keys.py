"""The cryptography: CPace over the code or the match's secret, and the ciphers that its keys give."""

import hmac
from dataclasses import dataclass, field

import cpace
from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.asymmetric.x25519 import X25519PrivateKey, X25519PublicKey
from cryptography.hazmat.primitives.ciphers.aead import ChaCha20Poly1305

from ishido_link.engine.chain import digest
from ishido_link.protocol.errors import FrameError
from ishido_link.protocol.limits import GUEST, HOST, MATCH_ID_BYTES

from .frames import frame

CHANNEL_ID = b"ishido-link 1"
_ROLE_DATA = {HOST: b"host", GUEST: b"guest"}


class Cipher:
    """One direction of one connection. The counter is the nonce, so a replayed frame does not open."""

    def __init__(self, key: bytes) -> None:
        self._aead = ChaCha20Poly1305(key)
        self._counter = 0

    def seal(self, plain: bytes) -> bytes:
        return self._aead.encrypt(self._next_nonce(), plain, None)

    def open(self, sealed: bytes) -> bytes:
        try:
            return self._aead.decrypt(self._next_nonce(), sealed, None)
        except InvalidTag:
            raise FrameError("a frame was altered on the way") from None

    def _next_nonce(self) -> bytes:
        self._counter += 1
        return (self._counter - 1).to_bytes(12)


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

    def ciphers(self, role: int) -> tuple[Cipher, Cipher]:
        """The one that seals what this role sends, and the one that opens what it receives."""
        return Cipher(self.sending[role]), Cipher(self.sending[1 - role])


def session_id(hello: bytes, welcome: bytes) -> bytes:
    return digest("greetings", frame(hello), frame(welcome))


def generator(password: bytes, sid: bytes) -> bytes:
    # cpace's public entry draws its own scalar, which would rule out test vectors and seeded
    # simulations. The pin on its version makes this private function safe to use.
    return cpace._calculate_generator(password, CHANNEL_ID, sid)


class KeyExchange:
    """One side's run. The host is CPace's initiator, so that its share travels with its greeting."""

    def __init__(self, role: int, password: bytes, hello: bytes, welcome: bytes, scalar: bytes) -> None:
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
