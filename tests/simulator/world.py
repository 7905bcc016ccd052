"""Two real state machines, two erratic players and a hostile network, all decided by one seed."""

from collections import Counter
from random import Random

from ishido_link import events
from ishido_link.engine import Level, Rules, Scoring, Terms
from ishido_link.protocol import outputs as out

from .network import Agenda, Network
from .node import Node
from .referee import Referee

PATIENCE_AT_THE_END_S = 30
TIME_TO_CONVERGE_S = 20_000


class World:
    """With no faults and no players: a test adds what it wants."""

    def __init__(self, terms=None, seed=0, latency_s=0.01, drift=0.0, featureless=None):
        """`featureless` is the role, if any, that lists no feature, as the first release did."""
        self.random = Random(seed)
        self.terms = terms or Terms()
        self.agenda = Agenda()
        self.network = Network(self.agenda, self.random, latency_s)
        self.referee = Referee(self)
        self.nodes = self.network.nodes = [
            Node(self, role, self.random.uniform(-drift, drift)) for role in (0, 1)
        ]
        self.host, self.guest = self.nodes
        if featureless is not None:
            self.nodes[featureless].features = ()
        self.refusals = 0

    def start(self):
        for node in self.nodes:
            node.start()
        return self

    def run_until(self, condition, limit_s=60):
        assert self.agenda.run_until(condition, limit_s), f"still not so after {limit_s} simulated seconds"

    def wait(self, seconds):
        self.agenda.run_until(lambda: False, seconds)

    def report(self, node, report):
        self.referee.saw_report(node, report)
        if isinstance(report, events.Offered):
            self.soon(node, lambda peer: peer.accept())
        elif isinstance(report, events.Lobby):
            self.soon(node, lambda peer: peer.play.ready())
        elif isinstance(report, events.PauseChanged) and report.paused and not report.confirmed[node.role]:
            self.confirm(node)

    def confirm(self, node):
        self.soon(node, lambda peer: peer.play.ready())

    def soon(self, node, action, delay_s=0.0):
        self.agenda.after(delay_s, node.act, node.life, action)

    def crash_at_write(self):
        return None

    def went_down(self, node):
        pass


class PlayedWorld(World):
    """Adds players who see the match through, and come back whenever their program has stopped."""

    resign_at_turn = None  # out of turn on one board; on two, both at once

    def report(self, node, report):
        super().report(node, report)
        match report:
            case events.Turn(game=game) if game.turn == self.resign_at_turn:
                self.soon(node, lambda peer: game.to_move != (peer.role,) and peer.play.resign(game.turn))
            case events.Turn(game=game) if node.role in report.awaited:
                self.take_turn(node, game, report.seconds)
            case out.Finished() if report.proof.number < self.terms.games:
                self.soon(node, lambda peer: peer.play.rematch(), self.pause())
            case out.Finished():
                self.soon(node, lambda peer: peer.leave(), PATIENCE_AT_THE_END_S)
            case out.Settled():
                self.soon(node, lambda peer: peer.leave(), self.pause())

    def pause(self):
        return 0.01

    def take_turn(self, node, game, seconds):
        self.place_after(self.pause(), node, game)

    def place_after(self, delay_s, node, game):
        # Compact play is what empties the pouch now and then.
        ours = game.board_of(node.role)
        square = max(ours.legal, key=lambda square: (ours.board.ways(square), self.random.random()))
        number = node.peer.match.current.number

        def place(peer):
            if peer.match.current.number == number:
                peer.play.place(square, game.turn)

        self.soon(node, place, delay_s)

    def went_down(self, node):
        self.agenda.after(0.5, node.start)

    def finished(self):
        gone = [node.gone_for_good for node in self.nodes]
        # One may never hear the other's last `done`. Its result stands all the same.
        return all(gone) or (any(gone) and all(self.terms.games in each for each in self.referee.endings))

    def play_out(self):
        self.start().run_until(self.finished, TIME_TO_CONVERGE_S)
        self.referee.check_the_end()
        return self


