"""The game itself: immutable values, with no I/O. Time and randomness are passed in."""

from .board import Board
from .clock import AwakeTime, TurnClock
from .deal import Deal, OpenProof, Proof, SealedProof
from .errors import IshidoError, NotationError, RecordError
from .game import Game, Move, Reason, Result, Standing
from .pieces import COLUMNS, NEIGHBOURS, OPENING_SQUARES, ROWS, SQUARES, STONES, Square, Stone
from .record import Record
from .refusals import IllegalMove, Refusal
from .rules import Level, Rules, Scoring
from .terms import Terms
from .two_board_record import AnyRecord, TwoBoardRecord, load_record, record_of
from .two_boards import AnyGame, TwoBoardGame

__all__ = [
    "COLUMNS",
    "NEIGHBOURS",
    "OPENING_SQUARES",
    "ROWS",
    "SQUARES",
    "STONES",
    "AnyGame",
    "AnyRecord",
    "AwakeTime",
    "Board",
    "Deal",
    "Game",
    "IllegalMove",
    "IshidoError",
    "Level",
    "Move",
    "NotationError",
    "OpenProof",
    "Proof",
    "Reason",
    "Record",
    "RecordError",
    "Refusal",
    "Result",
    "Rules",
    "Scoring",
    "SealedProof",
    "Square",
    "Standing",
    "Stone",
    "Terms",
    "TurnClock",
    "TwoBoardGame",
    "TwoBoardRecord",
    "load_record",
    "record_of",
]
