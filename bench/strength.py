"""How well the bots and the solver play, each beside `greedy` on the same deals and beside its target."""

import argparse
import statistics
import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from itertools import pairwise, repeat

from bench.report import Row
from bench.review import chances, reasons, reviews
from ishido_link.bots import LADDER
from ishido_link.bots.arena.contest import JOB_LIMIT, Contest, play_contest, usable_cores
from ishido_link.bots.arena.tally import BotTally, Estimate, Tally
from ishido_link.bots.solver import solve
from ishido_link.cli.options import Parser, UsageError, add_seed, whole_number
from ishido_link.engine import Deal, Result, Rules

SEED = "benchmark"  # never used in training or tuning
SOLITAIRE_DEALS, SOLVER_DEALS, DUEL_GAMES = 400, 20, 1000
LADDER_FOUR_WAYS = {"novice": 1, "casual": 3, "club": 5, "expert": 7}
SOLVER_S = 30
MASTER_GAME = 12  # four-ways


def _tally(bots: tuple[str, ...], games: int, args: argparse.Namespace) -> BotTally:
    tally = Tally(len(bots))
    for played in play_contest(Contest(bots, games, args.seed), args.jobs):
        tally.add(played)
    return tally.bots[0]


def _time_rows(master: BotTally, greedy: BotTally, limit_s: float) -> Iterator[Row]:
    processor_s = [bot.effort.processor_s / bot.effort.moves for bot in (master, greedy)]
    clock_s = [bot.effort.clock_s / bot.effort.moves for bot in (master, greedy)]
    values = [f"{1000 * each:.2f}" for each in processor_s]
    yield Row("processor ms a move", values, f"<= {1000 * limit_s:g}", processor_s[0] <= limit_s)
    values = [f"{1000 * each:.2f}" for each in clock_s]
    yield Row("clock ms a move", values)


def _solved(seed: str, number: int) -> tuple[Result, float, float]:
    """On the processor's clock, the search gets the same 30 s of one core however busy the machine is."""
    processor_s, clock_s = time.process_time(), time.perf_counter()
    *_, best = solve(Deal.from_seed(seed, number), Rules(), SOLVER_S, clock=time.process_time)
    return best.result, time.process_time() - processor_s, time.perf_counter() - clock_s


def solver(args: argparse.Namespace) -> Iterator[Row]:
    """the solver, 20 deals"""
    with ProcessPoolExecutor(min(args.jobs, SOLVER_DEALS)) as pool:
        solved = pool.map(_solved, repeat(args.seed), range(1, SOLVER_DEALS + 1))
        results, processor_s, clock_s = zip(*solved, strict=True)
    ours = BotTally([each.scores[0] for each in results], [each.four_ways[0] for each in results])
    bots = ours, _tally(("greedy",), SOLVER_DEALS, args)
    masterly, baseline = (sum(made >= MASTER_GAME for made in bot.four_ways) for bot in bots)
    yield Row("deals with 12 four-ways", [str(masterly), str(baseline)], ">= 16", masterly >= 16)
    yield Row("mean four-ways", [f"{bot.mean_four_ways.value:.2f}" for bot in bots])
    yield Row("fewest, most four-ways", [f"{min(bot.four_ways)}, {max(bot.four_ways)}" for bot in bots])
    yield Row("median score", [f"{bot.median_score:,.0f}" for bot in bots])
    yield Row(
        "most processor s a deal", [f"{max(processor_s):.1f}", ""], "<= 30", max(processor_s) <= SOLVER_S
    )
    yield Row("mean clock s a deal", [f"{statistics.fmean(clock_s):.1f}", ""])


def duel(args: argparse.Namespace) -> Iterator[Row]:
    """master against greedy, 1,000 games"""
    bots = master, greedy = [_tally((name, "greedy"), DUEL_GAMES, args) for name in ("master", "greedy")]
    values = ["{:.1%} ({:.1%}-{:.1%})".format(*bot.share) for bot in bots]
    yield Row("share of the points", values, ">= 57%", master.share.value >= 0.57)
    yield Row("won, drawn", [f"{bot.wins}, {bot.draws}" for bot in bots])
    yield from _time_rows(master, greedy, 0.05)


def _two_board_share(ours: BotTally, theirs: BotTally) -> Estimate:
    """No bot looks at the other board, so two solitaire games on one deal make a two-board game."""
    pairs = list(zip(ours.scores, theirs.scores, strict=True))
    wins, draws = sum(a > b for a, b in pairs), sum(a == b for a, b in pairs)
    return BotTally(ours.scores, wins=wins, draws=draws).share


def solitaire(args: argparse.Namespace) -> Iterator[Row]:
    """master and the ladder, 400 deals"""
    bots = {name: _tally((name,), SOLITAIRE_DEALS, args) for name in ("greedy", *LADDER)}
    master, greedy = bots["master"], bots["greedy"]
    values = ["{:.2f} ({:.2f}-{:.2f})".format(*bot.mean_four_ways) for bot in (master, greedy)]
    yield Row("master: mean four-ways", values, ">= 9.2", master.mean_four_ways.value >= 9.2)
    values = [f"{bot.median_score:,.0f}" for bot in (master, greedy)]
    yield Row("median score", values, ">= 7,000", master.median_score >= 7000)
    yield from _time_rows(master, greedy, 0.1)
    for name, aim in LADDER_FOUR_WAYS.items():
        values = ["{:.2f} ({:.2f}-{:.2f})".format(*bots[each].mean_four_ways) for each in (name, "greedy")]
        near = abs(bots[name].mean_four_ways.value - aim) <= 0.5
        yield Row(f"{name}: mean four-ways", values, f"{aim} +- 0.5", near)
    for below, name in pairwise(LADDER):
        shares = [_two_board_share(bots[each], bots[below]) for each in (name, "greedy")]
        values = ["{:.1%} ({:.1%}-{:.1%})".format(*share) for share in shares]
        yield Row(f"{name}: share against {below}", values, ">= 70%", shares[0].value >= 0.7)


PARTS: dict[str, Callable[[argparse.Namespace], Iterator[Row]]] = {
    part.__name__: part for part in (solitaire, solver, duel, reviews, chances, reasons)
}


def _line(row: Row) -> str:
    verdict = "" if row.met else "MISSED"
    return f"{row.figure:<36}{row.values[0]:<22}{row.values[1]:<22}{row.target:<10}{verdict}".rstrip()


def main(argv: list[str]) -> int:
    """The exit status is 1 if a target is missed."""
    parser = Parser(prog="python -m bench.strength", description=__doc__)
    parser.add_argument("--only", choices=PARTS, help="run one part")
    parser.add_argument("--jobs", type=whole_number(1, JOB_LIMIT), default=usable_cores(), metavar="N")
    add_seed(parser)
    parser.set_defaults(seed=SEED)
    try:
        args = parser.parse_args(argv)
    except UsageError as error:
        print(error, file=sys.stderr)
        return 2
    print(f"Advanced level, ishido scoring, seed {args.seed}; 95% confidence intervals in brackets.")
    print("All parts together take about 90 minutes of one core.")
    met = True
    for part in [PARTS[args.only]] if args.only else PARTS.values():
        print("\n" + _line(Row(str(part.__doc__), ["measured", "greedy"], "target")), flush=True)
        for row in part(args):
            print(_line(row._replace(figure=f"  {row.figure}")), flush=True)
            met &= row.met
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
