"""One side resumes from a backup. Nobody is accused, nothing is lost, and the newer files mend it."""

import pytest

from ishido_link import events
from ishido_link.engine import Terms
from ishido_link.protocol import outputs as out
from ishido_link.protocol.errors import OlderCopy
from tests.simulator.world import World

from .scenes import agreed, game_of, linked, place, reports


def owner_of(world):
    return world.nodes[game_of(world.host).player]


def history(role, featureless=None):
    """A world some way into its second game, and every journal that this role has had since it sat down."""
    world, copies = World(Terms(games=2), featureless=featureless).start(), []

    def settle():
        def note():
            node = world.nodes[role]
            if node.peer.seated and node.journal not in copies:
                copies.append(list(node.journal))

        world.agenda.run_until(note, 1)

    def play_three():
        for _ in range(3):
            settle()
            place(owner_of(world))
        settle()

    play_three()
    world.host.do(lambda peer: peer.play.resign(None))
    for node in world.nodes:
        settle()
        node.do(lambda peer: peer.play.rematch())
    play_three()
    world.referee.look_away()
    return world, copies


def restart_from(node, journal):
    node.crash()
    node.journal = list(journal)
    node.reports.clear()
    node.start()


@pytest.mark.parametrize("role", [0, 1])
def test_every_older_copy_is_named_and_the_newer_one_goes_on(role):
    world, copies = history(role)
    behind, ahead = world.nodes[role], world.nodes[1 - role]
    assert len(copies) > 15
    for copy in copies[:-2]:  # a lost `ack` is simply sent again
        ahead.reports.clear()
        restart_from(behind, copy)
        world.wait(5)
        [stopped] = reports(behind, out.Stopped)
        assert stopped.resumable
        assert str(stopped.error).startswith("your files are behind")
        assert "files are behind yours" in reports(ahead, events.Notice)[0].text
        assert not ahead.peer.stopped
    restart_from(behind, copies[-1])
    world.run_until(lambda: linked(world))
    place(owner_of(world))
    agreed(world, 4)


def test_without_the_feature_both_stop_and_both_keep_the_match():
    world, copies = history(1, featureless=1)
    restart_from(world.guest, copies[-4])
    world.wait(5)
    for node in world.nodes:
        [stopped] = reports(node, out.Stopped)
        assert stopped.resumable
        assert isinstance(stopped.error, OlderCopy)
    restart_from(world.guest, copies[-1])
    world.start().run_until(lambda: linked(world))
