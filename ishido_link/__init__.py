"""Ishido for two terminals. The names exported here are the whole public Python API."""

from ishido_link.engine import (
    Deal,
    Game,
    IllegalMove,
    IshidoError,
    Level,
    NotationError,
    Reason,
    Record,
    RecordError,
    Refusal,
    Result,
    Rules,
    Scoring,
    Square,
    Stone,
    TwoBoardGame,
    TwoBoardRecord,
    load_record,
)
from ishido_link.engine.challenges import make_token, read_token

__version__ = "1.2.0"

__all__ = [
    "Deal",
    "Game",
    "IllegalMove",
    "IshidoError",
    "Level",
    "NotationError",
    "Reason",
    "Record",
    "RecordError",
    "Refusal",
    "Result",
    "Rules",
    "Scoring",
    "Square",
    "Stone",
    "TwoBoardGame",
    "TwoBoardRecord",
    "load_record",
    "make_token",
    "read_token",
]
