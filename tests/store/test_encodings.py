from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ishido_link.cli.main import main
from ishido_link.engine.text import decode_file, tidy_file
from ishido_link.store.files import take_remarks
from ishido_link.store.scores import delete_scores, scores_path
from ishido_link.store.settings import load_settings, settings_path, update_settings

FORMATS = Path(__file__).parent / "formats"
UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
WESTERN_LETTERS = bytes(range(32, 256)).decode("cp1252", "ignore")


@given(st.text(st.characters(exclude_categories=["Cs", "Cc"]), max_size=24), st.sampled_from(UNICODE))
def test_any_name_reads_back_from_any_unicode_file(name, encoding):
    text = f'name = "{name}"\n'
    assert decode_file(text.encode(encoding)) == tidy_file(text)


@given(st.text(WESTERN_LETTERS, max_size=24))
def test_any_name_reads_back_from_a_western_file(name):
    text = f'name = "Zoë {name}"\n'
    assert decode_file(text.encode("cp1252")) == tidy_file(text)


def test_settings_that_are_not_unicode_are_reported_and_every_original_is_kept(home):
    home.mkdir()
    originals = [f'name = "Zoë" # {number} caf'.encode() + b"\xe9\n" for number in (1, 2)]
    for original in originals:
        settings_path().write_bytes(original)
        (warning,) = load_settings()[1]
        assert warning.startswith(f"{settings_path()} is not Unicode")
        update_settings(bell=False)
        update_settings(bell=True)
    assert sorted(path.read_bytes() for path in home.glob("*.original")) == originals


def test_so_are_scores(home, capsys):
    home.mkdir()
    original = (FORMATS / "scores-1.json").read_text("utf-8").replace('"name": "', '"name": "é')
    scores_path().write_bytes(original := original.encode("cp1252", "replace"))
    assert main(["scores"]) == 0
    assert f"{scores_path()} is not Unicode" in capsys.readouterr().err
    delete_scores()
    assert (home / "scores.json.original").read_bytes() == original
    assert "scores.json.original" in take_remarks()[0]


@pytest.mark.parametrize("text", ['name = "€uro"\n', "?0,0\n\0\0\0Z\n"])
def test_odd_utf_8_is_taken_for_nothing_else(text):
    assert decode_file(text.encode()) == text


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("name", ["ëzŽÇÓÕ", "ë8Ò³ŸÎ"])
def test_a_short_file_without_a_mark_is_read_in_its_own_byte_order(name, encoding):
    assert decode_file(f'name="{name}"'.encode(encoding)) == f'name="{name}"'
