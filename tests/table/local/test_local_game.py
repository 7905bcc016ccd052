import contextlib
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ishido_link.engine import IshidoError, Reason, RecordError, Square
from ishido_link.engine.shuffling import CannotShuffle
from ishido_link.store.records import write_record
from ishido_link.table.local.local_game import LocalGame, NotAllowed
from ishido_link.table.local.saving import open_game, record_of, save_of

from .sitter import best_square, setup


def played(moves=1000, seed="holly"):
    local = LocalGame(setup(seed=seed))
    while len(local.game.moves) < moves and not local.game.over:
        local.place(best_square(local.game))
    return local


def test_one_undo_at_a_time_is_free_but_two_in_a_row_are_help():
    local = played(5)
    for _ in range(2):
        local.undo()
        local.place(best_square(local.game))
    assert not local.assisted
    local.undo()
    local.undo()
    assert local.assisted
    assert local.game == played(3).game


def test_undo_goes_back_to_a_chosen_stone():
    local = played(10)
    assert local.undo(local.game.moves[4].square) == 6
    assert local.game == played(4).game
    assert local.assisted
    with pytest.raises(NotAllowed, match="no stone on F4"):
        local.undo(Square.parse("F4"))


@pytest.mark.parametrize(("seed", "reason"), [("holly", Reason.BLOCKED), ("cedar", Reason.EMPTIED)])
def test_undo_revives_a_game_and_redo_ends_it_again(seed, reason):
    local = played(seed=seed)
    final = local.game
    assert final.reason is reason
    local.undo()
    assert not local.game.over
    local.place(local.square_to_redo())
    assert local.game == final


def test_redo_goes_on_after_a_changed_move_until_one_is_illegal():
    local = played(30)
    original = [move.square for move in local.game.moves]
    local.undo(original[2])
    local.place(Square.parse("C1"))
    with pytest.raises(NotAllowed, match="redo stops here: 2c no longer fits on B3"):
        while True:
            local.place(local.square_to_redo())
    assert [move.square for move in local.game.moves[3:]] == original[3:10]


def test_shuffles_cost_25_50_100_and_need_the_points():
    with pytest.raises(CannotShuffle, match="costs 25 points, and you have 0"):
        played(0).shuffle()
    local = played()
    assert [local.shuffle() for _ in range(3)] == [25, 50, 100]
    assert local.game.score(0) == 0
    assert not local.assisted
    with pytest.raises(CannotShuffle, match="costs 200"):
        local.shuffle()


def test_the_bonus_for_stones_left_cannot_pay_for_a_shuffle():
    local = played(seed="alder")
    assert (local.game.score(0), local.game.stones_left) == (158, 2)
    local.shuffle()
    with pytest.raises(CannotShuffle, match="costs 50 points, and you have 33"):
        local.shuffle()


def test_a_shuffle_outlasts_undo_and_starting_over_drops_only_its_cost():
    local = played(45)
    before = local.deal.order
    local.shuffle()
    shuffled = local.deal.order
    assert shuffled[:45] == before[:45]
    assert shuffled != before
    assert sorted(shuffled) == sorted(before)
    local.undo()
    assert (local.deal.order, local.game.shuffles) == (shuffled, 1)
    local.start_over()
    assert (local.deal.order, local.game.shuffles, local.game.moves) == (shuffled, 0, ())
    assert local.assisted


def test_a_seed_is_a_series_and_without_one_each_game_has_its_own():
    second = played(0).next_game()
    assert (second.seed, second.deal.proof.number) == ("holly", 2)
    first = played(0, seed=None)
    assert first.next_game().seed != first.seed
    assert played(0, seed=first.seed).deal == first.deal


def state(local):
    return {name: value for name, value in vars(local).items() if not name.startswith("_")}


ACTIONS = {
    "place": lambda local: local.game.legal and local.place(local.game.legal[0]),
    "undo": LocalGame.undo,
    "redo": lambda local: local.place(local.square_to_redo()),
    "shuffle": LocalGame.shuffle,
    "start over": LocalGame.start_over,
}


@settings(max_examples=40)
@given(actions=st.lists(st.sampled_from(sorted(ACTIONS)), max_size=12), moves=st.sampled_from([0, 50, 66]))
def test_any_history_survives_saving(tmp_path, actions, moves):
    local = played(moves)
    for action in actions:
        with contextlib.suppress(IshidoError):
            ACTIONS[action](local)
    write_record(tmp_path / "game.json", save_of(local))
    opened = open_game(tmp_path / "game.json")
    assert state(opened) == state(local)
    if local.game.moves:
        for each in (local, opened):
            each.undo(each.game.moves[-2:][0].square)
        assert state(opened) == state(local)


def test_a_record_from_elsewhere_opens_as_assisted(tmp_path):
    write_record(tmp_path / "game.json", record_of(played(5)))
    opened = open_game(tmp_path / "game.json")
    assert opened.game == played(5).game
    assert opened.assisted


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        ({"deal": None}, "no seed"),
        ({"assisted": "maybe"}, "assisted: expected true or false"),
        ({"save": {"id": "x", "undos": 0, "redo": ["Z9"], "series": False}}, "save, redo, item 1: 'Z9'"),
        ({"save": []}, "save: expected an object"),
    ],
)
def test_a_save_that_cannot_go_on_names_file_place_and_cause(tmp_path, change, complaint):
    path = tmp_path / "game.json"
    path.write_text(json.dumps(json.loads(save_of(played(5)).dumps()) | change))
    with pytest.raises(RecordError, match=f"game.json: .*{complaint}"):
        open_game(path)
