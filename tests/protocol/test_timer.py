import pytest

from ishido_link import events
from ishido_link.engine import IllegalMove, Move, Reason
from ishido_link.protocol import outputs as out
from ishido_link.protocol.errors import NotNow
from ishido_link.protocol.playing.play import Play

from .scenes import agreed, begun, game_of, linked, losses, place, reports, warnings


def test_a_slow_player_is_skipped_and_the_stone_goes_on():
    world, owner, _ = begun(timer=10)
    stone = game_of(owner).touchstone
    world.wait(9.9)
    assert game_of(owner).moves == ()
    world.wait(0.2)
    game = agreed(world, 1)
    assert (game.moves, game.touchstone) == ((Move(owner.role),), stone)


def test_the_fourth_pass_forfeits():
    world, _, other = begun(timer=1)
    game = agreed(world, 7)
    assert (game.reason, game.result.winner) == (Reason.FORFEIT, other.role)
    assert all(reports(node, out.Finished) for node in world.nodes)


def test_a_placement_resets_the_count():
    world, owner, _ = begun(timer=1)
    agreed(world, 6)
    place(owner)
    game = agreed(world, 8)
    assert game.standings[owner.role].passes == 0
    assert game.result.winner == owner.role


def test_an_untimed_game_has_no_passing():
    world, owner, _ = begun()
    world.wait(700)
    assert game_of(owner).moves == ()
    assert linked(world)
    with pytest.raises(IllegalMove):
        owner.peer.play.pass_turn(None)


def test_lag_costs_a_player_no_time():
    world, owner, other = begun(latency_s=1.0, timer=5)
    place(owner)
    world.run_until(lambda: game_of(other).moves)
    world.wait(4.9)
    place(other)
    assert agreed(world, 2).moves[1].square is not None


def test_a_move_after_the_skip_is_refused():
    world, owner, _ = begun(timer=2)
    world.wait(2.1)
    with pytest.raises(NotNow, match="meant for turn 1"):
        owner.peer.play.place(game_of(owner).legal[0], 1)


def test_clocks_pause_while_the_link_is_lost_and_keep_the_time_used():
    world, owner, _ = begun(timer=10)
    world.wait(4)
    world.network.cut(told=(0, 1))
    world.network.stall(300)
    world.wait(300)
    world.run_until(lambda: linked(world))
    assert game_of(owner).moves == ()
    assert reports(owner, events.ClockSet)[-1].seconds == pytest.approx(6, abs=0.1)


def test_a_crash_gives_back_at_most_a_heartbeat_of_time():
    world, owner, _ = begun(timer=30)
    world.wait(11)
    owner.crash()
    owner.start()
    assert 19 <= reports(owner, events.Turn)[-1].seconds <= 21.1


@pytest.mark.parametrize("clock_runs", [True, False])
@pytest.mark.parametrize("seconds", [4, 7, 120])
def test_sleep_is_not_charged(clock_runs, seconds):
    world, owner, other = begun(timer=3)
    owner.sleep(seconds, clock_runs)
    world.wait(seconds + 1)
    assert game_of(owner).moves == ()
    agreed(world, 1)
    assert warnings(other) == []


def test_many_short_sleeps_are_not_mistaken_for_overtime():
    world, owner, other = begun(timer=20)
    while not game_of(owner).moves:
        owner.sleep(5, clock_runs=True)
        world.wait(5.3)
    assert world.agenda.now > 20 + 15
    assert warnings(other) == []


def test_an_owner_that_never_passes_is_overtime_but_does_not_forfeit(monkeypatch):
    world, _, other = begun(timer=5)
    world.referee.look_away()
    monkeypatch.setattr(Play, "_our_move", lambda self, now: None)
    world.wait(19.9)
    assert warnings(other) == []
    world.wait(2.2)
    assert "overtime" in warnings(other)[0].text
    assert losses(other)
    assert game_of(other).moves == ()


def test_the_time_for_which_an_ack_is_held_back_counts_towards_overtime(monkeypatch):
    world, owner, _ = begun(timer=5)
    world.referee.look_away()
    monkeypatch.setattr("ishido_link.protocol.wire.heartbeat.Heartbeat.suspect", lambda self, now: False)
    place(owner)
    world.network.stall(5)
    monkeypatch.setattr(Play, "_our_move", lambda self, now: None)
    world.wait(19.9)
    assert warnings(owner) == []
    world.wait(2.2)
    assert "overtime" in warnings(owner)[0].text


def test_a_move_that_comes_late_out_of_a_silence_is_taken_with_a_warning(monkeypatch):
    world, owner, other = begun(timer=5)
    world.referee.look_away()
    monkeypatch.setattr(Play, "_our_move", lambda self, now: self._requests.move)
    monkeypatch.setattr("ishido_link.protocol.wire.heartbeat.Heartbeat.suspect", lambda self, now: False)
    world.wait(19)
    world.network.stall(5)
    place(owner)
    agreed(world, 1)
    assert "overtime" in warnings(other)[0].text
    assert not losses(other)
