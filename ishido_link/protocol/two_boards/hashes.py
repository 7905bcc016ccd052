"""The seal that hides a choice, and the hash by which two peers know that they hold the same boards."""

import struct

from ishido_link.engine import Game, Reason, TwoBoardGame
from ishido_link.engine.board import EMPTY
from ishido_link.engine.chain import digest
from ishido_link.protocol.wire import messages as m

_GAME_REASONS = (Reason.UNFINISHED, Reason.FINISHED, Reason.FORFEIT, Reason.RESIGNED)
_BOARD_REASONS = (Reason.UNFINISHED, Reason.EMPTIED, Reason.BLOCKED)
_NOBODY = 2


def seal_of(role: int, game_id: bytes, reveal: m.Reveal) -> bytes:
    return digest(
        "seal", bytes([role]), game_id, reveal.turn.to_bytes(2), bytes([reveal.choice]), reveal.salt
    )


def state_bytes(game: TwoBoardGame) -> bytes:
    """The state as a round opens, with its stone drawn, or at the end."""
    winner = game.result.winner
    header = struct.pack(
        ">HBB", game.turn, _GAME_REASONS.index(game.reason), _NOBODY if winner is None else winner
    )
    return b"".join((header, *map(_board_bytes, game.boards)))


def _board_bytes(game: Game) -> bytes:
    [standing] = game.standings
    touchstone = EMPTY if game.touchstone is None else game.touchstone
    reason = _BOARD_REASONS.index(game.reason)
    counters = struct.pack(">BBQBB", touchstone, reason, game.score(0), standing.four_ways, standing.passes)
    return game.board.cells + counters


def state_hash(game_id: bytes, game: TwoBoardGame) -> bytes:
    return digest("two boards", game_id, state_bytes(game))
