"""Prints what the screen of `join` would list, a line for each change."""

import json

import trio

from ishido_link.net.lan.tables import browse_tables


def show(tables):
    listed = [
        [each.name, str(each.address), each.description, each.needs_code, each.taken] for each in tables
    ]
    print(json.dumps({"event": "tables", "tables": listed}), flush=True)


trio.run(browse_tables, show)
