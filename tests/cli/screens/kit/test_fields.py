import pytest

from ishido_link.cli.screens.kit.fields import Text


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        ("a-backspace", "that was well-"),
        ("c-w", "that was "),
        ("c-w home c-y", "well-playedthat was "),
        ("c-w backspace c-y", "that waswell-played"),
        ("a-b a-b c-left c-k", "that was "),
        ("c-a a-f c-right c-u", " well-played"),
        ("home a-d c-d", "was well-played"),
        ("c-b c-b delete c-e !", "that was well-playd!"),
        ("c-u c-_", "that was well-played"),
        ("c-_", "that was "),
        ("a-x c-g pageup right delete", "that was well-played"),
    ],
)
def test_the_usual_editing_keys(keys, expected):
    field = Text("", "", str)
    for key in [*"that was well-played", *keys.split()]:
        field.key(key)
    assert field.text == expected


@pytest.mark.parametrize("letter", ["🇯🇵", "e\u0301", "👍🏽", "石"])
def test_a_letter_of_several_characters_is_passed_and_deleted_whole(letter):
    field = Text("", "", str)
    field.paste(3 * letter)
    for key in ("backspace", "home", "delete", "right", "!", "left", "left", "?"):
        field.key(key)
    assert field.text == f"?{letter}!"


def test_typing_replaces_the_first_text_and_stops_at_the_limit():
    field = Text("", "Ada", str, limit=4)
    for key in ["a-x", *"Linnea"]:
        field.key(key)
    assert field.text == "Linn"
