"""The strongest bot. Its search, and NumPy with it, loads on the first move."""

import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor, wait

from ishido_link.engine import Game, Square

from .bot import Decline
from .simple import GreedyBot

# The rest is slack for a busy machine to wake the waiting thread.
_SHARE_OF_TIME = 0.7


class MasterBot(GreedyBot):
    """Improves on the greedy move for as long as it has ideas and time."""

    searches = True

    def choose(self, game: Game, seconds: float | None = None) -> Square | Decline:
        started = time.monotonic()
        choices = [super().choose(game)]
        if len(game.legal) == 1:
            return choices[0]

        def search() -> None:
            for square in self._ideas(game):
                choices.append(square)  # one by one, as the time may run out between them

        if seconds is None:
            search()
            return choices[-1]
        # Even loading NumPy can outlast a short turn, and only a thread can be left behind in the middle
        # of that. A search is a small, fixed amount of work, so the thread soon ends by itself.
        thread = ThreadPoolExecutor(1, "master")
        try:
            searching = thread.submit(search)
        except RuntimeError:  # the program is exiting
            return choices[-1]
        thread.shutdown(wait=False)
        if wait([searching], started + seconds * _SHARE_OF_TIME - time.monotonic()).done:
            searching.result()
        return choices[-1]

    def _ideas(self, game: Game) -> Iterator[Square]:
        """Squares to play, each better founded than the last."""
        from .search import lookahead

        return lookahead.choices(game)
