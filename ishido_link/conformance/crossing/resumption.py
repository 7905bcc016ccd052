"""What a peer must send on a resumed connection (R3, R4 and W15), given what it has sent and received."""

from collections.abc import Sequence
from typing import NamedTuple

from ishido_link.protocol.limits import HOST
from ishido_link.protocol.one_board.lockstep import log_byte
from ishido_link.protocol.two_boards.rounds import Step
from ishido_link.protocol.wire import messages as m

Messages = Sequence[m.GameMessage]

_STEPS_SENT_AGAIN = 3


class Resumption(NamedTuple):
    game: int
    log: bytes
    again: list[m.GameMessage]  # what follows the `sync`, in its order


def resumption(role: int, boards: int, sent: Messages, received: Messages) -> Resumption:
    """`sent` and `received` are the messages of the whole match, each of them once."""
    game = max((commit.game for commit in _of_kind(sent, m.Commit)), default=1)
    own = [message for message in sent if message.game == game]
    other = [message for message in received if message.game == game]
    again: list[m.GameMessage] = []
    if game > 1 and not _of_kind(other, m.Commit):
        again.append(m.Done(game - 1))
    again += _of_kind(own, m.Commit, m.Ready)
    log, moves = _one_board(own, other) if boards == 1 else _two_boards(role, own, other)
    return Resumption(game, log, [*again, *moves, *_of_kind(own, m.Done)])


def _one_board(own: Messages, other: Messages) -> tuple[bytes, Messages]:
    entries = {each.turn: each for each in (*own, *other) if isinstance(each, m.Entry)}
    acknowledged = {each.turn for each in other if isinstance(each, m.Ack)}
    unacknowledged = [each for each in own if isinstance(each, m.Entry) and each.turn not in acknowledged]
    again = [*_of_kind(own, m.Ack)[-1:], *unacknowledged]
    if not _of_kind((*own, *other), m.Resign, m.Done):
        again += _of_kind(own, m.Concede)
    return bytes(log_byte(entries[turn]) for turn in sorted(entries)), again


def _two_boards(role: int, own: Messages, other: Messages) -> tuple[bytes, Messages]:
    own_steps, other_steps = ([each for each in side if isinstance(each, Step)] for side in (own, other))
    counts = (len(own_steps), len(other_steps)) if role == HOST else (len(other_steps), len(own_steps))
    return bytes(counts) if any(counts) else b"", [*own_steps[-_STEPS_SENT_AGAIN:], *_of_kind(own, m.Ack)]


def _of_kind(messages: Messages, *kinds: type[m.GameMessage]) -> list[m.GameMessage]:
    return [message for message in messages if isinstance(message, kinds)]
