"""Faults in the timer and the heartbeat."""

from dataclasses import replace

from ishido_link.engine import game
from ishido_link.protocol.playing import turn_timer
from ishido_link.protocol.wire import heartbeat
from ishido_link.protocol.wire import messages as m

from .patching import alter_sent, around, assign, caught_by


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
    around(turn_timer.TurnTimer, "start")(lambda start, self, *when: self.running or start(self, *when))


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
    assign(heartbeat.TokenBucket, "spend", lambda self, now: True)
