"""Faults in scores and results that random play seldom shows."""

from dataclasses import replace

from ishido_link.engine import game, rules
from ishido_link.engine.pieces import Square

from .patching import around, assign, caught_by


def _with_bonus(index, points):
    bonuses = list(rules._FOUR_WAY_BONUSES)
    bonuses[index : index + 1] = [points]
    assign(rules, "_FOUR_WAY_BONUSES", tuple(bonuses))


def _with_winner(decide):
    """`decide` takes a finished game and its true result."""
    true_result = game.Game.result.fget

    def result(self):
        result = true_result(self)
        return replace(result, winner=decide(self, result)) if self.over else result

    assign(game.Game, "result", property(result))


@caught_by("L3-four-ways-ishido", "bad-hash")
def has_a_wrong_third_bonus():
    _with_bonus(2, 75)


@caught_by("L3-host-thirteen", "bad-hash")
def has_a_wrong_twelfth_bonus():
    _with_bonus(11, 5000)


@caught_by("L3-guest-thirteen", "bad-hash")
def pays_the_last_bonus_again():
    _with_bonus(12, 50000)


@caught_by("L3-every-row-ishido", "bad-hash")
def forgets_the_bottom_edge():
    assign(Square, "on_border", property(lambda square: square.column in (0, 11) or square.row == 0))


@caught_by("L3-every-row-shih-dao", "bad-hash")
def doubles_shih_dao_points_at_each_four_way():
    @around(game, "move_points")
    def _(points, scoring, square, ways, four_ways):
        return points(scoring, square, ways, four_ways) if ways == 4 else 10 * ways << four_ways


@caught_by("L3-drawn", "bad-hash")
def gives_a_tie_to_the_guest():
    _with_winner(lambda _, result: 1 if result.winner is None else result.winner)


@caught_by("L3-emptied-drawn", "bad-hash")
def gives_an_empty_pouch_to_whoever_emptied_it():
    _with_winner(lambda over, result: result.winner if over.left else over.moves[-1].player)


@caught_by("L3-bonus-decides", "bad-hash")
def finds_the_winner_without_the_bonuses():
    def decide(over, result):
        host, guest = (standing.points for standing in over.standings)
        return result.winner if over.loser is not None or host == guest else int(guest > host)

    _with_winner(decide)


@caught_by("L5-resign-ahead", "bad-hash")
def lets_the_leader_win_by_resigning():
    _with_winner(
        lambda _, result: (
            result.scores.index(max(result.scores)) if max(result.scores) > 50 else result.winner
        )
    )


@caught_by("C3-forfeit-ahead", "bad-hash")
def lets_the_leader_win_by_forfeiting():
    lets_the_leader_win_by_resigning()
