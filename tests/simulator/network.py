"""Simulated time, and a simulated TCP that splits, delays, stalls and loses connections."""

import heapq
import itertools

from ishido_link.engine import IshidoError
from ishido_link.protocol.limits import RELAYED

CONNECT_S = 10


class Agenda:
    def __init__(self):
        self.now = 0.0
        self._queue = []
        self._order = itertools.count()

    def at(self, time, action, *arguments):
        heapq.heappush(self._queue, (max(time, self.now), next(self._order), action, arguments))

    def after(self, delay, action, *arguments):
        self.at(self.now + delay, action, *arguments)

    def run_until(self, condition, limit_s):
        """Whether the condition came true within this much simulated time."""
        end = self.now + limit_s
        while not condition():
            if not self._queue or self._queue[0][0] > end:
                self.now = end
                return False
            self.now, _, action, arguments = heapq.heappop(self._queue)
            action(*arguments)
        return True


class Pipe:
    """One connection. Each direction keeps its order, whatever the delays."""

    def __init__(self, number):
        self.number = number
        self.dead = False
        self.in_flight = ([], [])  # towards the host, towards the guest


class Network:
    def __init__(self, agenda, random, latency_s):
        self.agenda = agenda
        self.random = random
        self.latency_s = latency_s
        self.nodes = []
        self.pipes = {}
        self.split_chance = 0.2
        self.down_until = 0.0
        self.relayed = False  # every connection is, unless it goes to an address that the host offered
        self.offered = []  # when each such address was dialled
        self.offered_work = True
        self._numbers = itertools.count(1)

    def _delay(self):
        return self.latency_s * self.random.uniform(0.5, 1.5)

    def dial(self, offered):
        if offered:
            self.offered.append(self.agenda.now)
        self.agenda.after(self._delay(), self._connect, self.nodes[1].life, self.agenda.now, offered)

    def _connect(self, life, dialled_at, offered):
        host, guest = self.nodes
        if guest.life != life:
            return
        if self.agenda.now < self.down_until:
            self.agenda.at(dialled_at + CONNECT_S, guest.hear, life, "dial_failed", IshidoError("timed out"))
        elif host.peer is None or (offered and not self.offered_work):
            self.agenda.after(self._delay(), guest.hear, life, "dial_failed", IshidoError("refused"))
        else:
            pipe = Pipe(next(self._numbers))
            self.pipes[pipe.number] = pipe
            pipe.lives = (host.life, life)
            relay = RELAYED if self.relayed and not offered else None
            host.hear(host.life, "connected", pipe.number, relay or "guest")
            self._queue(pipe, 1, ("connected", pipe.number, relay or "host"))

    def send(self, sender, number, data):
        while data:
            size = (
                self.random.randint(1, len(data)) if self.random.random() < self.split_chance else len(data)
            )
            self._queue(self.pipes[number], 1 - sender, ("received", number, data[:size]))
            data = data[size:]

    def close(self, sender, number):
        self._queue(self.pipes[number], 1 - sender, ("closed", number))

    def _queue(self, pipe, receiver, call):
        pipe.in_flight[receiver].append(call)
        self.agenda.after(self._delay(), self._deliver, pipe, receiver)

    def _deliver(self, pipe, receiver):
        queue = pipe.in_flight[receiver]
        if pipe.dead and queue[0][0] != "connected":
            return
        if self.agenda.now < self.down_until:
            self.agenda.at(self.down_until + self._delay(), self._deliver, pipe, receiver)
        else:
            self.nodes[receiver].hear(pipe.lives[receiver], *queue.pop(0))

    def stall(self, seconds):
        """Nothing passes for a while; then all that was sent arrives."""
        self.down_until = max(self.down_until, self.agenda.now + seconds)

    def cut(self, told=()):
        """Every connection dies with what it carried. The sides not in `told` are left half open."""
        for pipe in list(self.pipes.values()):
            if not pipe.dead:
                pipe.dead = True
                for role in told:
                    self.agenda.after(0, self.nodes[role].hear, pipe.lives[role], "closed", pipe.number)
