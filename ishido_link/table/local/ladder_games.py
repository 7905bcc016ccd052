"""The ladder's bots play the daily deal too, so that a lone player has rivals."""

from collections.abc import Callable
from random import Random

import trio

from ishido_link.bots import LADDER, make_bot
from ishido_link.engine import Square
from ishido_link.engine.challenges import Challenge, token_of
from ishido_link.store.tournaments import Entry, Finish, Origin, Tournament, editing


def bots_to_play(tournament: Tournament) -> list[str]:
    played = {name for name, finish in tournament.others if finish.origin is Origin.BOT}
    return [bot for bot in LADDER if bot not in played] if tournament.day else []


async def play_ladder(tournament: Tournament, then: Callable[[Tournament], None]) -> None:
    """Let each bot play that has yet to, and hand on the tournament after each. Cancelling is safe."""
    for bot in bots_to_play(tournament):
        played = await _game_of(bot, tournament)
        with editing(tournament) as current:
            if bot in bots_to_play(current):
                finish = Finish.of(played.game, False, token_of(played), Origin.BOT)
                current.others.append(Entry(bot, finish))
        then(current)


async def _game_of(name: str, tournament: Tournament) -> Challenge:
    """Its luck depends on the deal alone, so that it plays the same game in every home."""
    luck, deal = Random(f"{tournament.seed} {name}"), tournament.proof.deal()
    bot = await trio.to_thread.run_sync(make_bot, name, luck, abandon_on_cancel=True)  # it loads NumPy
    game = deal.start(tournament.rules)
    while not game.over:
        square = await trio.to_thread.run_sync(bot.choose, game, abandon_on_cancel=True)
        assert isinstance(square, Square)
        game = deal.place(game, square)
    return Challenge(name, tournament.proof, game)
