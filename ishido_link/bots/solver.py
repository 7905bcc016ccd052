"""The best solitaire game that can be found in a deal whose order is known."""

import time
from collections.abc import Callable, Iterable, Iterator

from ishido_link.engine import Deal, Game, Rules, Square

SOLVER_NAME = "solver"

# Short searches come first, so that there is always a good game to stop with.
_SHORTEST_SEARCH_S = 0.3
_GROWTH = 12
_WRAPPING_UP_S = 0.3  # for the program's start and exit, and for writing the record


def solve(
    deal: Deal,
    rules: Rules,
    seconds: float,
    stop: Callable[[], bool] = lambda: False,
    clock: Callable[[], float] = time.monotonic,
) -> Iterator[Game]:
    """Finished games, each with a higher score than the last. The first comes at once.

    It ends within `seconds`, loading included, or soon after `stop` says so. It asks `stop` often.
    """
    deadline = clock() + seconds - _WRAPPING_UP_S
    best = _played(deal, rules, [])
    yield best
    if deadline - clock() < _SHORTEST_SEARCH_S:
        return
    from .search.beam import BeamSearch

    budgets = [deadline - clock()]
    while budgets[-1] > _SHORTEST_SEARCH_S * _GROWTH:
        budgets.append(budgets[-1] / _GROWTH)
    search = BeamSearch(deal, rules, stop, clock)
    for budget_s in reversed(budgets):
        game = _played(deal, rules, search.best_line(min(deadline, clock() + budget_s)))
        if game.score(0) > best.score(0):
            best = game
            yield best
        if stop():
            return


def _played(deal: Deal, rules: Rules, line: Iterable[Square]) -> Game:
    """The game that follows this line as far as it goes, and then takes the most points each move."""
    game = deal.start(rules)
    for square in line:
        game = deal.place(game, square)
    while not game.over:
        game = deal.place(game, max(game.legal, key=game.points_for))
    return game
