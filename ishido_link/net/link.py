"""The link as a table sees it: all that `table` needs of the protocol."""

from ishido_link.protocol import outputs as reports
from ishido_link.protocol.code import make_code, normalise_code
from ishido_link.protocol.errors import CodeNeeded, WrongCode
from ishido_link.protocol.guest import Guest
from ishido_link.protocol.host import Host
from ishido_link.protocol.limits import GUEST, HOST
from ishido_link.protocol.match import Match
from ishido_link.protocol.peer import Peer

__all__ = [
    "GUEST",
    "HOST",
    "CodeNeeded",
    "Guest",
    "Host",
    "Match",
    "Peer",
    "WrongCode",
    "make_code",
    "normalise_code",
    "reports",
]
