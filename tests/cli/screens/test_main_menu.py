from ishido_link.cli.screens import main_menu
from ishido_link.store.saves import save_path


def test_the_fullest_menu_has_at_most_ten_entries_and_begins_with_the_link(home):
    save_path("lunch").parent.mkdir(parents=True)
    save_path("lunch").touch()
    (home / "friends.json").touch()
    labels = [item.label for item in main_menu._items()]
    assert labels[:3] == ["Host a game", "Join a game", "Friends"]
    assert "Continue" in labels
    assert len(labels) <= 10
