"""The real screen in an 80x24 Windows console."""

import pytest

from tests.cli.link_games import open_table
from tests.processes import CODE

pytestmark = pytest.mark.wine


def test_the_menu(console):
    menu = console()
    menu.wait_for("Host a game")
    menu.press("enter")
    menu.wait_until_gone("Join a game")
    menu.press("escape")
    menu.wait_for("Join a game")
    menu.press("q")
    assert menu.wait_for_exit() == 0
