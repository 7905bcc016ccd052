"""Our own peer, with one fault patched in: `python wrong_peers.py FAULT host|join ...`.

Each fault names the case that must catch it, and a pattern that the failure must hold, so that a peer which
fails for some other reason does not count.
"""

import sys
from dataclasses import dataclass, replace

import cpace

from ishido_link.cli.main import main
from ishido_link.engine import board, chain, game, rules
from ishido_link.engine.rules import Level
from ishido_link.protocol import (
    codec,
    frames,
    guest,
    heartbeat,
    host,
    keys,
    lockstep,
    match,
    peer,
    turn_timer,
)
from ishido_link.protocol import messages as m
from ishido_link.protocol.connection import Connection
from ishido_link.protocol.errors import Fault, FrameError, PeerError, Rebuff
from ishido_link.protocol.lockstep import Lockstep
from ishido_link.protocol.outputs import Settled
from ishido_link.protocol.play import Play


@dataclass(frozen=True)
class WrongPeer:
    case: str
    words: str
    roles: tuple
    patch: object


WRONG_PEERS = {}


def caught_by(case, words, roles=("host", "guest")):
    def declare(patch):
        WRONG_PEERS[patch.__name__] = WrongPeer(case, words, roles, patch)

    return declare


def assign(owner, name, value):
    getattr(owner, name)  # a patch must not outlive what it patches
    setattr(owner, name, value)


def around(owner, name):
    """Replace a function by one that takes the original as its first argument."""

    def install(wrapper):
        original = getattr(owner, name)
        setattr(owner, name, lambda *arguments, **keywords: wrapper(original, *arguments, **keywords))

    return install


def overlook(owner, name, error, result=None):
    @around(owner, name)
    def _(original, *arguments):
        try:
            return original(*arguments)
        except error:
            return result


def alter_sent(change):
    """`change` returns the message to send in place of this one, or None for none."""

    @around(Connection, "send")
    def _(send, connection, message):
        if message := change(message):
            send(connection, message)


# Frames and messages.


@caught_by("F1-split", "expected ack")
def takes_each_read_for_whole_frames():
    assign(frames.FrameReader, "feed", lambda reader, data: setattr(reader, "_buffer", bytearray(data)))


@caught_by("F2-too-long", "expected the connection to close")
def has_no_frame_limit():
    assign(frames, "FRAME_LIMIT_BYTES", 65535)


@caught_by("F3-counter", "expected (pong|a frame sealed)")  # either direction may reach 256 first
def keeps_its_counter_in_one_byte():
    around(frames.Cipher, "_next_nonce")(lambda nonce, cipher: bytes(11) + nonce(cipher)[-1:])


@caught_by("F4-altered", "got error")
def answers_an_altered_frame_with_an_error():
    @around(frames.Cipher, "open")
    def _(open_frame, cipher, sealed):
        try:
            return open_frame(cipher, sealed)
        except FrameError:
            raise PeerError(Fault.MALFORMED, "bad tag") from None


@caught_by("M1-repeated-key", "code malformed")
def lets_the_last_key_win():
    assign(codec, "_strict_map", dict)


@caught_by("M2-boolean", "code malformed, but got ack")
def takes_true_for_one():
    @around(codec, "from_map")
    def _(from_map, fields):
        return from_map(fields | {"game": 1} if fields.get("game") is True else fields)


@caught_by("M3-unknown-keys", "a closed connection")
def refuses_unknown_keys():
    @around(codec, "from_map")
    def _(from_map, fields):
        message = from_map(fields)
        if not all(key == "type" or hasattr(message, key) for key in fields):
            raise PeerError(Fault.MALFORMED, "an unknown key")
        return message


@caught_by("M4-deep", "code malformed")
def allows_any_depth():
    assign(codec, "DEPTH_LIMIT", 1000)


# The handshake and the seat.


@caught_by("G3-no-common-version", "expected refuse", roles=("host",))
def hangs_up_on_a_later_version():
    alter_sent(lambda message: None if isinstance(message, m.Refuse) else message)


@caught_by("K1-normalised-code", "got (refuse|proof)")
def does_not_normalise_the_code():
    typed = next(word for word in sys.argv if "OTTER" in word).partition("@")[0].encode()
    around(keys, "generator")(lambda generator, _, sid: generator(typed, sid))


@caught_by("K2-whole-tag", "expected refuse, but got confirm", roles=("host",))
def checks_only_the_length_of_the_tag():
    assign(keys.KeyExchange, "is_proved_by", lambda exchange, tag: len(tag) == 64)


@caught_by("K3-wrong-tag", "expected the connection to close", roles=("guest",))
def trusts_any_host():
    assign(keys.KeyExchange, "is_proved_by", lambda exchange, tag: True)


@caught_by("K5-order-8", "expected the connection to close")
def accepts_a_share_of_low_order():
    around(cpace, "_scalar_mult_vfy")(lambda multiply, scalar, point: multiply(scalar, point) or bytes(32))


@caught_by("K6-no-downgrade", "no proof of the empty code", roles=("guest",))
def drops_its_code_when_told_that_none_is_needed():
    @around(guest.Guest, "_take_welcome")
    def _(take, self, connection, welcome):
        self.code = self.code if welcome.code else ""
        take(self, connection, welcome)


@caught_by("T5-on-accept", "expected the connection to close", roles=("host",))
def leaves_other_guests_at_the_terms():
    assign(host.Host, "_drop_unseated", lambda self, keep: None)


# The deal.


@caught_by("S3-forged", "code bad-link, but got ack")
def does_not_check_links():
    assign(Lockstep, "_checked", lambda self, link: link)


