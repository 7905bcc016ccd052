"""Invitations and addresses, as people type and paste them."""

from __future__ import annotations

import ipaddress
import re

from ishido_link.engine import NotationError
from ishido_link.engine.frozen import Frozen
from ishido_link.engine.text import clean_text, quote
from ishido_link.protocol.code import looks_like_code, normalise_code

DEFAULT_PORT = 7272
_LENGTH_LIMIT = 600
_WRAPPING = " \"'`<>\u2018\u2019\u201c\u201d\u00ab\u00bb\u00a0\u200b"
_HOST_NAME = re.compile(r"[\w-]{1,63}(\.[\w-]{1,63})*\.?")


class Address(Frozen):
    host: str
    port: int = DEFAULT_PORT

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"


class Target(Frozen):
    """What a guest knows of a table. Without an address it looks on the LAN."""

    code: str | None
    address: Address | None

    def __str__(self) -> str:
        return "@".join(str(part) for part in (self.code, self.address) if part)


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


def parse_target(text: str) -> Target:
    """Read CODE@HOST[:PORT], CODE, HOST[:PORT] or nothing, with whatever pasting left around it."""
    text = _unwrap(re.sub(r"^.*?(?:ishido-link|scripts/play) join\s", "", _unwrap(text)))
    code, at, address = text.rpartition("@")
    if at:
        return Target(normalise_code(code) or None, parse_address(address) if address.strip() else None)
    if not text:
        return Target(None, None)
    return Target(normalise_code(text), None) if looks_like_code(text) else Target(None, parse_address(text))


def _unwrap(text: str) -> str:
    if len(text) > _LENGTH_LIMIT:
        raise NotationError("that is too long to be an invitation; paste just the CODE@HOST:PORT")
    return clean_text(text).strip(_WRAPPING).rstrip(_WRAPPING + ".,;!")
