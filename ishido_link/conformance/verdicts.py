"""The ways in which a case ends without passing."""


class Failure(Exception):
    """The peer did something that the protocol forbids, or left undone something that it requires."""

    def __init__(self, expected: str, actual: str) -> None:
        super().__init__(f"expected {expected}, but got {actual}")
        self.expected = expected
        self.actual = actual


class Hangup(Failure):
    """The connection closed while a message was due."""


class Skip(Exception):
    """The case could not put its question to the peer. The text says why."""


def require(holds: object, expected: str, actual: str) -> None:
    if not holds:
        raise Failure(expected, actual)
