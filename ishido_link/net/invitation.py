"""Invitations and addresses, as people type and paste them."""

from __future__ import annotations

import ipaddress
import os
import re

from ishido_link.engine import NotationError
from ishido_link.engine.chain import digest
from ishido_link.engine.frozen import Frozen
from ishido_link.engine.text import clean_text, quote
from ishido_link.protocol.code import looks_like_code, normalise_code
from ishido_link.store.network_options import DEFAULT_PORT as DEFAULT_PORT

from .pasted import find_invitation, plain

RELAY_PORT = 4001
RELAY_LIMIT = 4
PASTE_LIMIT = 4000  # a whole screen
_TOO_LONG = "that is too long to be an invitation; paste just the line with the @ in it"
_LENGTH_LIMIT = 600
_WRAPPING = " \"'`<>\u2018\u2019\u201c\u201d\u00ab\u00bb\u00a0\u200b"
_HOST_NAME = re.compile(r"[\w-]{1,63}(\.[\w-]{1,63})*\.?")


class Address(Frozen):
    host: str
    port: int = DEFAULT_PORT

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"


class Rendezvous(Frozen):
    """The relayed route to a table: its number, and the relays at which it waits."""

    number: str
    relays: tuple[Address, ...] = ()  # none, in an invitation that means the default
    implied: bool = False  # they are the default, so the invitation leaves them out

    def __str__(self) -> str:
        if self.implied or not self.relays:
            return self.number
        return self.number + "/" + ",".join(str(each).removesuffix(f":{RELAY_PORT}") for each in self.relays)

    @property
    def lan_tag(self) -> str:
        """By which a guest knows the table among those on the LAN."""
        return digest("lan table", self.number.encode())[:8].hex()


class Target(Frozen):
    """What a guest knows of a table. With neither an address nor a rendezvous it looks on the LAN."""

    code: str | None
    address: Address | None
    rendezvous: Rendezvous | None = None

    @property
    def place(self) -> Address | Rendezvous | None:
        return self.rendezvous or self.address

    def __str__(self) -> str:
        return "@".join(str(part) for part in (self.code, self.place) if part)


def with_check_digit(digits: str) -> str:
    """Luhn's, which catches any one wrong digit, and any two neighbours swapped except 0 and 9."""
    doubled = (int(digit) * (2 - place % 2) for place, digit in enumerate(reversed(digits)))
    return digits + str(-sum(each // 10 + each % 10 for each in doubled) % 10)


def make_number() -> str:
    while True:
        number = with_check_digit(f"{int.from_bytes(os.urandom(8)) % 10**9:09}")
        if "09" not in number and "90" not in number:
            return number


def ip_of(host: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    """The IP address that `host` spells, if it spells one; a mapped IPv4 address counts as IPv4."""
    try:
        ip = ipaddress.ip_address(host)
    except ValueError:
        return None
    return getattr(ip, "ipv4_mapped", None) or ip


def parse_address(text: str, default_port: int = DEFAULT_PORT) -> Address:
    """Read HOST, HOST:PORT, a bare IPv6 address or [IPv6]:PORT."""
    host, port = _unwrap(text), None
    if bracketed := re.fullmatch(r"\[(.*)\](?::(.*))?", host):
        host, port = bracketed.groups()
    elif host.count(":") == 1:
        host, port = (part.strip() for part in host.split(":"))
    ip = ip_of(host)
    if ip is None and not (_HOST_NAME.fullmatch(host) and re.search(r"[^\d.]", host)):
        raise NotationError(f"{quote(text)} is not an address; write it like 192.168.1.20:{DEFAULT_PORT}")
    if ip is not None and ip.is_unspecified:
        raise NotationError(
            f"{host} means 'every address' to a host and cannot be dialled; "
            "use an address from the host's waiting screen"
        )
    if port is not None and not (re.fullmatch("[0-9]{1,5}", port) and 1 <= int(port) <= 65535):
        raise NotationError(f"{quote(port)} is not a port; use a number from 1 to 65535")
    return Address(host, default_port if port is None else int(port))


def parse_relays(text: str) -> tuple[Address, ...]:
    """Read HOST[:PORT], any number of times, parted by commas or spaces."""
    relays = tuple(dict.fromkeys(parse_address(each, RELAY_PORT) for each in text.replace(",", " ").split()))
    if len(relays) > RELAY_LIMIT:
        raise NotationError(f"a table uses {RELAY_LIMIT} relays at most")
    return relays


def parse_rendezvous(text: str) -> Rendezvous:
    """Read NUMBER[/HOST[:PORT]]."""
    digits, _, relays = text.partition("/")
    number = re.sub("[ -]", "", digits)
    if not re.fullmatch("[0-9]{10}", number):
        raise NotationError(f"{quote(digits)} is not a table's number, which has ten digits; copy it again")
    if number != with_check_digit(number[:-1]):
        raise NotationError(f"the number {number} is mistyped, as its check digit shows; copy it again")
    return Rendezvous(number, parse_relays(relays))


def parse_target(text: str, default_port: int = DEFAULT_PORT) -> Target:
    """Find CODE@NUMBER[/RELAY], CODE@HOST[:PORT], CODE, HOST[:PORT] or nothing in whatever was pasted."""
    if len(text) > PASTE_LIMIT:
        raise NotationError(_TOO_LONG)
    code, place = find_invitation(text) or _halves(text)
    code = normalise_code(code)
    if not re.fullmatch(r"([0-9]+|[0-9 -]{10,})(/.*)?", place):
        return Target(code or None, parse_address(place, default_port) if place else None)
    rendezvous = parse_rendezvous(place)
    if not code:
        raise NotationError("that is only the table's number; paste the whole invitation, CODE@NUMBER")
    return Target(code, None, rendezvous)


def _halves(text: str) -> tuple[str, str]:
    """Of a text that can only be one thing, or is a mistake to be explained."""
    text = _unwrap(re.sub(r"^.*?(?:ishido-link|scripts/play) join\s", "", _unwrap(plain(text))))
    code, at, place = text.rpartition("@")
    return (text, "") if not at and looks_like_code(text) else (code, place.strip())


def _unwrap(text: str) -> str:
    if len(text) > _LENGTH_LIMIT:
        raise NotationError(_TOO_LONG)
    return clean_text(text).strip(_WRAPPING).rstrip(_WRAPPING + ".,;!")
