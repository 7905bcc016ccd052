"""The root of every error that the package raises on purpose."""


class IshidoError(Exception):
    """Its text is one line for a person: the cause and, where there is one, the remedy."""


class NotationError(IshidoError, ValueError):
    """Text that names no stone, square or other value of the game."""


class RecordError(IshidoError, ValueError):
    """A record that cannot be read, or that does not replay as it claims."""
