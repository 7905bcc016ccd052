"""An earlier release and today's program share one data folder, as they may through a sync tool."""

import pytest

from ishido_link.engine.challenges import token_of
from ishido_link.store.challenges import take_in
from ishido_link.store.tournaments import load_tournaments
from tests.engine.whole_games import DAY, challenge, first, token
from tests.processes import run

from .test_files import events

pytestmark = pytest.mark.slow


def moves_of(game, count=None):
    return "".join(f'{{"place": "{move.square}"}}\n' for move in game.game.moves[:count])


def contents(home):
    return {path: path.read_bytes() for path in home.glob("*/*.json")}


def test_a_releases_tournament_goes_on_and_then_meets_a_challenge(release):
    ada, lin = challenge(seed="holly"), challenge("Lin", first, "holly")
    tournament = ("play", "tournament", "--seed", "holly")
    events(*tournament, "--players", "Ada", "Lin", program=release, input=moves_of(ada))
    events(*tournament, input=moves_of(lin))
    assert events("scores", "--standings", program=release) == events("scores", "--standings")

    (arrival,) = take_in(f"{token('Max', first, 'holly')} {token_of(ada)}", "Ada").arrivals
    assert (arrival.own, [record.players for record in arrival.results]) == (1, [("Ada", "Max")])
    assert [each.name for each in load_tournaments()[0][0].standings] == ["Lin", "Max", "Ada"]


@pytest.mark.parametrize("is_daily", [True, False])
def test_a_release_neither_misreads_nor_changes_an_attempt(release, home, is_daily):
    ada = challenge() if is_daily else challenge(seed="holly")
    deal = ("daily", "--date", DAY) if is_daily else ("challenge", token("Lin", first, "holly"))
    events("play", *deal, "--name", "Ada", input=moves_of(ada, 3))
    before = contents(home)
    for command in (
        ("scores", "--standings"),
        ("play", "--continue", "--bot", "greedy"),
        ("play", "tournament", "--seed", ada.proof.seed, "--players", "Max", "--bot", "greedy"),
    ):
        refused = run(*command, "--json", program=release)
        assert (refused.returncode, "version" in refused.stderr) == (1, True), refused.stderr
    assert contents(home) == before
