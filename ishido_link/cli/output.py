"""Lines for programs to read."""

import json
from collections.abc import Mapping
from typing import Any


def write_json(line: Mapping[str, Any]) -> None:
    print(json.dumps(line), flush=True)
