"""The feature `addresses`: moving from a relay to a direct connection, and back."""

from itertools import pairwise

import pytest

from ishido_link import events
from ishido_link.protocol import outputs
from ishido_link.protocol.wire import messages as m
from tests.simulator.storm import StormyWorld
from tests.simulator.world import World

from .scenes import begun, linked, losses, reports, warnings

HOME = ("192.0.2.7:7272",)


def relayed(world, addresses=HOME):
    world.network.relayed, world.host.addresses = True, addresses
    return world


def routes(node):
    return [change.relayed for change in reports(node, events.RouteChanged)]


def sent(node, kind):
    return [message for message in node.sent if isinstance(message, kind)]


@pytest.mark.parametrize("seed", range(8))
def test_the_move_is_no_loss_of_the_link_and_the_relay_takes_over_again(seed):
    world = relayed(World(seed=seed), (*HOME, "[2001:db8::1]:7272")).start()
    world.wait(5)
    for node in world.nodes:
        assert (routes(node), losses(node), warnings(node)) == ([True, False], [], [])
    world.network.offered_work = False
    world.network.cut()
    world.wait(5)
    assert linked(world) and [routes(node) for node in world.nodes] == [[True, False, True]] * 2


@pytest.mark.parametrize("leaver", [0, 1], ids=["host", "guest"])
def test_a_goodbye_is_heard_at_any_moment_of_the_move(leaver):
    for after_ms in range(0, 200, 5):
        world = relayed(World()).start()
        world.run_until(lambda world=world: reports(world.host, events.Lobby))
        world.wait(after_ms / 1000)
        world.nodes[leaver].do(lambda peer: peer.leave(discard=True))
        world.wait(5)
        assert reports(world.nodes[1 - leaver], outputs.Stopped), after_ms


def test_addresses_that_do_not_work_are_tried_ever_more_rarely():
    world = relayed(World())
    world.network.offered_work = False
    world.start().wait(920)
    gaps = [round(later - earlier, -1) for earlier, later in pairwise(world.network.offered)]
    assert gaps == [10, 20, 40, 80, 160, 300, 300]
    assert linked(world) and not losses(world.guest) and not warnings(world.guest)


def test_a_guest_who_only_reads_the_terms_learns_no_address():
    world = relayed(World())
    world.report = lambda node, report: None
    world.start().wait(5)
    assert sent(world.host, m.Terms) and not sent(world.host, m.Addresses)


@pytest.mark.parametrize("featureless", [0, 1])
def test_without_the_feature_the_link_stays_on_the_relay(featureless):
    world = relayed(World(featureless=featureless)).start()
    world.wait(5)
    assert linked(world) and routes(world.guest) == [True] and not sent(world.host, m.Addresses)


def test_a_host_cannot_make_its_guest_dial_without_end():
    world = relayed(World())
    world.network.offered_work = False
    world.start()
    for port in range(1, 20):
        world.wait(1)
        offer = m.Addresses((f"192.0.2.7:{port}",) * 64)
        world.host.do(lambda peer, offer=offer: peer.play.connection.send(offer))
    assert len(world.network.offered) <= 1 + 8


def test_new_lists_cannot_send_a_guest_to_more_than_eight_addresses():
    world, dialled = relayed(World(), ()), []
    dial = world.network.dial
    world.network.offered_work = False
    world.network.dial = lambda offered: (dialled.append(offered), dial(offered))
    world.start().wait(1)
    lists = [tuple(f"192.0.2.{host}:{port}" for port in range(1, 6)) for host in (1, 2, 3)]
    for addresses in [*lists, lists[0]]:
        world.host.do(lambda peer, offer=addresses: peer.play.connection.send(m.Addresses(offer)))
        dialled_before = len(dialled)
        world.wait(30)
    assert set(dialled) - {None} == {*lists[0], *lists[1][:3]}
    assert set(dialled[dialled_before:]) == set(lists[0])


def test_a_guest_may_not_send_addresses():
    world, _, _ = begun()
    with pytest.raises(AssertionError, match=r"accused: .*unexpected.*only a host sends"):
        world.guest.do(lambda peer: peer.play.connection.send(m.Addresses(HOME)))
        world.wait(1)


@pytest.mark.parametrize("first", [0, pytest.param(10, marks=pytest.mark.slow)])
def test_peers_agree_after_a_storm_with_moves_between_routes(first):
    worlds = [relayed(StormyWorld(seed)).play_out() for seed in range(first, 10 + 5 * first)]
    assert any(routes(world.guest)[:3] == [True, False, True] for world in worlds)
