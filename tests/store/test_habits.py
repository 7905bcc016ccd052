from pathlib import Path

import pytest

from ishido_link.engine import Rules, Terms
from ishido_link.store.files import StoreError
from ishido_link.store.habits import Distance, Habits, habits_path, keep_habits, load_habits, usual_habits

SAMPLE = Path(__file__).parent / "formats" / "habits-1.json"


def test_the_frozen_sample_is_read_and_written_again(home):
    home.mkdir()
    habits_path().write_bytes(SAMPLE.read_bytes())
    assert load_habits() == Habits(
        terms=Terms(Rules("beginner"), 45, 3, boards=2),
        timer_setting=30,
        distance=Distance.ANYWHERE,
        relays_explained=("relay.example:4001",),
    )
    keep_habits(terms=Terms(Rules("beginner"), 45, 3, "a seed is not kept", 2))
    assert habits_path().read_text() == SAMPLE.read_text()


def test_a_damaged_file_stops_nothing_and_is_kept(home):
    home.mkdir()
    habits_path().write_text("{")
    keep_habits(distance=Distance.ANYWHERE)
    assert (usual_habits(), habits_path().read_text()) == (Habits(), "{")
    with pytest.raises(StoreError, match=r"habits\.json"):
        load_habits()
