"""Where a player can choose to go from a page. The page only says so, and `flows.py` goes there."""

from typing import NamedTuple

from ishido_link.engine import AnyRecord


class ReviewGame(NamedTuple):
    record: AnyRecord
    side: int | None = None  # the player to follow; None for the one who has our name


class ShareGame(NamedTuple):
    record: AnyRecord


Choice = ReviewGame | ShareGame
