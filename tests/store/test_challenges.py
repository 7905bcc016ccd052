import json
import shutil
from datetime import timedelta
from pathlib import Path

import pytest

from ishido_link.engine import Rules
from ishido_link.engine.challenges import find_challenges, read_token, token_of
from ishido_link.engine.challenges.daily import daily_seed
from ishido_link.store.challenges import game_of, mark_seen, share, share_text, take_in, unspoiled
from ishido_link.store.daily import Days, WeekRow, streak, week_table
from ishido_link.store.files import StoreError
from ishido_link.store.records import archive, read_record, stamped
from ishido_link.store.tournaments import (
    Entry,
    Finish,
    Origin,
    Tournament,
    delete_tournament,
    enrol,
    load_tournaments,
    reloaded,
    set_finish,
)
from tests.engine.whole_games import DAY, challenge, first, last, token

from .archive import archived_paths

FORMATS = Path(__file__).parent / "formats"
ADA, LIN, MAX = challenge(), challenge("Lin", first), challenge("Max", last)  # 118, 32 and 45 points
TODAY = Tournament.daily(DAY)


def chat(*games):
    return "\nsee you tomorrow\n".join(share_text(game).text for game in games)


def standings(tournament=TODAY):
    return [(place, name, finish.score) for place, name, finish in reloaded(tournament).standings]


def test_a_chat_brings_in_everyone_once_and_knows_our_own():
    share(ADA.record)
    intake = take_in(chat(LIN, ADA, MAX, LIN), "Ada")
    assert (intake.summary, intake.to_play) == ("2 new games, 1 of your own.", None)
    assert [record.result.scores for record in intake.arrivals[0].results] == [(118, 32), (118, 45)]
    assert take_in(chat(MAX), "Ada").summary == "No new game, 1 that you had already."
    assert standings() == [(1, "Ada", 118), (2, "Max", 45), (3, "Lin", 32)]
    records = [read_record(path) for path in archived_paths()]
    assert sorted(record.players for record in records) == [("Ada", "Lin"), ("Ada", "Max")]


def test_namesakes_stay_apart_even_from_us():
    share(ADA.record)
    take_in(chat(challenge("Ada", first), challenge("Ada", last)), "Ada")
    assert standings() == [(1, "Ada", 118), (2, "Ada", 45), (3, "Ada", 32)]
    assert [(row.is_own, row.total) for row in week_table(Days(), DAY)] == [
        (True, 118),
        (False, 45),
        (False, 32),
    ]


def test_of_several_deals_the_last_unplayed_one_is_to_play():
    share(ADA.record)
    intake = take_in(chat(challenge(seed="a"), challenge(seed="b"), challenge("Lin", seed="a"), LIN), "Ada")
    assert (intake.to_play.seed, intake.summary) == ("a", "4 new games on 3 deals.")


def test_a_later_attempt_is_assisted_does_not_count_and_is_known_as_ours():
    share(challenge("Ada", first).record)
    later = share(challenge("Ada B").record)
    assert read_token(later.token).notes == {"assisted": True}
    assert "assisted" in later.text
    assert share(challenge("Ada B").record) == later
    assert take_in(later.text, "Ada").summary == "No new game, 1 of your own."
    assert standings() == [(1, "Ada", 32)]


def test_on_a_daily_deal_assisted_games_rank_last_and_stay_out_of_the_week():
    take_in(chat(challenge(assisted=True), LIN), "Max")
    assert standings() == [(1, "Lin", 32), (2, "Ada", 118)]
    assert week_table(Days(), DAY) == [WeekRow("Lin", False, 32, 1, 0)]


def test_a_deal_once_played_as_solitaire_gives_the_result_at_once():
    archive(stamped(challenge(seed="café").record, "solitaire"), "solitaire-1")
    archive(stamped(challenge(seed="café", number=2).record, "solitaire"), "solitaire-2")
    intake = take_in(token("Lin", first, "café"), "Ada")
    assert (intake.to_play, intake.arrivals[0].results[0].players) == (None, ("Ada", "Lin"))


def test_a_deal_that_was_only_watched_is_still_to_play_but_seen():
    archive(stamped(challenge("master", seed="x").record, "solve"), "solve-1")
    assert take_in(token("Lin", first, "x"), "Ada").to_play.seen


def test_a_plain_tournament_keeps_version_1_until_a_token_joins_it():
    ada = challenge(seed="cup")
    cup = set_finish(enrol(Tournament("cup", 1, Rules()), ["Ada", "Zoë"]), "Ada", Finish.of(ada.game, False))
    assert list(json.loads(cup.path.read_bytes()).items())[1] == ("version", 1)
    archive(stamped(ada.record, "tournament"), "tournament-1")
    assert len(take_in(token("Lin", first, "cup"), "Ada").arrivals[0].results) == 1
    assert take_in(token("Lin", first, "cup"), "Zoë").to_play.to_play == ["Zoë"]
    assert json.loads(cup.path.read_bytes())["version"] == 2
    assert reloaded(cup).players["Ada"].token == token_of(ada)


