import re

import pytest

from ishido_link.engine import NotationError
from ishido_link.store.saves import save_path

NAMES = ["game", "../game", "game/", "a b", "a-b", "CON", "nul", ".", "石道", "道石", "x" * 40, "C:\\game"]


def test_any_name_gets_a_file_of_its_own_that_every_system_accepts(home):
    paths = [save_path(name) for name in NAMES]
    assert len(set(paths)) == len(NAMES)
    for path in paths:
        assert path.parent == home / "saves"
        assert re.fullmatch(r"[a-z0-9_-]+\.json", path.name)
        assert path.stem not in ("con", "nul")


def test_case_spacing_and_the_form_of_accents_do_not_matter():
    assert save_path(" Cafe\u0301  Game ") == save_path("café game")


@pytest.mark.parametrize("name", ["", "  ", "x" * 41])
def test_a_name_has_limits(name):
    with pytest.raises(NotationError, match="1 to 40"):
        save_path(name)
