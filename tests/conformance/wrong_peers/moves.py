"""Faults in lockstep and the rules."""

from dataclasses import replace

from ishido_link.engine import board, chain, game, rules
from ishido_link.engine.rules import Level
from ishido_link.protocol.errors import PeerError
from ishido_link.protocol.one_board.lockstep import Lockstep
from ishido_link.protocol.playing.play import Play
from ishido_link.protocol.wire import messages as m

from .patching import alter_sent, around, assign, caught_by, overlook


@caught_by("L1-place-on-its-turn", "code out-of-turn, but got ack")
def accepts_a_move_out_of_turn():
    @around(Lockstep, "_take_entry")
    def _(take, self, entry):
        self.writer = lambda turn: 1 - self.role
        try:
            return take(self, entry)
        finally:
            del self.writer


@caught_by("L2-two-symbols", "code illegal-move, but got ack")
def plays_every_level_as_beginner():
    around(board, "_fitting_among")(lambda fitting, cells, square, _: fitting(cells, square, Level.BEGINNER))
    _keep_to_the_rules_itself()


@caught_by("L2-four-way-one-colour", "code illegal-move, but got ack")
def allows_a_four_way_of_three_and_one():
    @around(board, "_fitting_among")
    def _(fitting, cells, square, level):
        four = sum(cells[beside] != board.EMPTY for beside in board.NEIGHBOURS[square]) == 4
        return fitting(cells, square, Level.BEGINNER if four else level)

    _keep_to_the_rules_itself()


def _keep_to_the_rules_itself():
    """So that only what it accepts is wrong, and not what its bot happens to pick."""
    legal = game.Game.legal.fget
    assign(
        game.Game,
        "legal",
        property(lambda self: [min(legal(self), key=self.board.ways)] if legal(self) else []),
    )


@caught_by("L2-every-intermediate", "illegal-move")
def refuses_a_twin_in_a_four_way():
    @around(board.Board, "refusal")
    def _(refusal, self, square, stone):
        around = [self.cells[beside] for beside in board.NEIGHBOURS[square]]
        return refusal(self, 0 if self.ways(square) == 4 and stone in around else square, stone)

    _keep_to_the_rules_itself()


@caught_by("L3-four-ways-ishido", "bad-hash")
def forgets_the_four_way_bonus():
    assign(rules, "_FOUR_WAY_BONUSES", ())


@caught_by("L4-bad-hash", "code bad-hash")
def does_not_compare_hashes():
    overlook(Lockstep, "_take_ack", PeerError, False)


@caught_by("L6-unasked", "code illegal-move, but got ack")
def lets_its_opponent_resign_for_it():
    @around(Lockstep, "_take_entry")
    def _(take, self, entry):
        self.we_concede |= isinstance(entry, m.Resign)
        return take(self, entry)


@caught_by("L6-we-concede", "expected resign")
def ignores_concede():
    @around(Play, "receive")
    def _(receive, self, message, now):
        return not isinstance(message, m.Concede) and receive(self, message, now)


@caught_by("L8-changed-entry", "code conflict")
def does_not_compare_repeats():
    assign(Lockstep, "_repeat", lambda self, same, what: False)


@caught_by("L8-repeated-entry", "got error")
def takes_a_repeat_for_a_violation():
    around(Lockstep, "_repeat")(lambda repeat, self, same, what: repeat(self, False, what))


@caught_by("S6-last-ack", "bad-link")
def sends_no_link_for_the_last_stone():
    last = set()

    @around(chain, "make_chain")
    def _(make, *arguments):
        links = make(*arguments)
        last.add(links[-1])
        return links

    alter_sent(
        lambda each: replace(each, link=None) if isinstance(each, m.Ack) and each.link in last else each
    )
