"""The moments of a match at which play is interrupted, and how the suite plays to reach each."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from ishido_link.conformance.case import Behaviour
from ishido_link.conformance.opponent.plans import room_after, roomiest, towards_blocked
from ishido_link.conformance.opponent.steering import long_match
from ishido_link.conformance.scripted_games import BLOCKED_AFTER_SKIPS, SCRIPTED_GAMES
from ishido_link.engine import Deal, Reason, Square, Terms, chain
from ishido_link.engine.rules import FORFEIT_PASSES

from .interruptions import Play
from .stepwise import Choice, Instead, Plan

_OPEN = long_match()
_SEALED = replace(_OPEN, seed=None)
AMPLE_S = 600
_EMPTIED = SCRIPTED_GAMES["emptied-host"]
_LATE_STONES_LEFT = 12  # on one board, about three games in four get this far


def lasting(play: Play) -> Choice:
    return roomiest(play.board)


class Moment(NamedTuple):
    name: str
    words: str
    terms: Terms
    is_now: Callable[[Play], bool]  # every step is interrupted while this holds
    # The peer's moves can cut a moment short, so games are played until this has given `outcomes` different
    # answers other than None. It is asked throughout each interruption.
    outcome: Callable[[Play], Hashable]
    outcomes: int = 1
    plan: Plan = lasting
    behaviour: Behaviour = Behaviour.RANDOM
    squares: tuple[Square, ...] = ()  # for a script
    peer_starts: bool | None = None
    waits_s: int = 5


def _once(holds: bool) -> Hashable:
    return True if holds else None


@lru_cache(maxsize=64)
def _order(seed: str, number: int) -> Sequence[int]:
    return Deal.from_seed(seed, number).order


def _coming(play: Play) -> Sequence[int]:
    """The stones after the one in hand, in an open deal."""
    placed = chain.POUCH_SIZE - play.board.stones_left
    return _order(play.match.terms.seed, play.match.number)[placed + 1 :]


def _ended_by(reason: Reason) -> Callable[[Play], Hashable]:
    return lambda play: _once(play.game is not None and play.game.reason is reason)


# Moments of both kinds.


def _first_turns(name: str, words: str, terms: Terms, peer_starts: bool | None = None) -> Moment:
    return Moment(
        name,
        words,
        terms,
        lambda play: play.turn <= 3,
        lambda play: _once(play.turn > 2),
        peer_starts=peer_starts,
    )


def _our_passes(terms: Terms) -> Moment:
    return Moment(
        "our-passes",
        "as we run out of time and forfeit",
        replace(terms, timer=AMPLE_S),
        lambda play: play.passes(play.match.us) >= 2,
        _ended_by(Reason.FORFEIT),
        plan=lambda _: Instead.PASS,
    )


def _its_passes(terms: Terms) -> Moment:
    return Moment(
        "its-passes",
        "as it runs out of time and forfeits",
        replace(terms, timer=1),
        lambda play: play.passes(play.match.peer) >= 2,
        _ended_by(Reason.FORFEIT),
        behaviour=Behaviour.IDLE,
        waits_s=12,
    )


def _it_resigns(terms: Terms) -> Moment:
    return Moment(
        "it-resigns",
        "as it resigns",
        terms,
        lambda play: play.match.number == 1 and play.is_seated,
        _ended_by(Reason.RESIGNED),
        behaviour=Behaviour.RESIGN,
    )


def _resigning_soon(play: Play) -> Choice:
    return Instead.RESIGN if play.turn > 3 else lasting(play)


def _between_games(terms: Terms, starters: int) -> Moment:
    def outcome(play: Play) -> Hashable:
        return play.game.first if play.game and play.match.number > 1 and play.turn > 1 else None

    return Moment(
        "between-games",
        "from the last move of one game into the next",
        terms,
        lambda play: play.turn > 3 or (play.match.number > 1 and play.turn <= 2),
        outcome,
        starters,
        _resigning_soon,
        waits_s=10,
    )


def _second_game(terms: Terms) -> Moment:
    return Moment(
        "second-game",
        "in the second game",
        terms,
        lambda play: play.match.number > 1 and play.turn > 1,
        lambda _: True,
        plan=lambda play: Instead.RESIGN if play.match.number == 1 else lasting(play),
    )


def _end_of_match(terms: Terms) -> Moment:
    return Moment(
        "match-end",
        "as the match ends",
        replace(terms, games=1),
        lambda play: play.game_is_over,
        lambda _: True,
        plan=_resigning_soon,
    )


# On one board.


def _last_writer(play: Play) -> Hashable:
    return play.board.moves[-1].player if play.game_is_over else None


def _is_late(play: Play) -> bool:
    return play.game is not None and play.game.stones_left <= _LATE_STONES_LEFT


def _blocking(play: Play) -> Square:
    return towards_blocked(play.board, _coming(play))


def _blocking_late(play: Play) -> Choice:
    return _blocking(play) if _is_late(play) else lasting(play)


def _is_blocked(play: Play) -> bool:
    """Or will be by our next move."""
    if play.may_choose:
        return room_after(play.board, _blocking(play), _coming(play)[:1]) == 0
    return play.game_is_over


def _last_stone(player: str) -> Moment:
    """Steering empties one pouch in ten, which is too slow to do for each interruption."""
    game = SCRIPTED_GAMES[f"emptied-{player}"]
    return Moment(
        f"{player}-empties",
        f"as the {player} places the 66th stone",
        replace(_OPEN, seed=game.terms.seed),
        lambda play: play.game is not None and play.game.stones_left <= 2,
        _ended_by(Reason.EMPTIED),
        plan=lambda play: game.squares[play.turn - 1] if play.match.number == 1 else lasting(play),
        behaviour=Behaviour.SCRIPT,
        squares=game.squares,
    )


class OneBoardMoments:
    IT_STARTS = _first_turns("it-starts", "as a match begins with its turn", _OPEN, peer_starts=True)
    WE_START = _first_turns("we-start", "as a match begins with our turn", _OPEN, peer_starts=False)
    OUR_PASSES = _our_passes(_SEALED)
    ITS_PASSES = _its_passes(_SEALED)
    IT_RESIGNS = _it_resigns(_OPEN)._replace(peer_starts=False)
    BETWEEN_GAMES = _between_games(_SEALED, starters=2)
    SECOND_GAME = _second_game(_SEALED)
    LAST_TURNS = Moment(
        "last-turns",
        "in the last turns",
        _OPEN,
        _is_late,
        lambda play: _once(play.game_is_over),
        plan=_blocking_late,
        waits_s=15,
    )
    BLOCKED = Moment(
        "blocked",
        "as either player is blocked",
        _OPEN,
        _is_blocked,
        _last_writer,
        outcomes=2,
        plan=_blocking,
        waits_s=30,
    )
    HOST_EMPTIES = _last_stone("host")
    GUEST_EMPTIES = _last_stone("guest")
    MATCH_END = _end_of_match(_SEALED)


# On two boards.


def _emptying(play: Play) -> Choice:
    return _EMPTIED.squares[play.turn - 1] if play.match.number == 1 else lasting(play)


def blocking_by_skips(play: Play) -> Choice:
    """Head for a blocked board, and skip wherever a skip leads there too."""
    square = _blocking(play)
    may_skip = play.passes(play.match.us) < FORFEIT_PASSES - 1
    return Instead.PASS if may_skip and play.board.skip().moves[-1].square == square else square


def _has_just_finished(play: Play, player: int) -> bool:
    """Whether this player has been watching for two rounds at most, while the other plays on."""
    if play.game is None or play.game.over:
        return False
    board = play.game.board_of(player)
    return board.over and play.turn <= board.turn + 2


_TWO_SEALED = replace(_SEALED, boards=2)
_TWO_EMPTIED = replace(_OPEN, boards=2, seed=_EMPTIED.terms.seed)


class TwoBoardMoments:
    FIRST_ROUNDS = _first_turns("first-rounds", "as a match begins", _TWO_SEALED)
    OUR_SKIPS = _our_passes(_TWO_SEALED)._replace(name="our-skips")
    ITS_SKIPS = _its_passes(_TWO_SEALED)._replace(name="its-skips")
    IT_RESIGNS = _it_resigns(_TWO_SEALED)
    BETWEEN_GAMES = _between_games(_TWO_SEALED, starters=1)
    SECOND_GAME = _second_game(_TWO_SEALED)
    WE_WATCH = Moment(
        "we-watch",
        "once skips have finished our board",
        replace(_OPEN, boards=2, seed=BLOCKED_AFTER_SKIPS, timer=AMPLE_S),
        lambda play: _has_just_finished(play, play.match.us),
        lambda play: _once(play.passes(play.match.us) > 0 and not play.game_is_over),
        plan=blocking_by_skips,
    )
    IT_WATCHES = Moment(
        "it-watches",
        "once its board is finished",
        _TWO_EMPTIED,
        lambda play: _has_just_finished(play, play.match.peer),
        lambda play: _once(not play.game_is_over),
        plan=_emptying,
    )
    LAST_ROUNDS = Moment(
        "last-rounds",
        "in the last three rounds",
        _TWO_EMPTIED,
        lambda play: play.turn >= chain.POUCH_SIZE - 2,
        _ended_by(Reason.FINISHED),
        plan=_emptying,
        waits_s=10,
    )
    MATCH_END = _end_of_match(_TWO_SEALED)
