"""The hash by which two peers know that they hold the same game."""

import struct

from ishido_link.engine import Game, Reason
from ishido_link.engine.board import EMPTY
from ishido_link.engine.chain import digest

_REASONS = (Reason.UNFINISHED, Reason.EMPTIED, Reason.BLOCKED, Reason.FORFEIT, Reason.RESIGNED)
_NOBODY = 2


def state_bytes(game: Game, turn: int) -> bytes:
    """The state after entry `turn`, with the next stone drawn."""
    result = game.result
    touchstone = EMPTY if game.touchstone is None else game.touchstone
    winner = _NOBODY if result.winner is None else result.winner
    standings = (
        struct.pack(">QBB", score, standing.four_ways, standing.passes)
        for score, standing in zip(result.scores, game.standings, strict=True)
    )
    header = struct.pack(">HBBBB", turn, game.first, touchstone, _REASONS.index(game.reason), winner)
    return b"".join((header, game.board.cells, *standings))


def state_hash(game_id: bytes, game: Game, turn: int) -> bytes:
    return digest("state", game_id, state_bytes(game, turn))
