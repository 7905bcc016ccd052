"""Faults that show only where two things meet."""

from dataclasses import replace

from ishido_link.engine import two_boards
from ishido_link.protocol import peer
from ishido_link.protocol.errors import Behind
from ishido_link.protocol.game_log import GameLog
from ishido_link.protocol.one_board.lockstep import Lockstep
from ishido_link.protocol.playing import clocks, pause
from ishido_link.protocol.two_boards.rounds import Rounds
from ishido_link.protocol.wire import messages as m

from .patching import around, caught_by


@caught_by("W15-cut+last-rounds", "conflict")
def reads_the_counts_as_signed_bytes():
    @around(Rounds, "check_log")
    def _(check, self, theirs):
        if theirs and max(theirs) > 127:
            raise Behind(1 - self.role, "a negative count")
        check(self, theirs)


@caught_by("N3-no-pause+friends", "malformed|got proceed|got nothing")
def takes_any_list_for_all_features():
    @around(peer.Peer, "_seat")
    def _(seat, self, connection, names, terms, theirs):
        return seat(
            self, connection, names, terms, replace(theirs, features=theirs.features and self.features)
        )


@caught_by("W15-cut+we-watch", "bad-hash")
def forgets_the_skips_of_a_watcher():
    @around(two_boards.TwoBoardGame, "after_choice")
    def _(after_choice, self, player, square):
        board = after_choice(self, player, square)
        if self.boards[player].over:
            return replace(board, standings=(replace(board.standings[0], passes=0),))
        return board


@caught_by("R3-cut+between-games", "expected ready for game 2 again")
def sends_ready_again_only_in_the_first_game():
    @around(GameLog, "to_resend")
    def _(to_resend, self):
        return [each for each in to_resend(self) if self.number == 1 or each != self.ready]


@caught_by("W10-pause+between-games", "expected sync with paused=false")
def stays_paused_in_its_sync_once_it_has_been():
    @around(pause.Pause, "begin")
    def _(begin, self):
        begin(self)
        self.wanted_on_resume = lambda now: True


@caught_by("W10-time-kept+back-paused", "s left")
def starts_its_turn_afresh_after_a_pause():
    pauses = []

    @around(pause.Pause, "begin")
    def _(begin, self):
        pauses.append(self)
        begin(self)

    @around(clocks.Clocks, "run")
    def _(run, self, running, now):
        if running and pauses:
            pauses.clear()
            self._timers = {
                seat: clocks.TurnTimer(self._match.base.terms.timer, used_s=0) for seat in self._timers
            }
        run(self, running, now)


@caught_by("L7-concede-crossed+second-game", "resign")
def answers_an_ignored_concede_in_the_next_game():
    asked_in = set()

    @around(Lockstep, "_take")
    def _(take, self, message):
        if isinstance(message, m.Concede) and self.owner != self.role:
            asked_in.add(self.number)
        return take(self, message)

    @around(Lockstep, "due")
    def _(due, self):
        self._they_concede |= self.number - 1 in asked_in
        return due(self)
