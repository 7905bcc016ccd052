from pathlib import Path

import pytest

from ishido_link.engine import Rules, Terms
from ishido_link.store.files import StoreError
from ishido_link.store.recent_choices import (
    Distance,
    RecentChoices,
    load_recent_choices,
    recent_choices,
    recent_choices_path,
    remember_choices,
)

SAMPLE = Path(__file__).parent / "formats" / "habits-1.json"


def test_the_frozen_sample_is_read_and_written_again(home):
    home.mkdir()
    recent_choices_path().write_bytes(SAMPLE.read_bytes())
    assert load_recent_choices() == RecentChoices(
        terms=Terms(Rules("beginner"), 45, 3, boards=2),
        timer_setting=30,
        distance=Distance.ANYWHERE,
        relays_explained=("relay.example:4001",),
    )
    remember_choices(terms=Terms(Rules("beginner"), 45, 3, "a seed is not kept", 2))
    assert recent_choices_path().read_text() == SAMPLE.read_text()


def test_a_damaged_file_stops_nothing_and_is_kept(home):
    home.mkdir()
    recent_choices_path().write_text("{")
    remember_choices(distance=Distance.ANYWHERE)
    assert (recent_choices(), recent_choices_path().read_text()) == (RecentChoices(), "{")
    with pytest.raises(StoreError, match=r"habits\.json"):
        load_recent_choices()
