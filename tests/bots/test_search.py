"""The search restates the rules for arrays. These tests hold it to the engine."""

from dataclasses import replace
from random import Random

import numpy as np
import pytest

from ishido_link.bots import make_bot
from ishido_link.bots.search.features import Features
from ishido_link.bots.search.frontier import CELL_OF
from ishido_link.bots.search.judge import Judge, rewards
from ishido_link.bots.search.lookahead import EVERY_REPLY, next_draws, through_next_draw
from ishido_link.bots.search.positions import Positions
from ishido_link.bots.search.sites import Sites
from ishido_link.bots.search.stone_sets import matching, members
from ishido_link.engine import STONES, Deal, Level, Record, Rules, Square, Stone

from .games import ALL_RULES, crowded_game, played_by, rules_name


def moves_of(*games):
    return Positions.of(games).moves(np.array([game.touchstone for game in games]), np.arange(len(games)))


@pytest.mark.parametrize("rules", ALL_RULES, ids=rules_name)
def test_moves_and_their_results_are_the_engines(rules):
    games = [game for seed in "ab" for game in crowded_game(seed, rules, players=2)]
    moves = moves_of(*games)
    legal = [(index, square) for index, game in enumerate(games) for square in game.legal]
    assert list(zip(moves.draws, moves.squares, strict=True)) == legal

    sample = np.flatnonzero((moves.inner_ways > 2) | (np.arange(len(moves)) % 23 == 0))
    expected = Positions.of([games[legal[row][0]].place(legal[row][1]) for row in sample])
    assert expected.four_ways.any()
    for field in ("boards", "once", "twice", "scores", "four_ways"):
        assert np.array_equal(getattr(moves.after[sample], field), getattr(expected, field)), field


@pytest.mark.parametrize("level", Level)
def test_the_chance_of_being_blocked_is_exact(level):
    # Jokers prevent a block until the stones are spread all over the board, as random play spreads them.
    spread = played_by(make_bot("random", Random(0)), Deal.from_seed("spread"), Rules(level))
    games = [*crowded_game("blocked", Rules(level)), *Record.of(spread, ["random"]).replay()[:-1]]
    expected = [np.mean([not game.board.legal(stone) for stone in game.left]) for game in games]
    assert any(expected)
    assert Features.of(Positions.of(games)).blocking == pytest.approx(expected)


def test_matching_stones_share_a_symbol_or_a_colour():
    for pair in zip(STONES, (*STONES[8:], *STONES[:8]), strict=True):
        _, found = members(matching(np.array([1 << pair[0] | 1 << pair[1]], np.uint64)))
        assert list(found) == [
            s for s in STONES if any(s.symbol == t.symbol or s.colour == t.colour for t in pair)
        ]


@pytest.mark.parametrize(
    ("arms", "centres", "wanted"),
    [
        ("1a 1b 2c 3c", "1c", ""),
        ("1a 1b 2c", "1c", "1c 2c 3c 4c 5c 6c"),
        ("1a 2b 3c", "", ""),
        ("1a 1b 1c", "1a 1b 1c", " ".join(f"{symbol}{colour}" for symbol in "123456" for colour in "abc")),
    ],
)
def test_a_site_knows_its_centres_and_what_it_wants(arms, centres, wanted):
    game = crowded_game("site")[0]
    board = game.board
    for square, stone in zip(("C2", "B3", "D3", "C4"), arms.split(), strict=False):
        board = board.put(Square.parse(square), Stone.parse(stone))
    positions = Positions.of([replace(game, board=board, left=STONES * 2)])
    sites, spot = Sites.of(positions), positions.frontier.cells == CELL_OF[Square.parse("C3")]

    def names(sets):
        return " ".join(str(STONES[stone]) for stone in members(sets[spot])[1])

    assert (names(sites.centres), names(sites.wanted)) == (centres, wanted)


@pytest.mark.parametrize("players", [1, 2])
def test_a_value_depends_neither_on_the_batch_nor_on_a_mirror(players):
    judge = Judge.of(Level.ADVANCED, players)
    positions = moves_of(*crowded_game("mirror", players=players)).after
    values = judge.positions(positions)
    assert len(values) > 200
    assert values.std() > 0.05
    singly = [judge.positions(positions[[row]])[0] for row in range(0, len(values), 17)]
    assert singly == pytest.approx(values[::17], abs=1e-4)
    mirrored = replace(positions, boards=positions.boards[:, ::-1].copy())
    assert judge.positions(mirrored) == pytest.approx(values, abs=1e-4)


@pytest.mark.parametrize("players", [1, 2])
def test_the_second_look_averages_over_the_engines_draws(players):
    judge = Judge.of(Level.ADVANCED, players)
    game = crowded_game("a", players=players)[-2]
    expected, blocked = [], 0
    for square in game.legal:
        values = []
        for drawn in map(game.place(square).draw, game.place(square).left):
            if drawn.over:
                blocked += 1
                values.append({None: 0, game.player: 1}.get(drawn.result.winner, -1))
            else:
                values.append(judge.moves(moves_of(drawn)).max() * (1 if players == 1 else -1))
        expected.append(np.mean(values))
    moves = moves_of(game)
    assert blocked
    assert through_next_draw(moves, judge, EVERY_REPLY) == pytest.approx(rewards(moves) + expected, abs=1e-4)


@pytest.mark.parametrize("level", Level)
def test_the_reply_that_looks_best_is_nearly_the_best_for_every_stone(level):
    game, bot = (deal := Deal.from_seed("hunches")).start(Rules(level)), make_bot("expert", Random(0))
    for _ in range(30):
        game = deal.place(game, bot.choose(game))
    position, judge = Positions.of([game]), Judge.of(level, 1)
    narrow, full = (next_draws(position, judge, breadth) for breadth in (1, EVERY_REPLY))
    assert -1e-4 < full.chances @ (full.values - narrow.values) < 0.15
    assert (narrow.values > 0).sum() == (full.values > 0).sum() > 10


@pytest.mark.parametrize(("level", "made"), [("advanced", 9.5), ("intermediate", 20.5), ("beginner", 24)])
def test_the_opening_is_worth_what_master_makes_in_the_benchmark(level, made):
    opening = Positions.of([Deal.from_seed("opening").start(Rules(level))])
    assert next_draws(opening, Judge.of(Level(level), 1), 2).averages == pytest.approx([made], abs=1)
