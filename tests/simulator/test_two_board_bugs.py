"""The simulator notices each of these mistakes in the rounds of a two-board game."""

from dataclasses import replace

import pytest

from ishido_link.protocol.match import Match, UnreadableMatch
from ishido_link.protocol.two_boards import rounds
from ishido_link.protocol.two_boards.rounds import Rounds
from ishido_link.protocol.wire import messages as m

from .storm import StormyWorld


def does_not_journal_its_salt(patch):
    note_sent = Match.note_sent

    def forgetful(self, message):
        persist = note_sent(self, message)
        if not isinstance(message, m.Reveal):
            return persist
        return replace(persist, entry=persist.entry.replace(message.salt, bytes(32)))

    patch(Match, "note_sent", forgetful)


def does_not_journal_the_opponents_seal(patch):
    take = Rounds._take
    patch(Rounds, "_take", lambda self, message: take(self, message) and not isinstance(message, m.Seal))


def reveals_as_it_seals(patch):
    write = Rounds._write
    patch(Rounds, "_write", lambda self, message: (write(self, message), self.outbox.append(message)))


def resends_too_little(patch):
    patch(rounds, "_UNANSWERED_LIMIT", 2)


def does_not_resend_its_ack(patch):
    resend = Rounds._moves_to_resend
    patch(Rounds, "_moves_to_resend", lambda self: [x for x in resend(self) if not isinstance(x, m.Ack)])


def resigns_after_revealing(patch):
    due = Rounds.due

    def hasty(self):
        resignation = m.Resign(self.number, self.game.turn, self.role)
        return resignation if self.we_concede and self.turn_is_open else due(self)

    patch(Rounds, "due", hasty)


def wins_when_resignations_cross(patch):
    def take(self, resign):
        self._add(resign.player, resign)
        self._move_to(self.game.resign(resign.player))

    patch(Rounds, "_take_resignation", take)


def stops_swapping_links_when_blocked(patch):
    due = Rounds.due
    patch(Rounds, "due", lambda self: None if isinstance(due(self), m.Reveal) else due(self))


@pytest.mark.parametrize(
    "plant",
    [
        does_not_journal_its_salt,
        does_not_journal_the_opponents_seal,
        reveals_as_it_seals,
        resends_too_little,
        does_not_resend_its_ack,
        resigns_after_revealing,
        wins_when_resignations_cross,
        stops_swapping_links_when_blocked,
    ],
)
@pytest.mark.slow
def test_the_simulator_catches_a_planted_bug(plant, monkeypatch):
    plant(monkeypatch.setattr)
    with pytest.raises((AssertionError, UnreadableMatch)):
        for seed in range(500):
            StormyWorld(seed, boards=2).play_out()
