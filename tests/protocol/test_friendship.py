import pytest

from ishido_link.engine import Terms
from ishido_link.engine.text import SEED_LIMIT
from ishido_link.protocol import friendship
from ishido_link.protocol.code import normalise_code
from ishido_link.protocol.guest import Guest
from ishido_link.protocol.match import Match
from tests.simulator.world import World

OURS, *OTHERS = (bytes([number]) * 32 for number in range(100))


def secrets_after_meeting(hosts, guests, **world):
    world = World(**world)
    world.host.friend_secrets, world.guest.friend_secrets = hosts, guests
    world.start().run_until(lambda: all(node.peer.seated for node in world.nodes))
    return [Match.restore(node.journal).view.friend_secret for node in world.nodes]


def test_strangers_come_away_with_one_secret_that_no_other_match_gives():
    first, second = (secrets_after_meeting([], [], seed=seed) for seed in (1, 2))
    assert first[0] == first[1] != second[0] == second[1]


def test_friends_know_each_other_at_a_table_with_a_fresh_code():
    assert secrets_after_meeting([*OTHERS[:40], OURS], [*OTHERS[40:], OURS]) == [OURS, OURS]


def test_the_last_of_500_friends_is_known_at_a_table_with_the_longest_terms():
    others = [number.to_bytes(32) for number in range(1, 1000)]
    world = World(terms=Terms(timer=600, seed="𝄞" * SEED_LIMIT, boards=2, marks=True))
    world.host.friend_secrets, world.guest.friend_secrets = [*others[:499], OURS], [*others[500:], OURS]
    world.start().run_until(lambda: all(node.peer.seated for node in world.nodes))
    assert [node.peer.view.friend_secret for node in world.nodes] == [OURS, OURS]


@pytest.mark.parametrize(
    ("hosts", "guests"),
    [([OURS], []), ([], [OURS]), ([*OTHERS * 6, OURS], [OURS])],
    ids=["the guest forgot", "the host forgot", "past the host's 500"],
)
def test_neither_knows_the_other_unless_both_do(hosts, guests):
    host, guest = secrets_after_meeting(hosts, guests)
    assert host == guest != OURS


def test_a_guest_cannot_pass_off_the_hosts_proofs_as_its_own(monkeypatch):
    monkeypatch.setattr(Guest, "_friend_proofs", lambda self, *_: self._terms_heard.friends)
    assert OURS not in secrets_after_meeting([OURS], [])


def test_a_proof_is_no_good_on_another_connection(monkeypatch):
    overheard = friendship.proof(OURS, 1, bytes(16))
    monkeypatch.setattr(Guest, "_friend_proofs", lambda self, *_: (overheard,))
    assert OURS not in secrets_after_meeting([OURS], [])


@pytest.mark.parametrize("role", [0, 1])
def test_without_the_feature_there_is_no_secret(role):
    assert secrets_after_meeting([OURS], [OURS], featureless=role) == [None, None]


def test_a_friends_code_is_one_that_any_table_takes():
    assert normalise_code(friendship.table_code(OURS)) == friendship.table_code(OURS)
