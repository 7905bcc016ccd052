import pytest

from ishido_link.engine import NotationError
from ishido_link.net.invitation import Address, Target, parse_target
from ishido_link.protocol.code import WORDS, make_code

CODE = "amber-otter-piano-moon"


@pytest.mark.parametrize(
    "text",
    [
        f"{CODE}@192.0.2.7:7272",
        f"{CODE}@192.0.2.7",
        f'"{CODE}@192.0.2.7:7272"\r\n',
        f"\u201c{CODE}@192.0.2.7\u201d",
        f"{CODE}@192.0.2.7:7272.",
        "Amber Otter  PIANO\u2013moon @ 192.0.2.7 : 7272",
        f"ishido-link join '{CODE}@192.0.2.7:7272'",
        f"<{CODE}@192.0.2.7>",
        "amber-otter-\npiano-moon@192.0.2.7",
    ],
)
def test_an_invitation_as_people_paste_it(text):
    assert parse_target(text) == Target(CODE, Address("192.0.2.7", 7272))


@pytest.mark.parametrize(
    ("text", "target"),
    [
        ("", Target(None, None)),
        (CODE.upper(), Target(CODE, None)),
        ("amber otter piano mon", Target("amber-otter-piano-mon", None)),
        ("my-laptop", Target(None, Address("my-laptop"))),
        ("laptop.local:9", Target(None, Address("laptop.local", 9))),
        ("2001:db8::1", Target(None, Address("2001:db8::1"))),
        ("x@[2001:db8::1]:9", Target("x", Address("2001:db8::1", 9))),
        ("x@", Target("x", None)),
    ],
)
def test_the_other_forms(text, target):
    assert parse_target(text) == target


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("0.0.0.0", "cannot be dialled"),
        (f"{CODE}@[::]:7272", "cannot be dialled"),
        ("host:0", "not a port"),
        ("host:http", "not a port"),
        ("192.0.2.300", "not an address"),
        ("http://example.org/", "not a port"),
        ("x" * 1000, "too long"),
    ],
)
def test_a_bad_invitation_says_why(text, complaint):
    with pytest.raises(NotationError, match=complaint):
        parse_target(text)


def test_every_byte_has_its_own_word():
    assert len(WORDS) == len(set(WORDS)) == 256
    assert make_code(bytes([0, 1, 2, 255])) == "acorn-almond-amber-zipper"
