"""Two real processes in terminals, with a board each."""

import re

import pytest

from ishido_link.engine import Deal
from ishido_link.store.records import read_record
from tests.cli.screens.link_games import NAMES, agree, begin, command, resign
from tests.engine.two_board_games import first_legal, greedy
from tests.store.archive import archived_paths

# Played as below, the host's board is blocked after 40 stones and the guest's after 54.
SEED = "tea"


def wait_for_cable(terminals, host_is, guest_is):
    for terminal in terminals:
        terminal.wait_for_match(f" {host_is} .* {guest_is} .*{NAMES[1]}")


def wait_for_round(terminal, game):
    terminal.wait_for_match("Game over" if game.over else rf" {game.stones_left} stones? left")


def play_round(terminals, deal, game):
    """The host chooses by keys and the guest by mouse."""
    choices = [
        None if board.over else pick(board)
        for board, pick in zip(game.boards, (greedy, first_legal), strict=True)
    ]
    for seat in game.to_move:
        terminals[seat].wait_for("YOUR TURN")
        if seat == 0:
            terminals[seat].press(*str(choices[seat]).lower(), "enter")
        else:
            terminals[seat].click_square(str(choices[seat]))
    game = deal.play_round(game, choices)
    for terminal in terminals:
        wait_for_round(terminal, game)
    return game


def test_a_whole_game_with_a_board_blocked_early_and_a_rematch(launch):
    ada, lin = terminals = begin(launch, "--boards", 2, seed=SEED)
    deal = Deal.from_seed(SEED)
    game = deal.start_two_boards()
    while game.to_move == (0, 1):
        game = play_round(terminals, deal, game)
    ada.wait_for("Your board is blocked", "Waiting for Lin")
    lin.wait_for("Ada's board is blocked")
    wait_for_cable(terminals, "blocked", "choosing")
    game = play_round(terminals, deal, game)
    for square, stone in game.boards[1].board.stones():  # the blocked player watches the other's board
        x, y = ada.square_at(str(square))
        ada.wait_until(
            lambda x=x, y=y, stone=stone: ada.lines[y][x + 1] == str(stone)[1], f"{stone} on {square}"
        )
    while not game.over:
        game = play_round(terminals, deal, game)
    assert [len(board.moves) for board in game.boards] == [40, 54]
    for terminal in terminals:
        terminal.wait_for("Ada wins", "Both boards are finished.")
        terminal.wait_for_match(r"Final score +{} +{}\b".format(*game.result.scores))
    assert read_record(archived_paths()[0]).verify() == game

    command(ada, "rematch")
    lin.wait_for("Ada offers a rematch")
    lin.press("right", "enter")
    deal = Deal.from_seed(SEED, 2)
    for terminal in terminals:
        terminal.wait_for("Game 2", "66 stones left")
    play_round(terminals, deal, deal.start_two_boards())
    resign(ada)
    for terminal in terminals:
        terminal.wait_for("Lin wins", "Ada resigned.")


def test_a_choice_stays_hidden_until_both_have_chosen(launch):
    ada, lin = terminals = begin(launch, "--boards", 2, seed=SEED)
    wait_for_cable(terminals, "choosing", "choosing")
    ada.press("g", "4", "enter")
    wait_for_cable(terminals, "chosen", "choosing")
    assert len(re.findall("□d", lin.text)) == 1  # on the touchstone alone
    lin.press("f", "3", "enter")
    lin.wait_for("Ada played G4")
    ada.wait_for("Lin played F3")


def test_skips_end_in_a_forfeit(launch):
    terminals = begin(launch, "--boards", 2, "--timer", 600, seed=SEED)
    ada, lin = terminals
    deal = Deal.from_seed(SEED)
    game = deal.start_two_boards(timed=True)
    for skips in range(1, 5):
        square = greedy(game.boards[0])
        for terminal in terminals:
            terminal.wait_for("YOUR TURN")
        ada.press(*str(square).lower(), "enter")
        lin.press("c-p")
        if skips == 4:
            agree(lin)  # to forfeit
        game = deal.play_round(game, [square, None])
        for terminal in terminals:
            wait_for_round(terminal, game)
        ada.wait_for(f"Lin passed ({skips} of 4).")
    for terminal in (ada, lin):
        terminal.wait_for("Ada wins", "Lin forfeits")
    assert read_record(archived_paths()[0]).verify() == game


@pytest.mark.slow
def test_the_timer_skips_both_players_and_nobody_wins(launch):
    for terminal in begin(launch, "--boards", 2, "--timer", 1):
        terminal.wait_for("Nobody wins", "Each player forfeits")
    assert [move.skipped for move in read_record(archived_paths()[0]).moves] == [True] * 8
