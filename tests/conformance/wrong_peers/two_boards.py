"""Faults in the feature `two-boards`."""

from dataclasses import replace

from ishido_link.engine import game, rules, two_boards
from ishido_link.protocol.two_boards import rounds
from ishido_link.protocol.two_boards.rounds import Rounds
from ishido_link.protocol.wire import messages as m

from .patching import around, assign, caught_by


@caught_by("W2-bad-hash", "code bad-hash")
def does_not_compare_boards():
    assign(Rounds, "_check_hash", lambda self, theirs, game: None)


@caught_by("W3-fresh-salts", "a fresh random salt")
def salts_with_its_chain_link():
    around(Rounds, "move")(
        lambda move, self, square, _: move(self, square, lambda _: self._our_next_chain_link)
    )


@caught_by("W2-unprompted", "no reveal before our seal")
def reveals_with_its_seal():
    @around(Rounds, "_write")
    def _(write, self, message):
        write(self, message)
        self.outbox.append(message)


@caught_by("W5-other-choice", "code bad-seal")
def does_not_open_seals():
    @around(Rounds, "_take_reveal")
    def _(take, self, reveal):
        theirs, key = self._steps[1 - self.role], (m.Seal, reveal.turn)
        theirs[key] = replace(theirs[key], seal=rounds.seal_of(1 - self.role, self.game_id, reveal))
        take(self, reveal)


@caught_by("W7-two-left", "bad-hash")
def pays_nothing_for_two_stones_left():
    assign(rules, "_STONES_LEFT_BONUSES", {0: 1000, 1: 500})


@caught_by("W7-every-bonus", "bad-hash")
def has_a_wrong_eleventh_bonus():
    assign(
        rules,
        "_FOUR_WAY_BONUSES",
        tuple(20000 if each == 25000 else each for each in rules._FOUR_WAY_BONUSES),
    )


@caught_by("W7-skips-ishido", "bad-hash")
def skips_to_the_first_legal_square():
    @around(game.Game, "skip")
    def _(skip, self):
        self.__dict__["points_for"] = lambda square: 0
        try:
            return skip(self)
        finally:
            del self.__dict__["points_for"]


@caught_by("W13-resignations-cross", "bad-hash")
def blames_the_host_when_both_lose():
    around(two_boards.TwoBoardGame, "_lost_by")(
        lambda lost_by, self, losers, reason: lost_by(self, losers[:1], reason)
    )


@caught_by("W15-its-reveal-lost", "expected reveal")
def sends_only_its_last_step_again():
    assign(rounds, "_UNANSWERED_LIMIT", 1)


@caught_by("W16-invented", "code conflict")
def does_not_count_steps():
    assign(Rounds, "check_log", lambda self, theirs: None)