def test_a_sync_tools_copies_merge_so_that_each_game_counts_once():
    take_in(chat(LIN), "Ada")
    before = TODAY.path.read_bytes()
    share(ADA.record)
    TODAY.path.rename(TODAY.path.with_stem(f"{TODAY.key} (conflicted copy)"))
    assert standings() == [(1, "Ada", 118), (2, "Lin", 32)]
    TODAY.path.write_bytes(before)
    assert take_in(chat(MAX, LIN, ADA), "Ada").summary == "1 new game, 1 that you had already, 1 of your own."
    assert load_tournaments() == ([reloaded(TODAY)], [])
    assert standings() == [(1, "Ada", 118), (2, "Max", 45), (3, "Lin", 32)]
    delete_tournament(TODAY)
    assert load_tournaments() == ([], [])


def test_a_copy_of_a_plain_tournament_fills_in_results():
    cup = enrol(Tournament("cup", 1, Rules()), ["Ada", "Lin"])
    before = cup.path.read_bytes()
    set_finish(cup, "Ada", Finish(90, 1, 4, False, DAY))
    cup.path.rename(cup.path.with_stem(f"{cup.key}.sync-conflict-1"))
    cup.path.write_bytes(before)
    (merged,), _ = load_tournaments()
    assert (merged.to_play, standings(cup)) == (["Lin"], [(1, "Ada", 90)])


def test_a_damaged_file_is_kept_and_stops_no_other_deal():
    share(ADA.record)
    TODAY.path.write_text("{")
    intake = take_in(chat(LIN, challenge(seed="x")), "Ada")
    assert (intake.to_play.seed, TODAY.path.read_text()) == ("x", "{")
    assert TODAY.path.name in intake.faults[0]


def test_a_stored_token_of_another_deal_is_damage():
    stranger = Entry("Lin", Finish.of(LIN.game, False, token(seed="x"), Origin.FRIEND))
    with pytest.raises(StoreError, match="the token of Lin is damaged"):
        game_of(TODAY, stranger)


def test_only_a_deal_that_waits_can_be_spoiled():
    other = challenge(seed="x")
    assert unspoiled(other.proof) == []
    assert len(unspoiled(other.proof, Rules())) == 1
    mark_seen(unspoiled(ADA.proof))
    assert unspoiled(ADA.proof) == []
    assert read_token(share(ADA.record).token).notes == {"assisted": True}


def test_the_streak_and_the_week():
    for back in (1, 2, 3, 5, 7):
        seed = daily_seed(DAY - timedelta(back))
        share(challenge(seed=seed).record)
        take_in(token("lin" if back == 5 else "Lin", first, seed), "Ada")
    days = Days()
    assert [streak(days, DAY + timedelta(ahead)) for ahead in (-1, 0, 1)] == [3, 3, 0]
    week = [days[DAY - timedelta(back)] for back in (1, 2, 3, 5)]
    ada, lin = week_table(days, DAY)
    assert ada == WeekRow("Ada", True, sum(day.players["Ada"].score for day in week), 4, ada.wins)
    assert (lin.name, lin.days, lin.total) == ("Lin", 4, sum(day.others[0].finish.score for day in week))
    assert ada.wins == sum(day.standings[0].name == "Ada" for day in week) > 0


def test_the_frozen_tokens():
    text = (FORMATS / "token-1.txt").read_text("utf-8")
    zoe = challenge("Zoë", seed="holly", number=2, rules=Rules("intermediate", "shih-dao"), assisted=True)
    assert list(find_challenges(text).challenges.values()) == [ADA, zoe]


def test_the_frozen_tournament():
    TODAY.path.parent.mkdir(parents=True)
    shutil.copy(FORMATS / "tournament-2.json", TODAY.path)
    kept = reloaded(TODAY)
    assert kept.players == {"Ada": Finish(118, 1, 4, False, DAY, token_of(ADA))}
    assert kept.others == [
        Entry("Lin", Finish(32, 0, 21, False, DAY, token_of(LIN), Origin.FRIEND)),
        Entry("novice", Finish(45, 0, 12, False, DAY, token("novice", last), Origin.BOT)),
    ]
    assert (kept.later_tokens, kept.seen) == ([token("Ada", first, assisted=True)], False)


def test_a_day_is_found_in_a_sync_tools_copy_alone_and_a_damaged_one_is_named():
    share(challenge().record)
    TODAY.path.rename(TODAY.path.with_name(f"{TODAY.path.stem} (Ada's conflicted copy).json"))
    before = Tournament.daily(DAY - timedelta(1))
    before.path.write_text("{")
    days = Days()
    assert (streak(days, DAY), days[DAY].players["Ada"].score) == (1, 118)
    assert [before.path.name in fault for fault in days.faults] == [True]
    assert load_tournaments(with_days=False) == ([], [])
