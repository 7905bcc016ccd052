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


def open_section(launch, section, **options):
    terminal = launch(**options)
    terminal.click_text("Settings")
    terminal.click_text(section)
    return terminal


def test_own_symbols_and_colours_are_previewed_warned_of_and_kept(launch):
    terminal = open_section(launch, "Your own stones", env={"COLORTERM": "truecolor"})
    terminal.press("down", *"O0#%&", "down", *"Teal", "down", *"#008484")
    terminal.wait_for("Hard to tell apart: the colours a and b.")
    x, y = terminal.find("●a")
    assert terminal.screen.buffer[y][x].bg == "008080"
    terminal.click_text("Playing")
    terminal.press("enter")
    terminal.wait_for("Symbols: expected a list of six")
    terminal.press("@")
    terminal.wait_for("@f", "Hard to tell apart: the symbols O and 0; the colours a and b.")
    terminal.press("down", "down", "c-u", *"gold")
    terminal.wait_for("Hard to tell apart: the symbols O and 0.")
    terminal.press("enter")
    terminal.wait_for("Quit")
    settings = load_settings()[0]
    assert (settings.symbols, settings.colours[:3]) == (tuple("O0#%&@"), ("#008080", "#ffd700", "#6cc474"))

    terminal.click_text("Settings")
    terminal.press("right", "down", "c-u", "down", "c-u", "down", "c-u", "enter")
    terminal.wait_until(lambda: load_settings()[0] == Settings(), "the usual stones")


def test_hatching_keeps_the_palettes_colours(launch):
    terminal = launch()
    terminal.click_text("Settings")
    terminal.click_text("Hatching")
    terminal.press("right")
    x, y = terminal.find("~~~")
    assert terminal.screen.buffer[y][x].bg == "5fafff"


def test_the_sound_section_says_why_only_the_bell_sounds(launch):
    terminal = open_section(launch, "Sound")
    terminal.wait_for("Only the terminal's bell can sound here: over ssh")
    terminal.click_text("Volume")
    terminal.press("right")
    terminal.wait_until(lambda: terminal.bells == 1, "the bell")


def test_chinese_stones_are_chosen_named_in_the_help_and_keep_to_their_squares(launch):
    terminal = launch()
    terminal.click_text("Settings")
    terminal.press("down", "left", "left")
    terminal.wait_for("chinese", "川")
    terminal.press("enter")
    terminal.click_text("Play on this computer")
    terminal.wait_for("Esc back")
    terminal.click_text("Solitaire")
    terminal.press("enter")
    terminal.wait_for("Touchstone", "YOUR TURN", "? help")
    for corner in ("a1", "l1", "a8", "l8"):
        x, y = terminal.square_at(corner)
        assert terminal.screen.buffer[y][x].data in set("山川土人口二")
        assert terminal.screen.buffer[y + 1][x + 1].data in set("abcdef")
    terminal.press("?", "end")
    terminal.wait_for("Chinese characters", "hatching", "music")
