from dataclasses import replace
from pathlib import Path

import pytest

from ishido_link.net.match_file import Whereabouts
from ishido_link.protocol.match import UnreadableMatch

GUEST = Whereabouts(name="Ada", code="", host="127.0.0.1", port=7272)


@pytest.mark.parametrize(("length", "remembered"), [(4096, True), (4097, False)])
def test_a_record_of_any_name_leaves_the_seat_readable(length, remembered):
    seat = replace(GUEST, record=Path("x" * length))
    assert Whereabouts.decode(seat.encode()) == (seat if remembered else GUEST)


def test_a_record_that_no_file_could_be_named_is_damage():
    with pytest.raises(UnreadableMatch):
        Whereabouts.decode(replace(GUEST, record=Path("a\0b")).encode())
