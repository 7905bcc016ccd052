"""Legal squares and placing over whole games, against the tests' square-by-square board."""

import time
from collections.abc import Callable

from ishido_link.engine import Board, Deal, Game, Level
from tests.engine.plain_board import PlainBoard

from .report import show

GAMES = 200
ROUNDS = 7


def _played(number: int) -> Game:
    deal = Deal.from_seed("engine benchmark", number)
    game = deal.start()
    while not game.over:
        game = deal.place(game, max(game.legal, key=game.points_for))
    return game


def _with_bit_sets(game: Game) -> None:
    board = Board.empty(Level.ADVANCED)
    for square, stone in game.opening.items():
        board = board.put(square, stone)
    for move in game.moves:
        assert move.square in board.legal(move.stone)
        board = board.put(move.square, move.stone)


def _square_by_square(game: Game) -> None:
    board = PlainBoard("advanced")
    for square, stone in game.opening.items():
        board.put(square, stone)
    for move in game.moves:
        assert move.square in board.legal(move.stone)
        board.put(move.square, move.stone)


def _with_whole_game_states(game: Game) -> None:
    state = Game.start(game.opening)
    for move in game.moves:
        state = state.draw(move.stone)
        assert move.square in state.legal
        state = state.place(move.square)


def _seconds(replay: Callable[[Game], None], games: list[Game]) -> float:
    start = time.process_time()
    for game in games:
        replay(game)
    return time.process_time() - start


def main() -> None:
    games = [_played(number) for number in range(1, GAMES + 1)]
    moves = sum(len(game.moves) for game in games)
    ways = (_square_by_square, _with_bit_sets, _with_whole_game_states)
    rounds = [[_seconds(way, games) for way in ways] for _ in range(ROUNDS)]
    plain, ours, whole = (min(times) / moves * 1e6 for times in zip(*rounds, strict=True))
    show("square by square", f"{plain:.1f} us a move")
    show("bit sets", f"{ours:.1f} us a move, {plain / ours:.1f}x", "at least 10x", plain / ours >= 10)
    show("with scoring and an immutable Game too", f"{whole:.1f} us a move, {plain / whole:.1f}x")
