"""A whole one-player game that travels as a line of text. docs/token.md is the specification."""

from .challenge import Challenge, ChallengeError
from .pasted import Found, find_challenges, mentions_token, read_token
from .token import make_token, token_of

__all__ = [
    "Challenge",
    "ChallengeError",
    "Found",
    "find_challenges",
    "make_token",
    "mentions_token",
    "read_token",
    "token_of",
]
