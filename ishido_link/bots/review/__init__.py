"""Parts a game's skill from its luck. NumPy loads when the first move is judged."""

from .findings import Grade, PlayerReview, Review, Unit, Verdict
from .reviewer import Reviewer, review, verdict_on

__all__ = ["Grade", "PlayerReview", "Review", "Reviewer", "Unit", "Verdict", "review", "verdict_on"]
