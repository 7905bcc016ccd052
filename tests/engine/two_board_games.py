"""Two-board games for tests anywhere."""

from ishido_link.engine import Deal, TwoBoardRecord

NAMES = ("Ada", "Zoë")


def greedy(board):
    return max(board.legal, key=board.points_for)


def first_legal(board):
    return board.legal[0]


def skip(board):
    return None


def played(deal, choosers=(greedy, first_legal), *, rounds=66, game=None):
    game = game or deal.start_two_boards(timed=True)
    for _ in range(rounds):
        if not game.over:
            boards = zip(game.boards, choosers, strict=True)
            game = deal.play_round(game, [None if board.over else choose(board) for board, choose in boards])
    return game


def two_board_record(seed="tea", choosers=(greedy, first_legal), *, rounds=66):
    deal = Deal.from_seed(seed)
    return TwoBoardRecord.of(played(deal, choosers, rounds=rounds), NAMES, timer=30, proof=deal.proof)
