"""A seat filled by a bot."""

import trio

from ishido_link.bots import Bot, Decline
from ishido_link.engine import Game

from .commands import Command, Place, Resign

# The pause and the search each keep to this share of a timed turn, so together they never overrun it.
_SHARE_OF_TURN = 0.4


async def bot_move(bot: Bot, game: Game, seconds: float | None, pace_s: float) -> Command | None:
    """The bot's command for this turn, no sooner than its pace; None if it sits the turn out."""
    budget = None if seconds is None else seconds * _SHARE_OF_TURN
    due = trio.current_time() + (pace_s if budget is None else min(pace_s, budget))
    if bot.searches:
        choice = await trio.to_thread.run_sync(bot.choose, game, budget, abandon_on_cancel=True)
    else:
        choice = bot.choose(game, budget)
    await trio.sleep_until(due)
    if choice is Decline.WAIT:
        return None
    return Resign(game.turn) if choice is Decline.RESIGN else Place(choice, game.turn)
