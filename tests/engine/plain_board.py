"""The placing rules, square by square as docs/rules.md words them, to compare the engine with."""

from itertools import product

SPLITS = {1: [(1, 0), (0, 1)], 2: [(1, 1)], 3: [(2, 1), (1, 2)], 4: [(2, 2)]}


class PlainBoard:
    def __init__(self, level):
        self.level = level
        self.stones = {}

    def put(self, square, stone):
        self.stones[square % 12, square // 12] = divmod(stone, 6)

    def legal(self, stone):
        symbol, colour = divmod(stone, 6)
        return [
            row * 12 + column
            for row in range(8)
            for column in range(12)
            if self.fits(column, row, symbol, colour)
        ]

    def fits(self, column, row, symbol, colour):
        if (column, row) in self.stones:
            return False
        sides = [(column, row - 1), (column, row + 1), (column - 1, row), (column + 1, row)]
        neighbours = [self.stones[side] for side in sides if side in self.stones]
        if not neighbours:
            return self.level != "advanced"
        counts_as = []
        for other_symbol, other_colour in neighbours:
            options = ["symbol"] * (other_symbol == symbol) + ["colour"] * (other_colour == colour)
            if not options:
                return False
            counts_as.append(options)
        return self.level == "beginner" or any(
            (choice.count("symbol"), choice.count("colour")) in SPLITS[len(neighbours)]
            for choice in product(*counts_as)
        )
