"""The ways to sit down at a link table."""

import os
from dataclasses import replace

from ishido_link.engine import Terms
from ishido_link.net.invitation import DEFAULT_PORT, Address, Rendezvous
from ishido_link.net.listening import default_bind
from ishido_link.net.match_file import SavedMatch, Whereabouts
from ishido_link.net.relay_choice import rendezvous_for
from ishido_link.protocol.code import make_code, normalise_code
from ishido_link.protocol.friendship import table_code
from ishido_link.protocol.limits import GUEST, HOST
from ishido_link.store.friends import Friend
from ishido_link.store.journal import Journal
from ishido_link.table.sitting import Sitting
from ishido_link.table.table import Table

from .friends import address_of, rendezvous_with
from .hosting import Hosting
from .link_table import LinkTable
from .matches import open_match


def host_table(sitting: Sitting, terms: Terms, hosting: Hosting) -> Table:
    code = make_code(os.urandom(4)) if hosting.code is None else normalise_code(hosting.code)
    bind = hosting.bind or default_bind()
    whereabouts = Whereabouts(
        role=HOST,
        name=sitting.name,
        code=code,
        host=bind,
        port=hosting.port,
        terms=terms,
        upnp=hosting.upnp,
        rendezvous=hosting.rendezvous,
        relay_only=hosting.relay_only,
        friend=hosting.friend,
    )
    return LinkTable(
        sitting, lambda: (Journal.create(), SavedMatch(whereabouts, None, [])), public=hosting.public
    )


def join_table(
    sitting: Sitting, code: str | None, address: Address | None, rendezvous: Rendezvous | None = None
) -> Table:
    """With a rendezvous, the LAN, the address and the relays are all tried at once."""
    if rendezvous:
        rendezvous = rendezvous_for(rendezvous.number, rendezvous.relays)
    whereabouts = Whereabouts(
        role=GUEST,
        name=sitting.name,
        code=normalise_code(code or ""),
        host=address.host if address else None,
        port=address.port if address else DEFAULT_PORT,
        rendezvous=rendezvous,
    )
    return LinkTable(sitting, lambda: (Journal.create(), SavedMatch(whereabouts, None, [])))


def join_friend_table(
    sitting: Sitting, friend: Friend, address: Address | None = None, relays: Rendezvous | None = None
) -> Table:
    """By the way that worked last, unless another address or other relays are given."""
    rendezvous, address = rendezvous_with(friend), address or address_of(friend)
    whereabouts = Whereabouts(
        role=GUEST,
        name=sitting.name,
        code=table_code(friend.secret),
        host=address.host if address else None,
        port=address.port if address else DEFAULT_PORT,
        rendezvous=rendezvous_for(rendezvous.number, relays.relays) if relays else rendezvous,
        relay_only=friend.way.relay_only,
        friend=friend.name,
    )
    return LinkTable(sitting, lambda: (Journal.create(), SavedMatch(whereabouts, None, [])))


def resume_table(
    sitting: Sitting,
    match: str | None = None,
    address: Address | None = None,
    *,
    bind: str | None = None,
    port: int | None = None,
) -> Table:
    """Go on with a match, by default the latest.

    `address` is where the host is now, with port 0 for the port that it had.
    `bind` and `port` are for a host only.
    """

    def reopen() -> tuple[Journal, SavedMatch]:
        journal, saved = open_match(
            match, hosts_only=(bind, port) != (None, None), guest_first=address is not None
        )
        where = replace(saved.whereabouts, set_aside=False)  # a rematch may follow
        if where.hosts and address:
            where = replace(where, host=address.host, port=address.port or where.port)
        where = replace(where, host=bind or where.host, port=where.port if port is None else port)
        return journal, replace(saved, whereabouts=where)

    return LinkTable(sitting, reopen, moved_to=address, restarted=True)
