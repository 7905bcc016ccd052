"""What is under way for the present position: a bot's move, a hint or a countdown."""

from collections.abc import Awaitable, Callable
from typing import TypeVar

import trio

from ishido_link.bots import Bot, Decline
from ishido_link.engine import AwakeTime, Game, Square, TurnClock
from ishido_link.engine.clock import TICK_S

from .commands import Command, Place, Resign
from .events import ClockSet
from .table import Emit

T = TypeVar("T")

# The pause and the search each keep to this share of a timed turn, so together they never overrun it.
_SHARE_OF_TURN = 0.4
_NO_TIME_S = 0.001


class Pending:
    def __init__(self, nursery: trio.Nursery) -> None:
        self._nursery = nursery
        self._scopes: list[trio.CancelScope] = []

    def start(self, work: Callable[[], Awaitable[T]], then: Callable[[T], None]) -> None:
        """Run `work` in the background and hand its result to `then`, unless `cancel` comes first."""
        scope = trio.CancelScope()
        self._scopes.append(scope)

        async def run() -> None:
            with scope:
                await trio.lowlevel.checkpoint_if_cancelled()
                result = await work()
                if not scope.cancel_called:
                    then(result)

        self._nursery.start_soon(run)

    def cancel(self) -> None:
        while self._scopes:
            self._scopes.pop().cancel()

    def start_bot(
        self, bot: Bot, board: Game, seconds: float | None, pace_s: float, then: Callable[[Command], None]
    ) -> None:
        """Its command comes no sooner than its pace, and not at all if it sits the turn out."""
        budget = None if seconds is None else seconds * _SHARE_OF_TURN

        async def choose() -> Square | Decline:
            due = trio.current_time() + (pace_s if budget is None else min(pace_s, budget))
            if bot.searches:
                choice = await trio.to_thread.run_sync(bot.choose, board, budget, abandon_on_cancel=True)
            else:
                choice = bot.choose(board, budget)
            await trio.sleep_until(due)
            return choice

        def act(choice: Square | Decline) -> None:
            if choice is not Decline.WAIT:
                then(Resign(board.turn) if choice is Decline.RESIGN else Place(choice, board.turn))

        self.start(choose, act)


async def count_down(limit_s: float, emit: Emit) -> None:
    """Return when the turn's time is up. Time in which the computer slept does not count."""
    time = AwakeTime(trio.current_time())
    clock = TurnClock(limit_s).started(time.now)
    while (left := clock.left(time.now)) > _NO_TIME_S:
        await trio.sleep(min(TICK_S, left))
        before, time = time, time.advanced(trio.current_time())
        if time.slept_s > before.slept_s:
            emit(ClockSet(clock.left(time.now), running=True))
