"""Section 21: the rules of two boards. Our own board does as we like, whatever the peer plays on its own."""

from dataclasses import replace

import trio

from ishido_link.conformance import case
from ishido_link.conformance.case import TWO_BOARDS
from ishido_link.conformance.conditions import stretched
from ishido_link.conformance.opponent.plans import just_behind, line_to_score, towards_blocked
from ishido_link.conformance.opponent.session import Session
from ishido_link.conformance.opponent.steering import STEERING_S, long_match
from ishido_link.conformance.opponent.two_board_match import TwoBoardMatch, two_boards
from ishido_link.conformance.scripted_games import SCRIPTED_GAMES, SOLO_GAMES, ScriptedGame
from ishido_link.conformance.verdicts import Skip
from ishido_link.engine import Deal, Level, Rules, Scoring
from ishido_link.engine.rules import FORFEIT_PASSES
from ishido_link.protocol.errors import Fault
from ishido_link.protocol.features import Feature
from ishido_link.protocol.two_boards.rounds import SKIP

both = case.both.having(Feature.TWO_BOARDS)

_TIMED = replace(TWO_BOARDS, timer=600)


def _scripted(
    name: str, title: str, game: ScriptedGame, *, skips: int = 0, scoring: Scoring | None = None
) -> None:
    """The last stones are skipped to their squares, if there are `skips`."""
    rules = Rules(game.terms.rules.level, scoring or game.terms.rules.scoring)

    @both(f"W7-{name}", title, terms=replace(_TIMED, rules=rules, seed=game.terms.seed), waits_s=3)
    async def script(session: Session) -> None:
        match = await two_boards(session)
        for choice in (*game.squares[: len(game.squares) - skips], *[SKIP] * skips):
            await match.play_round(choice)
        await match.play_out()


_EMPTIED = SCRIPTED_GAMES["emptied-host"]
_scripted("every-bonus", "scores more than twelve four-ways on our board", SCRIPTED_GAMES["host-thirteen"])
_scripted("emptied", "adds 1000 to a board that is emptied", _EMPTIED)
_scripted(
    "emptied-shih-dao",
    "adds nothing to a board that is emptied (shih-dao)",
    _EMPTIED,
    scoring=Scoring.SHIH_DAO,
)
for _name, _game in SOLO_GAMES.items():
    _skipped = FORFEIT_PASSES if _name == "emptied-by-skips" else 0
    _scripted(_name, f"scores a board {_game.about}", _game, skips=_skipped)


def _skips(level: Level, scoring: Scoring) -> None:
    title = f"puts a skipped stone on the first square that is worth least ({level}, {scoring})"

    @both(
        f"W7-skips-{scoring}",
        title,
        also="W10",
        terms=replace(_TIMED, rules=Rules(level, scoring)),
        waits_s=3,
    )
    async def script(session: Session) -> None:
        match = await two_boards(session)
        while not match.game.over:  # three in a row never forfeit
            await match.their_seal()  # its hash tells more than its error would
            await match.play_round(SKIP if match.game.turn % FORFEIT_PASSES else None)
        await match.expect_end()


_skips(Level.ADVANCED, Scoring.ISHIDO)
_skips(Level.INTERMEDIATE, Scoring.SHIH_DAO)


async def _play_for_a_draw(match: TwoBoardMatch, deal: Deal) -> None:
    """Stay a little behind until the peer's score stands, and then make up the difference exactly."""
    while len(match.game.to_move) == 2:
        await match.play_round(just_behind(match.board, match.game.score(match.peer)))
    for square in line_to_score(deal, match.board, match.game.score(match.peer)):
        await match.play_round(square)
    await match.play_out()


@both(
    "W7-drawn",
    "gives two finished boards with equal scores to nobody",
    terms=replace(long_match(), boards=2),
    waits_s=30,
)
async def drawn(session: Session) -> None:
    match = await two_boards(session)
    assert match.terms.seed is not None
    deadline = trio.current_time() + stretched(STEERING_S)
    while trio.current_time() < deadline:
        await _play_for_a_draw(match, Deal.from_seed(match.terms.seed, match.number))
        if match.game.result.winner is None:
            return
        await match.rematch()
    raise Skip(f"{match.number} games did not lead to a draw on two boards")


async def _until_one_board_is_finished(session: Session, *, ours: bool) -> TwoBoardMatch:
    match = await two_boards(session)
    assert match.terms.seed is not None
    finished = match.us if ours else match.peer
    while match.game.to_move != (1 - finished,):
        if match.game.over:
            await match.expect_end()
            await match.rematch()
        elif match.board.over or not ours:
            await match.play_round()
        else:
            coming = Deal.from_seed(match.terms.seed, match.number).order[match.game.turn :]
            await match.play_round(towards_blocked(match.board, coming))
    return match


_TEN_GAMES = replace(long_match(), boards=2, games=10)


@both(
    "W8-it-watches",
    "seals 97 unprompted in each round once its board is finished",
    terms=_TEN_GAMES,
    waits_s=3,
)
async def it_watches(session: Session) -> None:
    match = await _until_one_board_is_finished(session, ours=False)
    await match.their_seal()
    await match.connection.expect_quiet("no reveal before our seal")
    await match.play_out()


@both("W8-we-watch", "plays on alone once our board is finished", terms=_TEN_GAMES, waits_s=3)
async def we_watch(session: Session) -> None:
    await (await _until_one_board_is_finished(session, ours=True)).play_out()


@both(
    "W6-finished-board",
    "refuses any choice but 97 from a finished board",
    terms=replace(_TEN_GAMES, timer=600),
    waits_s=3,
)
async def finished_board(session: Session) -> None:
    match = await _until_one_board_is_finished(session, ours=True)
    await match.their_seal()
    match.connection.send(*match.forged(SKIP))
    await match.connection.expect_error(Fault.ILLEGAL_MOVE)
