import contextlib

import pytest

from .terminal import Terminal


@pytest.fixture
def launch():
    """Starts programs in terminals, and ends whichever are left."""
    with contextlib.ExitStack() as stack:
        yield lambda *arguments, **options: stack.enter_context(Terminal(*arguments, **options))
