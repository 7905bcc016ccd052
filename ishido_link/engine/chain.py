"""Hash chains, and the draws that two of them decide. docs/protocol.md gives the bytes."""

from collections.abc import Sequence
from hashlib import sha256

from .pieces import OPENING_SQUARES, STONES, Square, Stone

LINK_BYTES = 32
GAME_ID_BYTES = 16
POUCH_SIZE = 66
# The last placement carries a link like any other, though nothing is left to draw.
CHAIN_LENGTH = POUCH_SIZE + 1

LinkPair = tuple[bytes, bytes]  # the host's, then the guest's


def digest(label: str, *parts: bytes) -> bytes:
    """SHA-256 under a label, so that no hash can stand in for one of another purpose."""
    return sha256(b"".join((b"ishido-link ", label.encode(), b"\0", *parts))).digest()


def step(role: int, game_id: bytes, link: bytes) -> bytes:
    """The link that is revealed just before this one; for the first link, the commitment."""
    return digest("chain", bytes([role]), game_id, link)


def unwind(role: int, game_id: bytes, last: bytes, count: int) -> list[bytes]:
    """The `count` links up to and including `last`, in the order in which they are revealed."""
    links = [last]
    while len(links) < count:
        links.append(step(role, game_id, links[-1]))
    return links[::-1]


def make_chain(role: int, game_id: bytes, secret: bytes) -> list[bytes]:
    return unwind(role, game_id, step(role, game_id, secret), CHAIN_LENGTH)


def open_game_id(seed: str, number: int) -> bytes:
    return digest("open game", number.to_bytes(4), seed.encode())[:GAME_ID_BYTES]


def open_secret(role: int, seed: str, number: int) -> bytes:
    return digest("open secret", bytes([role]), number.to_bytes(4), seed.encode())


def draw_stone(links: LinkPair, left: Sequence[Stone]) -> Stone:
    """The stone that this pair of links picks from the sorted stones left."""
    return left[int.from_bytes(digest("draw", *links)) % len(left)]


def draw_opening(links: LinkPair) -> dict[Square, Stone]:
    number = int.from_bytes(digest("opening", *links))
    symbols, colours = list(range(6)), list(range(6))
    opening = {}
    for square in OPENING_SQUARES:
        number, symbol = divmod(number, len(symbols))
        number, colour = divmod(number, len(colours))
        opening[square] = STONES[6 * symbols.pop(symbol) + colours.pop(colour)]
    return opening


def draw_starter(links: LinkPair) -> int:
    return digest("starter", *links)[-1] & 1
