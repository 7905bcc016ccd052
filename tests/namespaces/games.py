"""Games between two `--json` programs."""

CODE = "amber-otter-kayak-plum"
# An open deal, so that every run plays the same game, and a long one.
TERMS = ("--code", CODE, "--seed", "namespaces")
BOT = ("--bot", "greedy")


def invitations(reachable):
    return {each["label"]: each["text"] for each in reachable["invitations"]}


def open_table(computer, *flags):
    """The host's program, and what it first says of how to reach it."""
    host = computer.ishido("host", *TERMS, *flags)
    return host, host.expect("reachable")


def finish(host, guest):
    """Let two bots play on, and check that they agree on a game played to its end."""
    records = [program.expect("end")["record"] for program in (host, guest)]
    assert (host.exit_status(), guest.exit_status()) == (0, 0)
    assert records[0]["moves"] == records[1]["moves"]
    assert records[0]["result"] == records[1]["result"]
    assert len(records[0]["moves"]) > 20 and records[0]["result"]["reason"] not in ("broken", "unfinished")
    return records[0]


class ByHand:
    """Plays the guest's seat against a bot, so that a test decides when the game moves."""

    def __init__(self, guest):
        self.guest = guest
        self.placed = []
        self._turn = {"turn": -1}
        self.await_turn()

    def place(self):
        square = self._turn["legal"][0]
        self.guest.send(place=square, turn=self._turn["turn"])
        self.placed.append(square)

    def await_turn(self):
        """False if the game ends first."""

        def is_next(event):
            return event["event"] == "end" or (event["player"] == 1 and event["turn"] > self._turn["turn"])

        self._turn = self.guest.expect("turn", "end", where=is_next)
        return self._turn["event"] == "turn"

    def play(self, moves):
        for _ in range(moves):
            self.place()
            assert self.await_turn()

    def finish(self, host):
        """Play to the end, and check that both records hold every stone placed here, once."""
        self.place()
        while self.await_turn():
            self.place()
        record = host.expect("end")["record"]
        assert (host.exit_status(), self.guest.exit_status()) == (0, 0)
        assert (record["moves"], record["result"]) == (
            self._turn["record"]["moves"],
            self._turn["record"]["result"],
        )
        assert [move["square"] for move in record["moves"] if move["player"] == 1] == self.placed
        assert record["result"]["reason"] not in ("broken", "unfinished")
