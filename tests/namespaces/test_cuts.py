import pytest

from .games import BOT, CODE, ByHand, open_table
from .lab import wait_until
from .networks import OUTSIDE_IP

pytestmark = pytest.mark.namespaces


def begin(internet, *terms):
    """A game through a router, a few moves in, with the guest to play."""
    internet.forward_by_hand(7272, 7272)
    host, _ = open_table(internet.host, *BOT, *terms)
    guest = ByHand(internet.guest.ishido("join", f"{CODE}@{OUTSIDE_IP}"))
    guest.play(3)
    return host, guest


def test_a_move_made_in_a_short_cut_arrives(internet):
    host, guest = begin(internet)
    internet.cut()
    guest.place()
    wait_until(lambda: internet.packets_dropped() >= 3, "the move and its repeats are lost")
    internet.mend()
    assert guest.await_turn()
    guest.finish(host)


def test_a_long_cut_is_shown_on_both_sides_and_play_goes_on(internet):
    host, guest = begin(internet)
    internet.cut()
    guest.place()
    for program in (host, guest.guest):
        program.expect("link", state="lost")
    internet.mend()
    host.expect("link", state="up")
    assert guest.await_turn()
    assert guest.guest.seen("link")[-1]["state"] == "up"
    guest.finish(host)


def test_a_guest_whose_address_changes_plays_on(internet):
    host, guest = begin(internet)
    internet.guest.ip("address delete 203.0.113.30/24 dev eth0")
    internet.guest.ip("address add 203.0.113.31/24 dev eth0")
    guest.finish(host)
    assert [event["state"] for event in guest.guest.seen("link")][-1] == "up"


def test_a_host_whose_cable_is_pulled_plays_on(lan):
    host, _ = open_table(lan.host, *BOT)
    guest = ByHand(lan.guest.ishido("join", CODE))
    guest.play(3)
    lan.host.ip("link set eth0 down")
    for program in (host, guest.guest):
        program.expect("link", state="lost")
    lan.host.ip("link set eth0 up")
    guest.finish(host)
