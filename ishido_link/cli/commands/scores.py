"""`ishido-link scores`"""

import argparse
import sys
from collections.abc import Iterator, Sequence

from ishido_link.cli.options import UsageError, add_json, checked, whole_number
from ishido_link.cli.output import write_json
from ishido_link.engine import IshidoError, Level, Rules, Scoring
from ishido_link.engine.text import NAME_LIMIT, name_key, parse_name
from ishido_link.store.scores import (
    TABLE_LENGTH,
    Score,
    ScoredMode,
    delete_scores,
    load_scores,
    score_json,
)
from ishido_link.store.tournaments import Finish, Origin, Tournament, deal_json, load_tournaments, player_json

_HEADING = f"      {'Name':<{NAME_LIMIT}} {'Score':>9}  Four-ways  Left  Date"


def configure(parser: argparse.ArgumentParser) -> None:
    for flag, choices in (("--mode", ScoredMode), ("--level", Level), ("--scoring", Scoring)):
        parser.add_argument(
            flag, type=str.lower, choices=[choice.value for choice in choices], help="only these tables"
        )
    parser.add_argument("--name", type=checked(parse_name), help="only this player's scores")
    action = parser.add_mutually_exclusive_group()
    action.add_argument(
        "--delete",
        type=whole_number(1, TABLE_LENGTH),
        metavar="PLACE",
        help="delete the entry in this place; the other flags must leave just one such entry",
    )
    action.add_argument(
        "--standings",
        action="store_true",
        help="show the standings of daily deals, challenges and tournaments instead",
    )
    add_json(parser)


def run(args: argparse.Namespace) -> int:
    if args.standings:
        return _show_standings(args)
    ranked = [
        (rank, entry)
        for category, table in load_scores().items()
        if args.mode in (None, category.mode) and _has_rules(args, category.rules)
        for rank, entry in enumerate(table, start=1)
        if _has_name(args, [entry.name])
    ]
    if args.delete:
        _delete([entry for rank, entry in ranked if rank == args.delete], args)
    elif args.json:
        for rank, entry in ranked:
            write_json({"event": "score", "rank": rank, **score_json(entry)})
    else:
        _show(ranked, filtered=any((args.mode, args.level, args.scoring, args.name)))
    return 0


def _has_rules(args: argparse.Namespace, rules: Rules) -> bool:
    return args.level in (None, rules.level) and args.scoring in (None, rules.scoring)


def _has_name(args: argparse.Namespace, names: Sequence[str]) -> bool:
    return args.name is None or name_key(args.name) in map(name_key, names)


def _show(ranked: list[tuple[int, Score]], *, filtered: bool) -> None:
    if not ranked:
        print(
            "No high scores match." if filtered else "No high scores yet. Try `ishido-link play solitaire`."
        )
    category = None
    for rank, entry in ranked:
        if entry.category != category:
            if category is not None:
                print()
            print(str(entry.category).capitalize(), _HEADING, sep="\n")
            category = entry.category
        print(_line(rank, entry.name, entry))


def _line(rank: int, name: str, entry: Score | Finish) -> str:
    from wcwidth import wcswidth

    padding = " " * (NAME_LIMIT - max(0, wcswidth(name)))
    figures = f"{entry.score:>9,}  {entry.four_ways:>9}  {entry.stones_left:>4}  {entry.date}"
    return f"{rank:>4}  {name}{padding} {figures}"


def _delete(entries: list[Score], args: argparse.Namespace) -> None:
    if not entries:
        raise IshidoError(f"no high score is in place {args.delete}; `ishido-link scores` lists them")
    if len(entries) > 1:
        raise UsageError(
            f"{len(entries)} tables have a place {args.delete}; choose one with --mode, --level and --scoring"
        )
    entry = entries[0]
    delete_scores(entry)
    if args.json:
        write_json({"event": "deleted", "rank": args.delete, **score_json(entry)})
    else:
        print(f"Deleted {entry.name}'s {entry.score:,} from the table for {entry.category}.")


def _show_standings(args: argparse.Namespace) -> int:
    tournaments, faults = load_tournaments()
    tournaments = [each for each in tournaments if _has_rules(args, each.rules) and _has_player(args, each)]
    if args.json:
        for tournament in tournaments:
            players = [{"rank": rank, **player_json(name, end)} for rank, name, end in tournament.standings]
            players += [player_json(name, None) for name in tournament.to_play]
            write_json({"event": "standings", **deal_json(tournament), "players": players})
    elif tournaments:
        print("\n\n".join("\n".join(_standings_lines(each)) for each in tournaments))
    else:
        print("No tournaments. `ishido-link play tournament --players NAME NAME` starts one.")
    for fault in faults:
        print(f"ishido-link: {fault}", file=sys.stderr)
    return 1 if faults else 0


def _has_player(args: argparse.Namespace, tournament: Tournament) -> bool:
    names = [*tournament.players, *(name for name, _ in tournament.others)]
    return bool(names) and _has_name(args, names)


def _standings_lines(tournament: Tournament) -> Iterator[str]:
    deal = f", deal {tournament.number}" if tournament.number > 1 else ""
    yield f"Seed {tournament.seed}{deal}, {tournament.rules.level}, {tournament.rules.scoring}"
    yield _HEADING
    for rank, name, finish in tournament.standings:
        line = _line(rank, name, finish)
        if finish.origin is Origin.BOT:
            line += "  bot"
        elif finish.origin is Origin.HERE and tournament.others:
            line += "  you"
        yield f"{line}  assisted" if finish.assisted else line
    if tournament.to_play:
        yield "      To play: " + ", ".join(tournament.to_play)
