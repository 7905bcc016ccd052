import itertools
import multiprocessing

import pytest

from ishido_link.bots.arena.contest import Contest, play_contest, play_game
from ishido_link.bots.arena.tally import BotTally, Tally
from ishido_link.engine import IshidoError

ENDLESS = Contest(("greedy",), 1_000_000, "arena")


def test_two_bots_play_each_deal_from_both_seats():
    contest = Contest(("greedy", "random"), 3, "arena")
    records = [play_game(contest, number).record for number in (1, 2, 3)]
    assert [record.players for record in records] == [contest.bots, contest.bots[::-1], contest.bots]
    assert [record.proof.number for record in records] == [1, 1, 2]
    assert all(record.first == 0 and record.verify().over for record in records)


def test_on_two_boards_each_game_has_a_deal_of_its_own():
    contest, tally = Contest(("greedy", "random"), 20, "arena", boards=2), Tally(2)
    for number in range(1, 21):
        tally.add(played := play_game(contest, number))
        assert (played.record.players, played.record.proof.number) == (contest.bots, number)
        assert played.record.verify().reason == "finished"
        assert [effort.moves for effort in played.efforts] == [len(b.moves) for b in played.record.boards]
    assert tally.bots[0].wins > tally.bots[1].wins
    with pytest.raises(IshidoError, match="two boards need two bots"):
        Contest(("greedy",), 1, "arena", boards=2)


def test_workers_give_the_same_games_in_the_same_order():
    contest = Contest(("greedy", "random"), 51, "arena")
    records = [played.record for played in play_contest(contest, jobs=2)]
    assert records == [play_game(contest, number).record for number in range(1, 52)]


def test_a_tally_follows_each_bot_from_seat_to_seat():
    contest, tally = Contest(("greedy", "random"), 60, "arena"), Tally(2)
    games = [play_game(contest, number) for number in range(1, 61)]
    for played in games:
        tally.add(played)
    winners = [each.record.players[each.result.winner] for each in games if each.result.winner is not None]
    greedy, random = tally.bots
    assert (greedy.wins, random.wins) == (winners.count("greedy"), winners.count("random"))
    assert greedy.draws == random.draws == 60 - len(winners)
    assert greedy.share.low > 0.5 > random.share.high
    assert greedy.effort.moves + random.effort.moves == sum(len(each.record.moves) for each in games)


@pytest.mark.parametrize(
    ("wins", "draws", "games", "expected"),
    [(81, 0, 263, (0.308, 0.2553, 0.3662)), (0, 0, 20, (0, 0, 0.1611)), (40, 20, 100, (0.5, 0.4038, 0.5962))],
)
def test_the_share_has_wilsons_interval(wins, draws, games, expected):
    assert BotTally([0] * games, wins=wins, draws=draws).share == pytest.approx(expected, abs=1e-4)


def test_the_mean_has_its_interval():
    assert BotTally(four_ways=[7, 9] * 50).mean_four_ways == pytest.approx((8, 7.803, 8.197), abs=1e-3)


def test_a_dead_worker_is_reported_and_the_others_are_stopped():
    before = set(multiprocessing.active_children())
    games = play_contest(ENDLESS, jobs=2)
    next(games)
    (set(multiprocessing.active_children()) - before).pop().kill()
    with pytest.raises(IshidoError, match="a worker process died"):
        list(games)
    assert set(multiprocessing.active_children()) == before


def test_a_worker_that_dies_while_it_starts_is_reported():
    before = set(multiprocessing.active_children())
    checks = itertools.count()

    def stop():
        check = next(checks)
        if check == 0:
            worker = (set(multiprocessing.active_children()) - before).pop()
            worker.kill()
            worker.join()
        return check > 20

    with pytest.raises(IshidoError, match="a worker process died"):
        list(play_contest(ENDLESS, jobs=2, stop=stop))
