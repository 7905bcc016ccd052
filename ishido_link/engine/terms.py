"""What two players agree on before a link match."""

from dataclasses import field

from .frozen import Frozen
from .rules import Rules


class Terms(Frozen):
    rules: Rules = field(default_factory=Rules)
    timer: int | None = None  # seconds a turn
    games: int = 1  # planned; more follow if both want a rematch
    seed: str | None = None  # an open deal; without one, the deal is sealed
    boards: int = 1  # one that is shared, or two: one each
    marks: bool = False  # both screens mark the legal squares
