"""Importing quickly."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def loading_modules() -> Iterator[None]:
    """Modules are never garbage. Searching them for some would slow the start, and later stall a move."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()
