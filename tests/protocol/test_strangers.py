"""The host against everyone who is not its guest, with no network in between."""

import itertools
from random import Random

import pytest

from ishido_link import events
from ishido_link.engine import Terms
from ishido_link.net.tcp import origin_of
from ishido_link.protocol import guest as guest_module
from ishido_link.protocol import outputs as out
from ishido_link.protocol.errors import CodeNeeded, WrongCode
from ishido_link.protocol.guest import Guest
from ishido_link.protocol.host import Host
from ishido_link.protocol.wire import messages as m
from tests.simulator.world import World

from .scenes import reports


class Lobby:
    def __init__(self, code="right"):
        self.random = Random(0)
        self.now = 0.0
        self.host = Host("Host", code, Terms(), None, self.random.randbytes, self.now)
        self.guests = {}
        self.reports = {self.host: []}
        self.closed = set()
        self.numbers = itertools.count()

    def knock(self, address="stranger", data=b""):
        number = next(self.numbers)
        self.host.connected(number, address)
        self.host.received(number, data)
        self.settle()
        return number

    def join(self, code, address="friend"):
        guest = Guest("Guest", code, None, self.random.randbytes, self.now)
        guest.outputs()
        self.reports[guest] = []
        number = self.knock(address)
        self.guests[number] = guest
        guest.connected(number, "host")
        self.settle()
        return guest

    def settle(self):
        while outputs := [(peer, each) for peer in self.reports for each in peer.outputs()]:
            for peer, output in outputs:
                if isinstance(output, events.Event):
                    self.reports[peer].append(output)
                elif isinstance(output, out.Send | out.Close):
                    other = self.guests.get(output.connection) if peer is self.host else self.host
                    if isinstance(output, out.Close):
                        self.closed.add(output.connection)
                    if other and isinstance(output, out.Send):
                        other.received(output.connection, output.data)
                    elif other:
                        other.closed(output.connection)

    def wait(self, seconds):
        for _ in range(round(seconds * 10)):
            self.now += 0.1
            for peer in self.reports:
                peer.tick(self.now)
            self.settle()

    def told(self, peer, kind):
        return [report for report in self.reports[peer] if isinstance(report, kind)]

    def error(self, guest):
        return self.told(guest, out.Stopped)[0].error


def test_a_wrong_code_is_told_to_both_and_the_host_keeps_waiting():
    lobby = Lobby()
    assert isinstance(lobby.error(lobby.join("wrong")), WrongCode)
    assert "wrong code" in lobby.told(lobby.host, events.Notice)[0].text
    guest = lobby.join("right")
    lobby.wait(1.1)
    assert lobby.told(guest, events.Offered)
    assert lobby.told(lobby.host, events.Notice)[-1] == events.Notice("A guest is reading the terms.")


def test_a_table_that_hangs_up_after_each_proof_gets_three(monkeypatch):
    monkeypatch.setattr(Host, "_judge", lambda self, connection, proof: self._drop(connection, ""))
    world = World().start()
    world.wait(120)
    assert sum(isinstance(message, m.Proof) for message in world.guest.sent) == 3
    assert "guessing at the code" in str(reports(world.guest, out.Stopped)[0].error)


def test_a_missing_code_costs_no_guess_and_a_needless_one_is_never_dropped():
    lobby = Lobby()
    assert isinstance(lobby.error(lobby.join("")), CodeNeeded)
    assert lobby.told(lobby.host, events.Notice) == []
    lobby = Lobby(code="")
    assert "has none" in str(lobby.error(lobby.join("right")))


def test_an_address_gets_one_guess_a_second_and_others_do_not_wait():
    lobby = Lobby()
    guessers = [lobby.join("wrong", "stranger") for _ in range(10)]
    assert lobby.told(lobby.join("right"), events.Offered)
    lobby.wait(3.5)
    assert sum(guesser.stopped for guesser in guessers) == 4


def test_a_guest_behind_a_burst_of_guesses_from_its_own_address_waits_a_second():
    lobby = Lobby()
    for _ in range(30):
        lobby.join("wrong", "shared")
    guest = lobby.join("right", "shared")
    lobby.wait(1.1)
    assert lobby.told(guest, events.Offered)


def test_the_address_with_most_connections_gives_up_its_oldest():
    lobby = Lobby()
    patient = lobby.knock("friend")
    crowd = [lobby.knock() for _ in range(500)]
    assert lobby.closed == set(crowd[:-63])
    lobby.wait(9.8)
    assert patient not in lobby.closed
    lobby.wait(0.3)
    assert lobby.closed == {patient, *crowd}


@pytest.mark.parametrize("data", [b"GET / HTTP/1.1\r\n\r\n", b"\x16\x03\x01\x02\x00", b"\0\0", b"\0\x01\xc1"])
def test_nonsense_is_dropped_at_once(data):
    lobby = Lobby()
    assert lobby.knock(data=data) in lobby.closed


def test_the_host_hears_that_a_guest_declined():
    lobby = Lobby()
    lobby.join("right").leave()
    lobby.settle()
    assert "saw the terms and left" in lobby.told(lobby.host, events.Notice)[-1].text
    assert lobby.told(lobby.join("right"), events.Offered)


def test_the_host_hears_that_a_guest_vanished_while_reading():
    lobby = Lobby()
    lobby.join("right")
    lobby.host.closed(*lobby.guests)
    lobby.settle()
    assert "saw the terms and left" in lobby.told(lobby.host, events.Notice)[1].text


def test_a_third_player_is_told_that_the_table_is_taken():
    lobby = Lobby()
    guest, dithering = lobby.join("right"), lobby.join("right")
    guest.accept()
    lobby.settle()
    assert not lobby.told(dithering, events.LinkChanged)[0].up
    assert "taken" in str(lobby.error(lobby.join("right")))
    assert lobby.host.linked


def test_a_version_mismatch_names_both_versions_on_both_sides(monkeypatch):
    monkeypatch.setattr(guest_module, "VERSIONS", (7,))
    lobby = Lobby()
    guest = lobby.join("right")
    assert "version 7 and this program speaks version 1" in lobby.told(lobby.host, events.Notice)[0].text
    assert "the host speaks protocol version 1 and this program" in str(lobby.error(guest))


def test_a_flood_costs_the_link_but_not_the_match():
    lobby = Lobby()
    guest = lobby.join("right")
    guest.accept()
    lobby.settle()
    for number in range(300):
        guest.play.connection.send(m.Chat(f"spam {number}"))
    lobby.settle()
    assert len(lobby.told(lobby.host, events.Chat)) == 20
    assert "flood" in lobby.told(lobby.host, events.LinkChanged)[0].text
    assert not lobby.host.stopped


@pytest.mark.parametrize(
    ("host", "origin"),
    [
        ("192.0.2.7", "192.0.2.7"),
        ("::ffff:192.0.2.7", "192.0.2.7"),
        ("2001:db8:1:2:3:4:5:6", "2001:db8:1:2::/64"),
        ("fe80::1%eth0", "fe80::/64"),
    ],
)
def test_an_ipv6_household_counts_as_one_address(host, origin):
    assert origin_of(host) == origin
