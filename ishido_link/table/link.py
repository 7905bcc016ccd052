"""The three ways to sit down at a link table."""

import os
from dataclasses import replace

from ishido_link.engine import Terms
from ishido_link.net.invitation import Address
from ishido_link.net.link import CodeNeeded, WrongCode, make_code, normalise_code
from ishido_link.net.listening import default_bind
from ishido_link.net.seat_file import SavedSeat, Whereabouts
from ishido_link.store.journal import Journal

from .base import Table
from .link_options import Hosting, Seat
from .link_table import LinkTable
from .matches import open_match

__all__ = ["CodeNeeded", "WrongCode", "host_table", "join_table", "resume_table"]


def host_table(seat: Seat, terms: Terms, hosting: Hosting) -> Table:
    code = make_code(os.urandom(4)) if hosting.code is None else normalise_code(hosting.code)
    bind = hosting.bind or default_bind()
    whereabouts = Whereabouts(
        name=seat.name, code=code, host=bind, port=hosting.port, terms=terms, upnp=hosting.upnp
    )
    return LinkTable(
        seat, lambda: (Journal.create(), SavedSeat(whereabouts, None, [])), public=hosting.public
    )


def join_table(seat: Seat, code: str | None, address: Address) -> Table:
    whereabouts = Whereabouts(
        name=seat.name, code=normalise_code(code or ""), host=address.host, port=address.port
    )
    return LinkTable(seat, lambda: (Journal.create(), SavedSeat(whereabouts, None, [])))


def resume_table(seat: Seat, match: str | None = None, address: Address | None = None) -> Table:
    """Go on with a match, by default the latest. Port 0 in `address` keeps the port that it had."""

    def reopen() -> tuple[Journal, SavedSeat]:
        journal, saved = open_match(match, prefer_guest=address is not None)
        if address is None:
            return journal, saved
        moved = replace(saved.whereabouts, host=address.host, port=address.port or saved.whereabouts.port)
        return journal, replace(saved, whereabouts=moved)

    return LinkTable(seat, reopen, restarted=True)
