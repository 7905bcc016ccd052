"""`ishido-link share FILE`"""

import argparse

from ishido_link.cli.options import add_json
from ishido_link.cli.output import write_json
from ishido_link.store.challenges import share
from ishido_link.store.records import read_record
from ishido_link.store.saves import find_game


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="the record of a one-player game that you finished")
    add_json(parser)


def run(args: argparse.Namespace) -> int:
    token, text = share(read_record(find_game(args.file)))
    if args.json:
        write_json({"event": "challenge", "token": token, "text": text})
    else:
        print(text)
    return 0
