"""`ishido-link friends`"""

import argparse

from ishido_link.cli import options
from ishido_link.cli.output import write_json
from ishido_link.store.friends import forget_friend, load_friends


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--forget", metavar="NAME", help="remove this friend, and your record against them")
    options.add_json(parser)


def run(args: argparse.Namespace) -> int:
    if args.forget is not None:
        forgotten = forget_friend(args.forget)
        if not args.json:
            print(f"{forgotten.name} is forgotten.")
        return 0
    friends = load_friends()
    for friend in friends:
        if args.json:
            record = {"wins": friend.wins, "losses": friend.losses, "draws": friend.draws}
            write_json({"event": "friend", "name": friend.name, **record})
        else:
            print(f"{friend.played}  {friend.name}: {friend.record}")
    if not friends and not args.json:
        print("You have no friends listed yet. Whoever finishes a link game with you is added.")
    return 0
