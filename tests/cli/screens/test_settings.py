from ishido_link.store.settings import Settings, load_settings, settings_path
from tests.cli.screens.terminal import Terminal


def test_a_bad_setting_is_named_and_changes_preview_at_once_but_are_kept_only_on_enter(home):
    home.mkdir()
    settings_path().write_text('# mine\nname = "Ada"\ntheme = "neon"\n')
    with Terminal() as terminal:
        terminal.wait_for("theme:", "'neon'")
        terminal.press("enter")
        for last_key, stones in (("escape", "shapes"), ("enter", "music")):
            terminal.wait_until_gone("neon")
            terminal.click_text("Settings")
            terminal.wait_for("shapes", "★f")
            terminal.press("down", "right")
            terminal.wait_for("music", "♯f")
            terminal.press(last_key)
            terminal.wait_for("Quit")
            assert load_settings()[0] == Settings(name="Ada", stones=stones)
    assert settings_path().read_text().startswith("# mine\n")
