"""The root of every error that the package raises on purpose, and the way out of exception groups."""

from collections.abc import Iterator
from contextlib import contextmanager


class IshidoError(Exception):
    """Its text is one line for a person: the cause and, where there is one, the remedy.

    A page may show that text, so it names no flag. A remedy that needs one goes in `flag_hint`, which only
    the command line prints.
    """

    def __init__(self, *args: object, flag_hint: str = "") -> None:
        super().__init__(*args)
        self.flag_hint = flag_hint


class NotationError(IshidoError, ValueError):
    """Text that names no stone, square or other value of the game."""


class RecordError(IshidoError, ValueError):
    """A record that cannot be read, or that does not replay as it claims."""


def errors_in(error: BaseException) -> list[BaseException]:
    """Every error inside nested exception groups, or the error itself."""
    if isinstance(error, BaseExceptionGroup):
        return [each for inner in error.exceptions for each in errors_in(inner)]
    return [error]


@contextmanager
def ungrouped() -> Iterator[None]:
    """Put this round a nursery, so that its errors can be caught and shown like any others.

    One error comes out bare, and several of our own as one that says all their texts. Any other
    mixture holds a bug, so it stays a group, whose traceback shows every error.
    """
    try:
        yield
        return
    except BaseExceptionGroup as group:
        errors = list({(type(each), str(each)): each for each in errors_in(group)}.values())
        if len(errors) > 1 and not all(isinstance(each, IshidoError) for each in errors):
            raise
    raise errors[0] if len(errors) == 1 else IshidoError("; ".join(map(str, errors)))
