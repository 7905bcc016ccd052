"""The lesson: six small puzzles, played by the real rules. Any way of reaching the goal is accepted."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from ishido_link.engine import OPENING_SQUARES, Board, Game, Square, Standing, Stone

from .local_game import NotAllowed

WAY_NAMES = ("joker", "one-way", "two-way", "three-way", "four-way")

_OPENING = dict(zip(OPENING_SQUARES, map(Stone.parse, ("1a", "2b", "3c", "4d", "5e", "6f")), strict=True))


@dataclass(frozen=True, slots=True)
class Exercise:
    title: str
    task: str
    moral: str  # told once it is solved
    stones: str  # to be placed, in this order
    ways: int  # what the last of them must make
    gaps: str = ""  # where it may make that; anywhere, if none is named
    laid: str = ""  # stones and squares that are played beforehand


EXERCISES = (
    Exercise(
        "A one-way",
        "Every stone has a symbol and a colour. Put yours beside a stone with the same symbol or the same "
        "colour: above, below, left or right of it.",
        "Stones score only inside the dark border.",
        stones="5b",
        ways=1,
    ),
    Exercise(
        "A two-way",
        "With two neighbours, one must share the symbol and the other the colour. Find a square that "
        "touches both stones in the centre.",
        "Two neighbours score twice as much as one.",
        stones="5f",
        ways=2,
    ),
    Exercise(
        "A three-way",
        "With three neighbours, two must match in one way and the third in the other. Find the square "
        "with three.",
        "Two shared the colour and one the symbol.",
        stones="6e",
        ways=3,
        laid="1e E4 2e E5",
    ),
    Exercise(
        "A four-way",
        "The best move of all: two neighbours share the symbol and two the colour. Fill the gap.",
        "Each four-way earns a bonus and doubles all your later points.",
        stones="6e",
        ways=4,
        laid="1e E4 2e E5 6a G6 6b F6",
    ),
    Exercise(
        "Build in the centre",
        "Keep G4 or F5 empty, and build round it. The centre stones are two of its sides. Reach each of "
        "the others with two stones.",
        "The centre can give one on each side of the diagonal.",
        stones="5a 5b 1f 2f 5f",
        ways=4,
        gaps="G4 F5",
    ),
    Exercise(
        "Build by a corner",
        "Keep B2 empty. Grow one arm from A1 along the top and one down the side, and bend each inwards "
        "with its third stone.",
        "The border scores nothing, but it makes good scaffolding.",
        stones="1b 3b 4b 2a 2c 2d 2b",
        ways=4,
        gaps="B2",
    ),
)


class Attempt:
    """One exercise in progress."""

    def __init__(self, exercise: Exercise) -> None:
        self.exercise = exercise
        self.stones = [Stone.parse(name) for name in exercise.stones.split()]  # those still to place
        self.gaps = [Square.parse(name) for name in exercise.gaps.split()]
        game, laid = Game.start(_OPENING), exercise.laid.split()
        for stone, square in zip(laid[::2], laid[1::2], strict=True):
            game = game.draw(Stone.parse(stone)).place(Square.parse(square))
        self.game = replace(game, standings=(Standing(),), moves=()).draw(self.stones[0])

    @property
    def solved(self) -> bool:
        return not self.stones

    def good_squares(self) -> list[Square]:
        """Where the stone can go with the goal still in reach."""
        return [square for square in self.game.legal if self._leads_on(self.game.board, square, self.stones)]

    def place(self, square: Square) -> int:
        """Returns the points. A move that is illegal or misses the goal raises, and changes nothing."""
        after, points = self.game.place(square), self.game.points_for(square)
        if square not in self.good_squares():
            goal, made = WAY_NAMES[self.exercise.ways], WAY_NAMES[self.game.board.ways(square)]
            if len(self.stones) == 1:
                raise NotAllowed(f"that is a legal {made}, but there is a {goal} to be had")
            raise NotAllowed(f"that is legal, but the stones to come could then not finish the {goal}")
        del self.stones[0]
        self.game = after.draw(self.stones[0]) if self.stones else after
        return points

    def _leads_on(self, board: Board, square: Square, stones: Sequence[Stone]) -> bool:
        if len(stones) == 1:
            return board.ways(square) == self.exercise.ways and square in (self.gaps or [square])
        # Every stone is needed to close the gap, so only the squares round it are worth a look.
        if not any(
            abs(square.column - gap.column) < 2 and abs(square.row - gap.row) < 2 for gap in self.gaps
        ):
            return False
        board = board.put(square, stones[0])
        return any(self._leads_on(board, onward, stones[1:]) for onward in board.legal(stones[1]))
