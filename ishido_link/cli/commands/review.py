"""`ishido-link review FILE`"""

import argparse
import sys

from ishido_link.bots.review import Review, review
from ishido_link.cli.named_game import agree_to_spoil, named_game
from ishido_link.cli.options import add_json
from ishido_link.cli.output import write_json

_DIGITS = 6


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a record, a saved game or a token")
    add_json(parser)


def run(args: argparse.Namespace) -> int:
    record, spoils = named_game(args.file)
    if not agree_to_spoil(spoils, unattended=args.json):
        return 0
    if args.json:
        _write_events(review(record))
        return 0
    if not sys.stdout.isatty():
        from ishido_link.cli.screens.records.review_words import report

        print(*report(review(record), record.verify().result.winner), sep="\n")
        return 0

    from ishido_link.cli.screens import require_terminal, run_flow

    require_terminal()
    from ishido_link.cli.screens.flows import show_replay

    return run_flow(lambda shell: show_replay(shell, record))


def _write_events(found: Review) -> None:
    for move in found.placements:
        write_json(
            {
                "event": "move",
                "turn": move.turn,
                "player": move.player,
                "square": str(move.square),
                "best": str(move.best),
                "loss": _rounded(move.loss),
                "luck": _rounded(move.luck),
                "prospect": _rounded(move.prospect),
                "grade": move.grade,
                "why": move.why,
            }
        )
    players = [
        {
            "name": player.name,
            "loss": _rounded(player.loss),
            "luck": _rounded(player.luck),
            "step": player.step,
        }
        for player in found.players
    ]
    write_json({"event": "summary", "unit": found.unit, "players": players})


def _rounded(value: float) -> float:
    return round(value, _DIGITS) + 0.0  # never -0.0
