import subprocess
import sys
from datetime import date

import pytest

from ishido_link.store.files import StoreError
from ishido_link.store.scores import CATEGORIES, Score, delete_scores, enter_score, load_scores, scores_path

SOLITAIRE = CATEGORIES[0]


def score(points, name="Ada", category=SOLITAIRE, game=None):
    return Score(category, name, points, 1, 2, date(2025, 1, 1), game or f"{name} {points}")


def test_a_table_keeps_the_top_ten_with_the_older_of_equals_ahead():
    assert [enter_score(score(points)) for points in range(200, 210)] == [1] * 10
    assert enter_score(score(200, "Lin")) is None
    assert enter_score(score(205, "Lin")) == 6
    assert [entry.score for entry in load_scores()[SOLITAIRE]] == [
        209,
        208,
        207,
        206,
        205,
        205,
        204,
        203,
        202,
        201,
    ]


def test_only_solitaire_needs_a_hundred_points():
    assert enter_score(score(99)) is None
    assert enter_score(score(100)) == 1
    assert enter_score(score(0, category=CATEGORIES[-1])) is None
    assert enter_score(score(5, category=CATEGORIES[-1])) == 1


def test_one_game_keeps_its_best_ending():
    assert [enter_score(score(points, game="same")) for points in (200, 300, 250)] == [1, 1, None]
    assert load_scores()[SOLITAIRE] == [score(300, game="same")]


def test_deleting_is_not_misled_by_a_score_entered_meanwhile():
    enter_score(score(200))
    (shown,) = load_scores()[SOLITAIRE]
    enter_score(score(300))
    delete_scores(shown)
    assert load_scores()[SOLITAIRE] == [score(300)]


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ('"version": 1', '"version": 2', "upgrade"),
        ('"score": 200', '"score": "lots"', "score 1, score: expected"),
    ],
)
def test_a_newer_or_damaged_file_is_never_overwritten(old, new, complaint):
    enter_score(score(200))
    content = scores_path().read_text().replace(old, new)
    scores_path().write_text(content)
    with pytest.raises(StoreError, match=f"scores.json: .*{complaint}"):
        enter_score(score(300))
    assert scores_path().read_text() == content


RIVAL = """
import datetime, sys
from ishido_link.store.scores import *
enter_score(Score(CATEGORIES[-1], "warm", 1, 0, 0, datetime.date.today(), "warm"))
print(flush=True)
sys.stdin.read()
for category in CATEGORIES[:8]:
    for game in range(3):
        enter_score(Score(category, sys.argv[1], 100, 0, 0, datetime.date.today(), sys.argv[1] + str(game)))
"""


def test_copies_that_write_at_once_lose_nothing():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    rivals = [subprocess.Popen([sys.executable, "-c", RIVAL, name], **pipes) for name in "ABC"]
    for rival in rivals:
        rival.stdout.readline()
    for rival in rivals:
        rival.stdin.close()
    for rival in rivals:
        with rival:
            assert rival.wait(60) == 0
    assert [len(load_scores()[category]) for category in CATEGORIES[:8]] == [9] * 8
