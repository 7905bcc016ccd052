"""Watches both peers, and raises AssertionError the moment that a promise is broken."""

from collections import defaultdict

from ishido_link import events
from ishido_link.engine import Record
from ishido_link.engine.clock import LONGEST_STEP_S
from ishido_link.protocol import messages as m
from ishido_link.protocol import outputs as out


class Referee:
    def __init__(self, world):
        self.world = world
        self.endings = ({}, {})  # for each peer: a game's number -> the finished game
        self.chosen_passes = set()
        self._said = {}
        self._stones = {}
        self._played_s = defaultdict(float)
        self._last_step = [0.0, 0.0]

    def look_away(self):
        """For a test whose peers are not honest."""
        self.saw_sent = self.saw_report = lambda node, what: None

    def before_step(self, node):
        """Add up the time in which an owner was awake and linked: no more may be charged to it."""
        elapsed, self._last_step[node.role] = node.reading - self._last_step[node.role], node.reading
        if node.peer.linked and (current := node.peer.match.current).owner == node.role:
            self._played_s[current.number, len(current.entries) + 1] += min(elapsed, LONGEST_STEP_S)

    def saw_sent(self, node, message):
        assert not isinstance(message, m.Error), f"an honest peer was accused: {message}"
        if isinstance(message, m.Entry | m.Ack):
            key = (message.game, message.turn, isinstance(message, m.Ack))
            assert self._said.setdefault(key, message) == message, f"{message} contradicts {self._said[key]}"
        if isinstance(message, m.Pass) and (message.game, message.turn) not in self.chosen_passes:
            played_s = self._played_s[message.game, message.turn]
            assert played_s >= self.world.terms.timer - 0.01, f"{message} skipped a player after {played_s} s"

    def saw_report(self, node, report):
        match report:
            case events.Notice():
                assert "overtime" not in report.text, "an honest peer was called overtime"
            case out.Stopped() if report.error:
                # A first join gives up on a host that is down, and its player tries again.
                assert not node.journal, f"the match ended with: {report.error}"
            case events.Turn(game=game):
                key = (node.peer.match.current.number, game.stones_left)
                assert self._stones.setdefault(key, game.touchstone) == game.touchstone, "the stones changed"
            case out.Finished(game=game):
                number = report.proof.number
                assert self.endings[node.role].setdefault(number, game) == game, "a result changed"
                Record.of(game, "hg", timer=self.world.terms.timer, proof=report.proof).verify()

    def check_the_end(self):
        assert self.endings[0] == self.endings[1], "the peers disagree"
        assert sorted(self.endings[0]) == list(range(1, self.world.terms.games + 1)), "a game is missing"
        for (number, turn, is_ack), message in self._said.items():
            if not is_ack and not isinstance(message, m.Resign):
                move = self.endings[0][number].moves[turn - 1]
                assert move.square == getattr(message, "square", None), f"{message} was lost"
