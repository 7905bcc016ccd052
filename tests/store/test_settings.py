import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ishido_link.engine import IshidoError
from ishido_link.store.files import StoreError
from ishido_link.store.settings import Settings, load_settings, settings_path, update_settings

CLEAN = 'version = 1\nname = "Zoë"\npalette = "colour-blind"\nbell = false\ntimer = 30\n'
MEANT = Settings(name="Zoë", palette="colour-blind", bell=False, timer=30)


def write(content):
    settings_path().parent.mkdir(exist_ok=True)
    settings_path().write_bytes(content.encode() if isinstance(content, str) else content)


def test_a_windows_1252_file_means_the_same_and_is_reported(home):
    write(CLEAN.encode("cp1252"))
    settings, [warning] = load_settings()
    assert (settings, "is not Unicode" in warning) == (MEANT, True)
    update_settings(bell=True)
    assert load_settings()[1][0].endswith("its original is kept as settings.toml.original")
    assert load_settings() == (Settings(name="Zoë", palette="colour-blind", timer=30), [])


def test_without_a_file_the_defaults_apply_and_nothing_is_written(home):
    assert load_settings() == (Settings(), [])
    assert not home.exists()


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        CLEAN.encode("utf-8-sig"),
        CLEAN.replace("\n", "\r\n").encode("utf-16"),
        CLEAN.replace("\n", " \u00a0\n\u00a0 "),
        'Name = " Zoë "\nPalette = "Color Blind"\nbell = "off"\ntimer = "30"',
    ],
)
def test_a_file_as_people_save_it_reads_like_a_clean_one_and_can_be_changed(content):
    write(content)
    assert load_settings() == (MEANT, [])
    update_settings(name="Lin", bell=True)
    assert load_settings() == (Settings(name="Lin", palette="colour-blind", timer=30), [])


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ('stones = "runes"', "stones: expected one of shapes, music, ishido, chinese, ascii, found 'runes'"),
        ("timer = 601", "timer: expected 1 to 600"),
        ("timer = true", "timer: expected 1 to 600"),
        ("bell = 7", "bell: expected true or false"),
        ('name = ""', "name: a name needs 1 to 24"),
        ('symbols = ["a", "a", "b", "c", "d", "e"]', "symbols: the six symbols must all differ"),
        ('symbols = ["石", "a", "b", "c", "d", "e"]', "symbols: expected a character that is one cell wide"),
        ('symbols = ["\\u001b", "a", "b", "c", "d", "e"]', "symbols: expected a character"),
        ('colours = ["red", "#111", "#222", "#333", "#444", "#555"]', "colours: expected a colour like"),
        ('pallete = "grey"', "there is no setting called 'pallete'; did you mean palette?"),
    ],
)
def test_a_bad_setting_names_its_key_and_spoils_no_other(line, complaint):
    write(f'{line}\ntheme = "slate"')
    settings, (warning,) = load_settings()
    assert settings == Settings(theme="slate")
    assert warning.startswith(f"{settings_path()}: {complaint}")


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        ('bell = false\nname = "Ada', "not valid TOML"),
        ("bell = false\nname Ada\n", "line 2"),
        ("version = 2\nbell = false", "version 2 settings"),
        ("bell = false\n" + "#" * 1_000_000, "1 MB"),
        ("a = " + "[" * 100_000, "nested too deeply"),
    ],
    ids=["cut short", "damaged", "newer", "huge", "deep"],
)
def test_an_unusable_file_is_refused_and_never_overwritten(content, complaint):
    write(content)
    settings, (warning,) = load_settings()
    assert settings == Settings()
    assert str(settings_path()) in warning
    assert complaint in warning
    with pytest.raises(StoreError, match=complaint):
        update_settings(bell=True)
    assert settings_path().read_text() == content


def test_a_change_keeps_comments_and_unknown_keys():
    write('# mine\ntimer = 30  # brisk\nbell = false\n\n[later]\nkey = "kept"\n')
    assert update_settings(timer=20, bell=None, stones="music") == Settings(timer=20, stones="music")
    assert load_settings()[0] == Settings(timer=20, stones="music")
    text = settings_path().read_text()
    assert all(part in text for part in ("# mine", "timer = 20  # brisk", 'key = "kept"', "version = 1"))


KEYS = st.sampled_from([*Settings.__dataclass_fields__, "version", "a.b"])
VALUES = st.sampled_from(
    ["1", "-1", "nan", "true", '"x"', "[]", "[1]", "{}", "1979-05-27", "0x" + "f" * 5000]
)


@given(st.binary(max_size=40) | st.builds("{} = {}".format, KEYS, VALUES | VALUES.map("[{}]".format)))
def test_any_file_gives_settings_and_only_our_own_errors(content):
    write(content)
    assert isinstance(load_settings()[0], Settings)
    with contextlib.suppress(IshidoError):
        assert update_settings(theme="paper").theme == "paper"


@pytest.mark.parametrize("depth", [90, 150, 300, 450])
@pytest.mark.parametrize(("opening", "closing"), [("[", "]"), ("{a = ", "}"), ("", "")])
def test_deep_nesting_is_changed_or_refused_with_the_files_name_and_nothing_is_lost(depth, opening, closing):
    deep = f"deep = {opening * depth}1{closing * depth}\n" if opening else "a." * depth + "a = 1\n"
    write(deep)
    try:
        assert update_settings(volume=35).volume == 35
    except StoreError as error:
        assert str(error).startswith(str(settings_path()))
    assert deep in settings_path().read_text()
