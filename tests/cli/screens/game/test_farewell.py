import pytest

from ishido_link.store.records import read_record
from tests.cli.screens.link_games import leave
from tests.cli.screens.terminal import Terminal


@pytest.mark.parametrize("named", [True, False])
def test_a_game_that_cannot_be_saved_is_offered_another_place(home, tmp_path, named):
    home.mkdir()
    (home / "unfinished").touch()
    with Terminal("play", "solitaire", "--seed", "holly", env={"TMPDIR": str(tmp_path)}) as terminal:
        terminal.wait_for("YOUR TURN")
        terminal.press("b", "1", "enter")
        terminal.wait_for("not being saved")
        leave(terminal)
        terminal.wait_for("The game is not saved")
        if named:
            terminal.paste(str(tmp_path / "elsewhere") + "/")
        terminal.press("enter" if named else "c-c")
        terminal.wait_for_exit()
    (copy,) = tmp_path.glob("*/*game.json")
    assert (len(read_record(copy).moves), terminal.process.returncode) == (1, 0 if named else 1)
    assert str(copy) in terminal.parting_words
    assert "The game is saved" not in terminal.parting_words
