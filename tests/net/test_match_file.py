from dataclasses import replace
from pathlib import Path

import pytest

from ishido_link.engine import Terms
from ishido_link.net.match_file import JournalHeader
from ishido_link.protocol.match import UnreadableMatch
from ishido_link.protocol.wire.codec import pack, unpack
from ishido_link.store.network_options import NetworkOptions

GUEST = JournalHeader(role=1, name="Ada", code="", network=NetworkOptions(address="127.0.0.1"))


@pytest.mark.parametrize(("length", "remembered"), [(4096, True), (4097, False)])
def test_a_record_of_any_name_leaves_the_seat_readable(length, remembered):
    seat = replace(GUEST, record=Path("x" * length))
    assert JournalHeader.decode(seat.encode()) == (seat if remembered else GUEST)


def test_a_record_that_no_file_could_be_named_is_damage():
    with pytest.raises(UnreadableMatch):
        JournalHeader.decode(replace(GUEST, record=Path("a\0b")).encode())


@pytest.mark.parametrize(
    "seat", [GUEST, replace(GUEST, role=0, terms=Terms(), network=NetworkOptions(bind="::1"))]
)
def test_a_seat_that_states_no_role_hosts_if_it_has_terms(seat):
    stored = unpack(seat.encode())
    del stored["role"]
    assert JournalHeader.decode(pack(stored)) == seat


def test_the_stated_role_counts():
    assert not JournalHeader.decode(replace(GUEST, terms=Terms()).encode()).hosts
    with pytest.raises(UnreadableMatch):
        JournalHeader.decode(replace(GUEST, role=0).encode())
