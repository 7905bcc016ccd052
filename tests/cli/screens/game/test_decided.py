"""On two boards, a game whose winner is certain while one board is still in play."""

from random import Random

from ishido_link.cli.screens.game.table_state import Stage, TableState
from ishido_link.engine import Deal
from ishido_link.table import commands, events
from tests.cli.screens.game.desk import desk_at
from tests.engine.two_board_games import first_legal, greedy, played, skip

# Played as `played` does. Lin's board is blocked in round 25, far behind.
EARLY = Deal.from_seed("ash")
# Ada's board is blocked in round 40, and Lin passes her score only in round 54.
LATE = Deal.from_seed("rowan")


def play_rounds(desk, deal, rounds):
    for _ in range(rounds):
        boards = zip(desk.game.boards, (greedy, first_legal), strict=True)
        desk.play(desk.game.play_round([None if board.over else pick(board) for board, pick in boards]), deal)


def test_the_certain_winner_wins_however_the_rest_is_played():
    random, foretold = Random(1), 0
    state = TableState()
    state.stage = Stage.PLAYING
    for number in range(1, 16):
        deal = Deal.from_seed("certain", number)
        state.game, named = deal.start_two_boards(), []
        while not state.game.over:
            if named or state.certain_winner is not None:
                named.append(state.certain_winner)
            state.game = played(
                deal, [lambda board: random.choice(board.legal)] * 2, rounds=1, game=state.game
            )
        assert set(named) <= {state.game.result.winner}
        foretold += bool(named)
    assert foretold >= 5


async def test_both_are_told_only_once_the_lead_cannot_change():
    for you, told in enumerate(["Your board is blocked, and Lin cannot be", "you cannot be caught"]):
        async with desk_at() as desk:
            desk.start(played(LATE, rounds=38), you=you)
            for _ in range(15):
                play_rounds(desk, LATE, 1)
                assert "decided" not in desk.text
                assert "caught" not in desk.text
            play_rounds(desk, LATE, 1)
            assert told in desk.text
            assert ("[Watch]  [Review]  [End it]" in desk.text) == (you == 0)


async def test_the_loser_may_watch_or_end_it_and_keys_meant_for_a_move_do_neither():
    async with desk_at() as desk:
        desk.start(played(EARLY, rounds=23), you=1)
        await desk.press("tab", "tab")
        play_rounds(desk, EARLY, 1)
        await desk.press("enter", "right", "right", "right", "enter")
        assert "End it here?" in desk.text
        await desk.press("enter", "right", "enter")
        play_rounds(desk, EARLY, 1)
        assert "decided" not in desk.text
        assert desk.sent == []
        await desk.enter("/resign")
        await desk.press("down", "enter")
        assert desk.sent == [commands.Resign()]


async def test_the_loser_reviews_their_own_board_while_the_other_plays_on():
    async with desk_at() as desk:
        desk.start(played(EARLY, rounds=24), you=1)
        await desk.press("right", "right", "enter")
        await desk.wait_for("A game of 25 moves")  # the last is the stone that fitted nowhere
        play_rounds(desk, EARLY, 39)
        assert "A game of 25 moves" in desk.text
        assert "At the table: Game over. Ada wins." in desk.text
        await desk.press("escape", "tab")
        assert "Both boards are finished." in desk.text


async def test_a_board_with_skipped_turns_is_reviewed_too():
    game = EARLY.start_two_boards(timed=True)
    while len(game.to_move) == 2:
        game = played(EARLY, [greedy, skip if game.turn % 2 else first_legal], rounds=1, game=game)
    async with desk_at() as desk:
        desk.start(game, you=1)
        desk.emit(events.PauseChanged(paused=True))
        assert "Press Enter when you are ready" in desk.text
        await desk.enter("/review")
        await desk.wait_for(f"A game of {len(game.boards[1].moves) + 1} moves")
