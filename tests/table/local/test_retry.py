import json
from dataclasses import replace

import pytest

from ishido_link.engine import Deal, Record, RecordError
from ishido_link.store.records import read_record, write_record
from ishido_link.table.events import Mode
from ishido_link.table.local.local_game import LocalGame, NotAllowed
from ishido_link.table.local.retry import retry_game
from ishido_link.table.local.saving import open_game, record_of, save_of
from ishido_link.table.local.setup import Setup
from tests.engine.two_board_games import greedy, two_board_record
from tests.store.test_formats import FORMATS

SEALED = FORMATS / "record-1-link.json"


def stones_of(record):
    return tuple(move.stone for move in record.moves if move.stone)


@pytest.mark.parametrize("player", [0, 1])
def test_a_sealed_game_goes_on_against_the_computer_with_the_stones_that_came(player):
    record = read_record(SEALED)
    local, then = retry_game(record, player, 20, "club"), record.replay()[20]
    assert (local.setup.mode, local.setup.players) == (Mode.COMPUTER, (record.players[player], "club"))
    assert (local.game.board, local.game.touchstone) == (then.board, then.touchstone)
    assert (local.game.score(0), local.game.player == 0) == (then.score(player), then.player == player)
    assert local.deal.order[:57] == (*stones_of(record), record.touchstone)
    assert local.deal == retry_game(record, player, 3).deal
    while not local.game.over:
        local.place(greedy(local.game))
    kept = Record.loads(record_of(local).dumps())
    assert (kept.verify().result, kept.notes["assisted"]) == (local.game.result, True)


def test_passes_stay_in_the_game_though_it_has_no_timer():
    record = read_record(FORMATS / "record-1.json")
    local = retry_game(record, 1, 6)
    assert [move.square for move in local.game.moves] == [move.square for move in record.moves[:6]]
    assert (local.setup.timer, local.setup.opponent) == (None, "master")
    assert Record.loads(record_of(local).dumps()).verify().board == local.game.board


def test_one_of_two_boards_goes_on_as_solitaire():
    record = two_board_record(rounds=12)
    local = retry_game(record, 1, 9)
    assert (local.setup.mode, local.setup.players, local.seed) == (Mode.SOLITAIRE, ("Zoë",), "tea")
    assert (local.game, local.deal) == (record.boards[1].replay()[9], Deal.from_seed("tea"))


def test_only_the_shuffles_so_far_are_paid_for():
    local = LocalGame(Setup(Mode.SOLITAIRE, ("Ada",), seed="tea"))
    for placed in range(34):
        if placed == 30:
            local.shuffle()
        local.place(greedy(local.game))
    record = record_of(local)
    assert [retry_game(record, 0, moves).game.shuffles for moves in (29, 31)] == [0, 1]
    assert retry_game(record, 0, 29).deal.order[:34] == stones_of(record)


def test_a_game_without_a_seed_is_saved_with_its_pouch_and_has_no_shuffle(tmp_path):
    record = two_board_record(rounds=40).boards[0]
    local, path = retry_game(replace(record, proof=None), 0, 35), tmp_path / "save.json"
    with pytest.raises(NotAllowed, match="from a seed"):
        local.shuffle()
    write_record(path, save_of(local))
    opened = open_game(path)
    assert (opened.game, opened.deal, opened.assisted) == (local.game, local.deal, True)

    saved = json.loads(path.read_text(encoding="utf-8"))
    del saved["save"]["pouch"][0]
    path.write_text(json.dumps(saved))
    with pytest.raises(RecordError, match=r"save\.pouch: these are not the stones that are left"):
        open_game(path)
