import pytest

from ishido_link.engine import Terms
from ishido_link.store.friends import Opponent, load_friends, note_game
from ishido_link.store.network_options import NetworkOptions
from ishido_link.store.settings import update_settings
from tests.cli.screens.link_games import begin, resign


def open_friends(terminal, name):
    terminal.wait_for("Friends")
    terminal.click_text("Friends")
    terminal.wait_for(name, "j join")
    return terminal


@pytest.mark.slow
def test_one_key_invites_and_one_joins(launch):
    first = begin(launch)
    resign(first[1])
    for terminal in first:
        terminal.wait_for("Ada wins")
        terminal.close()
    update_settings(name="Player")
    ada, lin = (open_friends(launch(), "1 won, 0 lost") for _ in range(2))
    ada.click_text("1 won, 0 lost")
    ada.wait_for("Waiting for Lin")
    if load_friends()[0].name != "Ada":
        lin.press("down")
    lin.press("j")
    lin.wait_for("invites you to play")
    lin.press("enter")
    for terminal in (ada, lin):
        terminal.wait_for("is your friend")


def test_forgetting_asks_first(launch):
    note_game(
        Opponent(name="Lin", secret=bytes(32), match_id=bytes(16), seat=1),
        1,
        0,
        Terms(),
        NetworkOptions(port=0),
    )
    terminal = open_friends(launch(), "Lin")
    terminal.press("delete")
    terminal.wait_for("Forget Lin?", "1 won")
    assert load_friends()
    terminal.press("down", "enter")
    terminal.wait_for("Whoever finishes a link game")
    assert not load_friends()