class StormyWorld(PlayedWorld):
    """Adds every kind of fault for a while. After that, the match must finish."""

    def __init__(self, seed, boards=None):
        random = Random(f"terms {seed}")
        rules = Rules(random.choice(list(Level)), random.choice(list(Scoring)))
        terms = Terms(
            rules,
            random.choice([None, 1, 2, 5, 20]),
            random.choice([1, 1, 2, 3]),
            random.choice([None, "s"]),
            boards or 1 + seed % 2,
        )
        super().__init__(terms, seed, latency_s=random.choice([0.001, 0.02, 0.2, 0.8]), drift=0.02)
        self.calm_at = random.choice([3, 30, 120, 300])
        self.fault_gap_s = random.choice([0.3, 3, 15]) if self.calm_at < 100 else random.choice([5, 20])
        self.crash_chance = random.choice([0, 0.01, 0.1])
        self.resign_chance = random.choice([0, 0.02, 0.2]) if terms.games == 1 else random.choice([0.03, 0.3])
        self.idle_chance = random.choice([0.02, 0.1, 0.6])
        self.faults = Counter()
        self.agenda.after(self.random.expovariate(1 / self.fault_gap_s), self._strike)

    @property
    def stormy(self):
        return self.agenda.now < self.calm_at

    def _strike(self):
        if not self.stormy:
            return
        random = self.random
        node, seconds = (
            random.choice(self.nodes),
            random.choice([0.5, 3, 6, 7.9, 9, 40]) * random.uniform(0.8, 1.2),
        )
        faults = {
            "reset": lambda: self.network.cut(told=(0, 1)),
            "half open": lambda: self.network.cut(told=random.choice([(), (0,), (1,)])),
            "stall": lambda: self.network.stall(seconds),
            "outage": lambda: (self.network.cut(), self.network.stall(seconds)),
            "sleep": lambda: node.sleep(seconds, clock_runs=True),
            "frozen clock": lambda: node.sleep(seconds, clock_runs=False),
            "crash": node.crash,
            "power cut": lambda: (self.network.cut(), node.crash()),
            "both crash": lambda: [each.crash() for each in self.nodes],
            "leave": lambda: node.do(lambda peer: peer.match and peer.leave()),
        }
        name = random.choice(list(faults))
        self.faults[name] += 1
        faults[name]()
        self.agenda.after(random.expovariate(1 / self.fault_gap_s), self._strike)

    def crash_at_write(self):
        if self.stormy and self.random.random() < self.crash_chance:
            self.faults["crash at a write"] += 1
            return self.random.choice(["before", "after"])
        return None

    def went_down(self, node):
        self.agenda.after(self.random.choice([0.1, 1, 12]), node.start)

    def pause(self):
        return self.random.choice([0, 0, 0.05, 1.5]) if self.stormy else 0

    def report(self, node, report):
        super().report(node, report)
        if isinstance(report, events.Turn) and self.random.random() < self.resign_chance / 2:
            together = self.random.random() < 0.3
            self.faults["both resign at once"] += together
            for each in self.nodes if together else [node]:
                self.soon(each, lambda peer: peer.play.resign(None), self.pause())
        if isinstance(report, events.Chosen) and self.stormy and self.random.random() < self.crash_chance:
            self.faults["crash between seal and reveal"] += 1
            self.agenda.after(0, self.random.choice(self.nodes).crash)

    def take_turn(self, node, game, seconds):
        dice = self.random.random()
        if seconds is None or not self.stormy or dice > self.idle_chance + 0.15:
            super().take_turn(node, game, seconds)
        elif dice > self.idle_chance + 0.1:
            self.referee.chosen_passes.add((node.role, node.peer.match.current.number, game.turn))
            self.soon(node, lambda peer: peer.play.pass_turn(game.turn))
        elif dice > self.idle_chance:
            self.faults["last-moment move"] += 1
            self.place_after(seconds / node.rate + self.random.uniform(-0.01, 0.01), node, game)
