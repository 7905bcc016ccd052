import pytest

from ishido_link import events
from ishido_link.protocol import outputs as out
from ishido_link.protocol.errors import NotNow
from ishido_link.protocol.wire import messages as m

from .scenes import agreed, begun, game_of, linked, place, reports, warnings


def absent_players(**terms):
    """Nobody confirms a pause unless the test does."""
    world, owner, other = begun(**terms)
    world.confirm = lambda node: None
    return world, owner, other


def ask(node):
    node.do(lambda peer: peer.play.ask_for_pause())


def confirm(node):
    node.do(node.world.say_ready)


def states(world):
    return [reports(node, events.PauseChanged)[-1] for node in world.nodes]


def paused(world):
    return [node.peer.play.pause.on for node in world.nodes]


def cut_for(world, seconds):
    world.network.cut(told=(0, 1))
    world.network.stall(seconds)
    world.wait(seconds)
    world.run_until(lambda: linked(world))


def test_one_asks_the_other_agrees_and_both_confirm():
    world, owner, other = absent_players(timer=10)
    ask(owner)
    world.wait(4)
    assert states(world) == [events.PauseChanged(False, asked_by=owner.role)] * 2
    ask(other)
    world.wait(100)
    confirm(owner)
    world.wait(100)
    assert states(world) == [events.PauseChanged(True, confirmed=(owner.role == 0, owner.role == 1))] * 2
    assert game_of(owner).moves == ()
    confirm(other)
    world.wait(0.1)
    assert states(world) == [events.PauseChanged(False)] * 2
    assert reports(owner, events.ClockSet)[-1].seconds == pytest.approx(6, abs=0.1)
    assert agreed(world, 1).moves[0].square is None
    assert not warnings(other)


def test_a_request_stops_no_clock_and_lapses():
    world, owner, other = absent_players(timer=20)
    ask(owner)
    world.wait(31)
    assert len(game_of(owner).moves) == 1
    assert states(world) == [events.PauseChanged(False)] * 2
    ask(other)
    world.wait(1)
    assert states(world) == [events.PauseChanged(False, asked_by=other.role)] * 2


def test_requests_that_cross_pause_the_game():
    world, _, _ = absent_players(timer=10)
    for node in world.nodes:
        ask(node)
    world.wait(1)
    assert paused(world) == [True, True]


@pytest.mark.parametrize("role", [0, 1])
def test_whoever_resumes_first_cannot_forfeit_unseen(role):
    world, _, _ = absent_players(timer=1)
    first, second = world.nodes[role], world.nodes[1 - role]
    for node in world.nodes:
        node.crash()
    first.start()
    confirm(first)  # with nobody there to hear it
    world.wait(600)
    second.start()
    world.run_until(lambda: linked(world))
    confirm(second)
    world.wait(60)
    assert (paused(world), game_of(first).moves) == ([True, True], ())
    confirm(first)
    agreed(world, 1)


def test_a_restart_of_one_program_pauses_both():
    world, _, other = absent_players(timer=10)
    other.crash()
    other.start()
    world.wait(5)
    assert states(world) == [events.PauseChanged(True)] * 2


@pytest.mark.parametrize(("seconds", "pauses"), [(15, False), (31, True)])
def test_only_a_long_cut_pauses(seconds, pauses):
    world, _, _ = absent_players(timer=60)
    cut_for(world, seconds)
    assert paused(world) == [pauses] * 2


def test_a_sleep_of_both_computers_pauses():
    world, _, _ = absent_players(timer=10)
    for node in world.nodes:
        node.sleep(3600, clock_runs=True)
    world.wait(3660)
    assert (paused(world), game_of(world.host).moves) == ([True, True], ())


def test_a_confirmation_does_not_outlive_its_connection():
    world, owner, other = absent_players(timer=10)
    cut_for(world, 31)
    confirm(owner)
    cut_for(world, 1)
    confirm(other)
    world.wait(1)
    assert paused(world) == [True, True]
    assert not states(world)[owner.role].confirmed[owner.role]


def test_in_a_pause_a_move_waits_and_a_resignation_does_not():
    world, owner, other = absent_players(timer=10)
    cut_for(world, 31)
    place(owner)
    world.wait(5)
    assert game_of(owner).moves == ()
    other.do(lambda peer: peer.play.resign(None))
    world.wait(1)
    assert reports(other, out.Finished)[0].game.result.winner == owner.role


def test_a_rematch_offered_before_a_restart_waits_for_its_player():
    world, owner, other = absent_players(timer=1)
    owner.do(lambda peer: peer.play.resign(None))
    world.wait(1)
    owner.do(world.ask_for_rematch)
    owner.crash()
    owner.start()
    world.wait(5)
    other.do(world.ask_for_rematch)
    world.wait(60)
    assert (owner.peer.view.number, game_of(owner).moves) == (2, ())
    assert states(world)[0].confirmed[other.role]


def test_an_untimed_game_never_pauses():
    world, owner, _ = absent_players()
    with pytest.raises(NotNow, match="untimed"):
        owner.peer.play.ask_for_pause()
    cut_for(world, 60)
    place(owner)
    agreed(world, 1)


@pytest.mark.parametrize("role", [0, 1])
def test_a_match_keeps_the_features_that_both_listed_when_it_began(role):
    world, owner, _ = absent_players(timer=10, featureless=role)
    for node in world.nodes:
        node.crash()
        node.features = world.nodes[1 - role].features
    world.start().run_until(lambda: linked(world))
    assert [node.peer.view.features for node in world.nodes] == [set(), set()]
    with pytest.raises(NotNow, match="cannot pause"):
        owner.peer.play.ask_for_pause()
    agreed(world, 1)


@pytest.mark.parametrize(
    ("message", "code", "terms"),
    [
        (m.Paused(), "unexpected", {"timer": 10}),
        (m.Proceed(), "unexpected", {"timer": 10}),
        (m.Pause(), "unexpected", {}),
        (m.Pause(), "malformed", {"timer": 10, "featureless": 0}),
    ],
)
def test_a_message_out_of_place_breaks_the_match(message, code, terms):
    world, owner, other = absent_players(**terms)
    world.referee.look_away()
    owner.do(lambda peer: peer.play.connection.send(message))
    world.wait(1)
    assert f"({code})" in str(reports(other, out.Stopped)[0].error)
