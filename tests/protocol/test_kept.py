"""What a player enters while the opponent is away outlives the program, and so does the match's chat."""

import pytest

from ishido_link import events
from ishido_link.protocol.errors import NotNow
from ishido_link.protocol.limits import CHAT_BACKLOG, CHAT_ENTRY_LIMIT, CHAT_KEPT

from .scenes import agreed, begun, game_of, linked, place, reports


def say(node, *lines):
    for line in lines:
        node.do(lambda peer, line=line: peer.chat.add(line))


def adjourn(world, node):
    node.do(lambda peer: peer.leave())
    world.run_until(lambda: node.peer is None)
    world.wait(1)
    node.reports.clear()


def heard(node):
    return [said.text for said in reports(node, events.Chat) if said.player != node.role]


def enter(node, square):
    node.do(lambda peer: peer.play.place(square, None))


@pytest.mark.parametrize("timer", [None, 60])
@pytest.mark.parametrize("boards", [1, 2])
def test_the_last_move_entered_is_shown_and_played_after_adjourning(boards, timer):
    world, *_ = begun(boards=boards, timer=timer)
    owner = world.nodes[game_of(world.host).to_move[0]]
    other = world.nodes[1 - owner.role]
    first_thought, square = game_of(owner).board_of(owner.role).legal[:2]
    adjourn(world, other)
    enter(owner, first_thought)
    enter(owner, square)
    adjourn(world, owner)

    world.start()
    assert reports(owner, events.Turn)[0].entered == events.Chosen(owner.role, square)
    assert reports(other, events.Turn)[0].entered is None
    if boards == 2:
        enter(other, square)
    world.run_until(lambda: reports(owner, events.Turn)[-1].game.turn == game_of(other).turn == 2)
    assert game_of(other).board_of(owner.role).moves[0].square == square
    assert reports(owner, events.Turn)[-1].entered is None


def test_a_pass_entered_in_a_pause_survives_a_crash():
    world, owner, _ = begun(timer=60)
    world.confirm = lambda node: None
    for node in world.nodes:
        node.do(lambda peer: peer.play.ask_for_pause())
    world.run_until(lambda: owner.peer.play.pause.on)
    world.referee.chosen_passes.add((owner.role, 1, 1))
    owner.do(lambda peer: peer.play.pass_turn(None))
    owner.crash()
    del world.confirm
    world.start()
    assert reports(owner, events.Turn)[-1].entered == events.Chosen(owner.role, None)
    world.run_until(lambda: linked(world))
    for node in world.nodes:
        world.confirm(node)
    world.run_until(lambda: game_of(owner).moves, limit_s=5)
    assert agreed(world, 1).moves[0].square is None


def test_lines_are_shown_as_waiting_until_they_are_delivered_once():
    world, owner, other = begun()
    adjourn(world, other)
    say(owner, "back at six", "or seven")
    assert reports(owner, events.ChatWaiting)[-1].lines == ("back at six", "or seven")
    assert not reports(owner, events.Chat)
    adjourn(world, owner)

    owner.start()
    assert reports(owner, events.ChatWaiting)[-1].lines == ("back at six", "or seven")
    other.start()
    world.wait(5)
    assert reports(owner, events.ChatWaiting)[-1].lines == ()
    owner.crash()
    world.start().wait(5)
    assert linked(world) and heard(other) == ["back at six", "or seven"]


def test_a_line_is_not_trusted_to_a_connection_that_has_gone_quiet():
    world, owner, other = begun()
    world.network.cut()
    world.network.stall(20)
    world.wait(4)
    assert owner.peer.linked
    say(owner, "still there?")
    world.run_until(lambda: heard(other) == ["still there?"])


def test_the_line_beyond_the_backlog_is_refused_and_the_rest_are_kept():
    world, owner, other = begun()
    adjourn(world, other)
    lines = [f"line {number}" for number in range(CHAT_BACKLOG)]
    say(owner, *lines)
    with pytest.raises(NotNow, match="20 lines wait"):
        owner.peer.chat.add("one too many")
    adjourn(world, owner)
    world.start().wait(10)
    assert heard(other) == lines


def test_the_chat_comes_back_after_a_rematch_and_a_restart():
    world, owner, other = begun()
    say(owner, "good luck")
    world.wait(1)
    say(other, "grüß dich")
    owner.do(lambda peer: peer.play.resign(None))
    world.wait(1)
    for node in world.nodes:
        node.do(world.ask_for_rematch)
    world.wait(1)
    for node in world.nodes:
        node.crash()
    world.start()
    said = (events.Chat(owner.role, "good luck"), events.Chat(other.role, "grüß dich"))
    for node in world.nodes:
        assert node.peer.match.current.number == 2
        assert reports(node, events.ChatRestored) == [events.ChatRestored(said)]


def test_endless_chat_keeps_the_journal_small_and_the_game_whole():
    world, owner, other = begun()
    place(owner)
    game = agreed(world, 1)
    lines = [f"line {number}" for number in range(CHAT_ENTRY_LIMIT + 50)]
    for line in lines:
        say(owner, line)
        world.wait(0.21)
    for node in world.nodes:
        assert len(node.journal) < CHAT_ENTRY_LIMIT
        node.crash()
    world.start()
    for node in (owner, other):
        assert [said.text for said in reports(node, events.ChatRestored)[0].lines] == lines[-CHAT_KEPT:]
        assert game_of(node) == game