@caught_by("L4-forged-link", "code bad-link")
def checks_links_only_in_placements():
    @around(Lockstep, "_take_ack")
    def _(take, self, ack):
        self._checked = lambda link: link
        try:
            return take(self, ack)
        finally:
            del self._checked


@caught_by("S2-no-early-link", "got ready", roles=("host",))
def reveals_its_link_with_its_commitment():
    @around(host.Host, "_handshake")
    def _(handshake, self, connection, message):
        handshake(self, connection, message)
        if isinstance(message, m.Accept):
            connection.send(self.match.current.ready)


@caught_by("S5-not-the-starter", "expected place, pass or resign")
def draws_for_the_starter_of_every_game():
    around(Lockstep, "__init__")(lambda init, self, *arguments: init(self, *arguments[:-1], None))


@caught_by("S7-bad-commitment", "code bad-commitment")
def takes_any_commitment_in_an_open_deal():
    assign(lockstep, "check_open_commitment", lambda *_: None)


@caught_by("S8-unguessable", "the match's secret")
def deals_from_the_secret_of_the_match():
    around(match.Match, "_load")(
        lambda load, self, base: load(self, replace(base, game_secret=base.match_secret))
    )


# Lockstep and the rules.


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
    assign(lockstep, "_repeat", lambda same, what: False)


@caught_by("L8-repeated-entry", "got error")
def takes_a_repeat_for_a_violation():
    around(lockstep, "_repeat")(lambda repeat, same, what: repeat(False, what))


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


# The timer and the heartbeat.


@caught_by("C3-our-fourth-pass", "bad-hash")
def forfeits_at_the_fifth_pass():
    assign(game, "FORFEIT_PASSES", 5)


@caught_by("C3-count-reset", "bad-hash")
def never_resets_the_count_of_passes():
    @around(game.Game, "place")
    def _(place, self, square):
        after = place(self, square)
        kept = (
            replace(new, passes=old.passes) for old, new in zip(self.standings, after.standings, strict=True)
        )
        return replace(after, standings=tuple(kept))


@caught_by("C1-each-turn", "expected pass after 2 s")
def passes_too_soon():
    @around(turn_timer.TurnTimer, "__init__")
    def _(init, self, limit_s, **rest):
        init(self, limit_s / 4, **rest)


@caught_by("C4-untimed-pass", "code illegal-move, but got ack")
def allows_a_pass_without_a_timer():
    around(game.Game, "pass_turn")(lambda pass_turn, self: pass_turn(replace(self, timed=True)))


@caught_by("C5-time-left", "expected times falling")
def reports_its_time_in_seconds():
    alter_sent(lambda each: replace(each, left=each.left // 1000) if getattr(each, "left", None) else each)


@caught_by("C6-overtime", "expected the link to last 16 s")
def allows_no_grace_before_overtime():
    assign(turn_timer, "OVERTIME_S", 0)


@caught_by("C7-time-kept", "s left")
def lets_its_clock_run_through_an_outage():
    assign(turn_timer.TurnTimer, "pause", lambda self, now: None)
    around(turn_timer.TurnTimer, "start")(lambda start, self, now: self.running or start(self, now))


@caught_by("H1-in-play", "pings, 2 s apart")
def pings_every_five_seconds():
    assign(heartbeat, "HEARTBEAT_S", 5)


@caught_by("H2-same-id", "expected pong id=4294967295")
def keeps_ping_ids_in_31_bits():
    alter_sent(lambda each: m.Pong(each.id % 2**31) if isinstance(each, m.Pong) else each)


@caught_by("H3-silence", "expected the connection to close")
def waits_for_tcp_to_notice_a_dead_link():
    assign(heartbeat.Heartbeat, "failure", lambda self, now: None)


@caught_by("H4-flood", "expected the connection to close")
def bears_any_flood():
    assign(heartbeat.Allowance, "spend", lambda self, now: True)


# Resuming and ending.


@caught_by("R4-its-ack-lost", "expected ack")
def does_not_send_its_ack_again():
    @around(Lockstep, "to_resend")
    def _(to_resend, self):
        return [each for each in to_resend(self) if not isinstance(each, m.Ack)]


@caught_by("R6-changed", "code conflict")
def does_not_compare_logs():
    assign(Lockstep, "check_log", lambda self, theirs: None)


@caught_by("R8-refused", "expected the guest to dial again", roles=("guest",))
def gives_up_its_match_at_a_refusal():
    @around(guest.Guest, "_take_refusal")
    def _(take, self, connection, refusal):
        connection.resuming = False
        take(self, connection, replace(refusal, reason=Rebuff.TAKEN))


@caught_by("E2-before-leaving", "got bye")
def leaves_without_waiting_for_done():
    assign(match.Match, "settled", property(lambda self: self.current.complete))
    assign(Play, "has_unsent_business", False)

    @around(Play, "receive")
    def _(receive, self, message, now):
        advanced = receive(self, message, now)
        if self.match.settled:
            self._output(Settled())
        return advanced


@caught_by("B3-received", "expected the (match to be over|guest not to dial)")
def takes_an_error_for_a_lost_link():
    assign(peer.Peer, "_break", lambda self, connection, error: self._drop(connection, ""))


@caught_by("X1-longest", "got error")
def counts_chat_in_bytes():
    @around(codec, "from_map")
    def _(from_map, fields):
        if len(fields.get("text", "").encode()) > 200:
            raise PeerError(Fault.MALFORMED, "too long")
        return from_map(fields)


# Strangers.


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


if __name__ == "__main__":
    WRONG_PEERS[sys.argv[1]].patch()
    sys.exit(main(sys.argv[2:]))
