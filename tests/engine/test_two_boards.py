import pytest

from ishido_link import Deal, IllegalMove, Reason, Refusal, Rules, Square

from .two_board_games import first_legal, greedy, played, skip

DEAL = Deal.from_seed("tea")


def alone(deal, choose):
    game = deal.start()
    while not game.over:
        game = deal.place(game, choose(game))
    return game


@pytest.mark.parametrize("seed", ["tea", "holly", "rowan"])
def test_each_board_is_a_solitaire_game_of_the_same_deal(seed):
    deal = Deal.from_seed(seed)
    game, solitaires = played(deal), (alone(deal, greedy), alone(deal, first_legal))
    scores = tuple(solitaire.score(0) for solitaire in solitaires)
    assert game.boards == solitaires
    assert (game.reason, game.result.scores) == (Reason.FINISHED, scores)
    assert (game.result.winner, game.to_move) == (scores.index(max(scores)), ())


def test_equal_scores_draw():
    assert played(DEAL, (greedy, greedy)).result.winner is None


def test_a_blocked_board_waits_while_the_other_goes_on():
    short, long = sorted((greedy, first_legal), key=lambda choose: len(alone(DEAL, choose).moves))
    game = played(DEAL, (short, long), rounds=len(alone(DEAL, short).moves))
    assert (game.boards[0].reason, game.over, game.to_move) == (Reason.BLOCKED, False, (1,))
    with pytest.raises(IllegalMove, match="this board is finished"):
        game.play_round([game.boards[1].legal[0]] * 2)
    later = played(DEAL, (short, long), rounds=1, game=game)
    assert (later.boards[0], later.turn) == (game.boards[0], game.turn + 1)
    assert later.touchstone == later.boards[1].touchstone == DEAL.order[game.turn]


@pytest.mark.parametrize("scoring", ["ishido", "shih-dao"])
def test_a_skip_takes_the_first_of_the_squares_worth_least(scoring):
    game = DEAL.start_two_boards(Rules(scoring=scoring), timed=True)
    for _ in range(4):
        board = game.boards[0]
        least = min(board.points_for(square) for square in board.legal)
        game = played(DEAL, (skip, greedy), rounds=1, game=game)
        move = game.boards[0].moves[-1]
        assert move.skipped
        assert move.square == min(square for square in board.legal if board.points_for(square) == least)
        game = played(DEAL, (greedy, greedy), rounds=1, game=game)


@pytest.mark.parametrize(
    ("choosers", "winner"), [((skip, greedy), 1), ((greedy, skip), 0), ((skip, skip), None)]
)
def test_a_fourth_skip_in_a_row_forfeits_once_the_round_is_placed(choosers, winner):
    assert not played(DEAL, choosers, rounds=3).over
    game = played(DEAL, choosers)
    assert (game.reason, game.result.winner, game.touchstone) == (Reason.FORFEIT, winner, None)
    assert [len(board.moves) for board in game.boards] == [4, 4]


def test_a_choice_wipes_out_the_skips():
    game = played(DEAL, rounds=1, game=played(DEAL, (skip, skip), rounds=3))
    assert not played(DEAL, (skip, skip), rounds=3, game=game).over


@pytest.mark.parametrize(
    ("square", "refusal"), [(None, Refusal.NO_PASSING), (Square.parse("A1"), Refusal.OCCUPIED)]
)
def test_a_refused_choice_names_its_cause(square, refusal):
    game = DEAL.start_two_boards()
    with pytest.raises(IllegalMove) as caught:
        game.play_round([game.boards[0].legal[0], square])
    assert caught.value.refusal is refusal


@pytest.mark.parametrize(("players", "winner"), [((0,), 1), ((1,), 0), ((1, 0), None)])
def test_resigning(players, winner):
    game = played(DEAL, rounds=9).resign(*players)
    assert (game.reason, game.result.winner) == (Reason.RESIGNED, winner)
    with pytest.raises(IllegalMove, match="the game is over"):
        game.resign(0)
