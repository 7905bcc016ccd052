"""Declaring a wrong peer, and patching its fault into our own."""

from dataclasses import dataclass

from ishido_link.protocol.wire.connection import Connection


@dataclass(frozen=True)
class WrongPeer:
    case: str
    words: str
    roles: tuple
    patch: object


WRONG_PEERS = {}


def caught_by(case, words, roles=("host", "guest")):
    def declare(patch):
        WRONG_PEERS[patch.__name__] = WrongPeer(case, words, roles, patch)
        return patch

    return declare


def assign(owner, name, value):
    getattr(owner, name)  # a patch must not outlive what it patches
    setattr(owner, name, value)


def around(owner, name):
    """Replace a function by one that takes the original as its first argument."""

    def install(wrapper):
        original = getattr(owner, name)
        setattr(owner, name, lambda *arguments, **keywords: wrapper(original, *arguments, **keywords))

    return install


def overlook(owner, name, error, result=None):
    @around(owner, name)
    def _(original, *arguments):
        try:
            return original(*arguments)
        except error:
            return result


def alter_sent(change):
    """`change` returns the message to send in place of this one, or None for none."""

    @around(Connection, "send")
    def _(send, connection, message):
        if message := change(message):
            send(connection, message)
