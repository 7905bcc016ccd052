"""Faults in the treatment of strangers."""

from ishido_link.protocol import host, peer

from .patching import around, assign, caught_by


@caught_by("U1-dripping", "expected the connection to close")
def restarts_the_deadline_at_every_byte():
    @around(peer.Peer, "received")
    def _(received, self, number, data):
        self._connections[number].opened_at = self.now
        received(self, number, data)


@caught_by("U2-limit", "expected the connection to close", roles=("host",))
def keeps_any_number_of_strangers():
    assign(host, "UNPROVED_LIMIT", 10_000)


@caught_by("U3-pause", "expected a pause of 1 s", roles=("host",))
def lets_codes_be_guessed_at_full_speed():
    assign(host, "WRONG_CODE_PAUSE_S", 0)
