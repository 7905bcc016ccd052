from collections import Counter
from dataclasses import fields, replace

import pytest

import ishido_link
from ishido_link.engine import (
    STONES,
    Deal,
    Game,
    IllegalMove,
    Reason,
    Refusal,
    Rules,
    Scoring,
    Square,
    Standing,
    Stone,
)
from ishido_link.engine.rules import four_way_bonus, move_points, shuffle_cost

OPENING = {
    Square.parse(square): Stone.parse(stone)
    for square, stone in {"A1": "3c", "L1": "4d", "A8": "5e", "L8": "6f", "F4": "1a", "G5": "2b"}.items()
}
# The last stone, on G4, is a four-way:
#        F   G   H
#    3   1c  1d  3d
#    4   1a  ..  3b
#    5       2b  2b
FOUR_WAY = "1c F3, 1d G3, 3d H3, 2b H5, 3b H4, 1b G4"


def played(moves, game):
    for move in moves.split(","):
        stone, square = move.split()
        game = game.draw(Stone.parse(stone)).place(Square.parse(square))
    return game


def refusal_of(action):
    with pytest.raises(IllegalMove) as caught:
        action()
    return caught.value.refusal


@pytest.mark.parametrize(("scoring", "points", "score"), [("ishido", 14, 39), ("shih-dao", 160, 160)])
def test_a_four_way(scoring, points, score):
    game = played(FOUR_WAY, Game.start(OPENING, Rules(scoring=scoring)))
    assert (game.standings[0], game.score(0), game.stones_left) == (Standing(points, 1), score, 60)


def test_each_player_has_their_own_multiplier():
    game = played(FOUR_WAY + ", 1e F2, 1f E4", Game.start(OPENING, players=2))
    assert game.standings == (Standing(1 + 1 + 2 + 1, 0), Standing(1 + 1 + 8 + 2, 1))


def test_points():
    inside, border = Square.parse("B2"), Square.parse("B1")
    assert [move_points(Scoring.ISHIDO, inside, ways, 3) for ways in range(5)] == [0, 8, 16, 32, 64]
    assert [move_points(Scoring.ISHIDO, border, ways, 3) for ways in range(4)] == [0] * 4
    assert [move_points(Scoring.SHIH_DAO, border, ways, 2) for ways in range(5)] == [0, 30, 60, 90, 3100]
    assert [four_way_bonus(Scoring.ISHIDO, count) for count in (0, 1, 2, 12, 13)] == [0, 25, 75, 93175, 93175]
    assert [shuffle_cost(count) for count in range(4)] == [0, 25, 75, 175]


@pytest.mark.parametrize(("left", "bonus"), [(3, 0), (2, 100), (1, 500), (0, 1000)])
def test_the_stones_left_bonus_is_for_a_finished_ishido_solitaire(left, bonus):
    def near_the_end(**start):
        return replace(Game.start(OPENING, **start), left=STONES[:left], reason=Reason.BLOCKED)

    assert near_the_end().score(0) == bonus
    assert replace(near_the_end(), reason=Reason.UNFINISHED).score(0) == 0
    assert near_the_end(players=2).result.scores == (0, 0)
    assert near_the_end(rules=Rules(scoring="shih-dao")).score(0) == 0


def test_equal_scores_draw_and_a_forfeit_ignores_the_score():
    game = Game.start(OPENING, players=2, timed=True)
    assert replace(game, reason=Reason.BLOCKED).result.winner is None
    game = played("1c F3, 3a B1", game).draw(Stone.parse("1d"))
    for _ in range(7):
        game = game.pass_turn()
    assert (game.reason, game.result.scores, game.result.winner) == (Reason.FORFEIT, (1, 0), 1)


def test_every_misuse_has_a_typed_reason():
    solo, pair = Game.start(OPENING), Game.start(OPENING, players=2).draw(Stone.parse("1c"))
    assert refusal_of(lambda: solo.place(Square.parse("F3"))) is Refusal.NO_STONE
    assert refusal_of(lambda: pair.draw(STONES[0])) is Refusal.STONE_WAITING
    assert refusal_of(lambda: played("1a F3, 1a F2", solo)) is Refusal.NOT_IN_POUCH
    assert refusal_of(pair.pass_turn) is Refusal.NO_PASSING
    assert refusal_of(lambda: solo.resign(0)) is Refusal.NO_OPPONENT
    assert refusal_of(pair.end) is Refusal.SOLITAIRE_ONLY
    assert refusal_of(lambda: pair.resign(1).place(Square.parse("F3"))) is Refusal.GAME_OVER
    assert refusal_of(lambda: Game.start(OPENING | {Square.parse("A1"): STONES[0]})) is Refusal.BAD_OPENING


def test_a_deal_holds_every_stone_twice_and_a_seed_names_a_series():
    first, second = Deal.from_seed("tea"), Deal.from_seed("tea", 2)
    assert Counter(first.opening_stones + first.order) == Counter(STONES * 2)
    assert first == Deal.from_seed("tea")
    assert (first.order != second.order, first.starter + second.starter) == (True, 1)


def test_deals_favour_no_stone_and_no_player():
    deals = [Deal.from_seed("fair", number) for number in range(1, 721)]
    for stones in ([deal.order[0] for deal in deals], [deal.opening_stones[4] for deal in deals]):
        chi_squared = sum((stones.count(stone) - 20) ** 2 / 20 for stone in STONES)
        assert chi_squared < 67  # the 99.9th percentile for 35 degrees of freedom
    assert 75 < sum(Deal.from_seed(str(seed)).starter for seed in range(200)) < 125


def test_a_shuffle_keeps_what_was_placed():
    deal = Deal.from_seed("tea")
    shuffled = deal.shuffled(10)
    assert shuffled.order[:10] == deal.order[:10]
    assert shuffled.order != deal.order
    assert sorted(shuffled.order) == sorted(deal.order)
    assert shuffled.proof.deal() == shuffled


def test_a_game_does_not_hold_the_order_of_the_pouch():
    game = Deal.from_seed("tea").start()
    assert list(game.left) == sorted(game.left)
    assert not any(isinstance(getattr(game, field.name), Deal) for field in fields(game))


def test_the_public_api_is_what_was_released():
    assert set(ishido_link.__all__) >= {
        *("Deal", "Game", "Record", "Result", "Rules", "Level", "Scoring", "Reason", "Square", "Stone"),
        *("IshidoError", "IllegalMove", "Refusal", "NotationError", "RecordError"),
    }
