import pytest
from hypothesis import given
from hypothesis import strategies as st

from ishido_link.engine import NotationError
from ishido_link.net.invitation import (
    Address,
    Rendezvous,
    Target,
    make_number,
    parse_target,
    with_check_digit,
)
from ishido_link.protocol.code import WORDS, make_code, normalise_code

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


NUMBER = "4839201755"
PLACES = {
    "192.0.2.7:7000": (Address("192.0.2.7", 7000), None),
    "192.0.2.7": (Address("192.0.2.7"), None),
    "[2001:db8::1]:7000": (Address("2001:db8::1", 7000), None),
    "ada.example.org": (Address("ada.example.org"), None),
    "3com.example:7000": (Address("3com.example", 7000), None),
    NUMBER: (None, Rendezvous(NUMBER)),
    f"{NUMBER}/relay.example": (None, Rendezvous(NUMBER, (Address("relay.example", 4001),))),
    f"{NUMBER}/[::1]:9,192.0.2.7": (
        None,
        Rendezvous(NUMBER, (Address("::1", 9), Address("192.0.2.7", 4001))),
    ),
}
SURROUNDINGS = [
    "{}",
    "This computer\n{}",
    "This computer {}",
    "  LAN (eth0)\r\n  {}\r\n\r\nThey paste it into Join in the menu.",
    "{}  VPN (wg0)",
    "Invitation: {}",
    "come and play: {}",
    "use {} and see you at 8",
    "{}, 10 minutes from now?",
    "@lin here it is {}!",
    "[12:30] ada@example.org: {}",
    "http://{}/",
    "({})",
    "**{}**",
    "[{0}](mailto:{0})",
    "<mailto:{0}|{0}>",
    "$ ishido-link join `{}`",
    "\u2066\u200e{}\u2069\u200b",
    "\u6765\u73a9\uff1a\u300c{}\u300d\u3002",
    "{}\u3067\u3059",
]


@pytest.mark.parametrize("surrounding", SURROUNDINGS)
def test_an_invitation_is_found_in_whatever_was_pasted(surrounding):
    for place, expected in PLACES.items():
        for code in (CODE, "my-own-code"):
            assert parse_target(surrounding.format(f"{code}@{place}")) == Target(code, *expected), place


@pytest.mark.parametrize("place", PLACES)
def test_an_invitation_respelt_by_a_keyboard_or_a_chat_program(place):
    text, expected = f"{CODE}@{place}", Target(CODE, *PLACES[place])
    assert str(expected).startswith(text)
    wide = "".join(chr(ord(each) + 0xFEE0) for each in text)
    arabic = text.translate({ord("0") + digit: 0x660 + digit for digit in range(10)})
    stops = text.replace(".", "\u3002").replace("-", "\u30fc")
    for spelling in (wide, arabic, stops, "\u200b".join(text), "\u00ad".join(text), text.replace("@", "%40")):
        assert parse_target(spelling) == expected


@pytest.mark.parametrize(
    ("text", "target"),
    [
        (f"the code is {CODE}, hurry", Target(CODE, None)),
        (f"Code {CODE}   Port 7272", Target(CODE, None)),
        (f"I am at 192.0.2.7:9 and the code is {CODE}", Target(CODE, Address("192.0.2.7", 9))),
        ("LAN (eth0)\n192.0.2.7:9", Target(None, Address("192.0.2.7", 9))),
        ("join with amber otter piano moon @ 483 920 1755", Target(CODE, None, Rendezvous(NUMBER))),
        (f"\u6765\u73a9{CODE}@{NUMBER}", Target(CODE, None, Rendezvous(NUMBER))),
        ("open sesame@laptop", Target("open-sesame", Address("laptop"))),
        ("try sesame@laptop tonight", Target("sesame", Address("laptop"))),
        ("p@ss!word@laptop", Target("p-ss-word", Address("laptop"))),
        (f"my-{CODE}@b\u00fccher.example", Target(f"my-{CODE}", Address("b\u00fccher.example"))),
        (f"{CODE}.example", Target(None, Address(f"{CODE}.example"))),
    ],
)
def test_halves_and_codes_of_the_hosts_own(text, target):
    assert parse_target(text) == target


@given(
    st.text(max_size=5).map(normalise_code) | st.binary(min_size=4).map(make_code),
    st.ip_addresses().filter(lambda ip: not ip.is_unspecified and str(ip) != "::ffff:0:0").map(str)
    | st.sampled_from(["pc", "\u00e9a.example", "1st-floor", "my_pc.local", "fe80::1%40"]),
    st.integers(1, 65535),
)
def test_what_a_host_shows_is_read_back(code, host, port):
    target = Target(normalise_code(code) or None, Address(host, port))
    assert parse_target(str(target)) == target


def test_a_mistyped_number_is_caught():
    assert with_check_digit(NUMBER[:9]) == NUMBER
    for number in (NUMBER, *(make_number() for _ in range(5))):
        wrong = {number[:at] + digit + number[at + 1 :] for at in range(10) for digit in "0123456789"}
        wrong |= {number[:at] + number[at + 1] + number[at] + number[at + 2 :] for at in range(9)}
        for mistyped in wrong - {number}:
            with pytest.raises(NotationError, match="mistyped"):
                parse_target(f"{CODE}@{mistyped}")


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        (f"{CODE}@{NUMBER[1:]}", "ten digits"),
        (f"{CODE}@{NUMBER}0", "ten digits"),
        (NUMBER, "only the table's number"),
        (f"{CODE}@{NUMBER}/relay.example:0", "not a port"),
        (f"{CODE}@{NUMBER}/a,b,c,d,e", "4 relays at most"),
        (f"{CODE}@192.0.2.7:http", "not a port"),
        (f"{CODE}@192.0.2.7.5", "not an address"),
        ("x " * 3000, "too long"),
    ],
)
def test_a_bad_number_or_place_says_why(text, complaint):
    with pytest.raises(NotationError, match=complaint):
        parse_target(text)
