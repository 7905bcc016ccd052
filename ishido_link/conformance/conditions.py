"""What holds for a whole run: the seed of the suite's random choices, and how long it waits."""

import contextlib
from collections.abc import Iterator
from contextvars import ContextVar
from dataclasses import dataclass
from random import Random

# How long a peer that must not send something is watched.
WATCH_S = 0.7
# How much too early a peer may seem, because two clocks never quite agree.
ROUNDING_S = 0.1

# Cases run side by side, and each task inherits these from the case that started it.
_random: ContextVar[Random] = ContextVar("random")
_timeout_factor: ContextVar[float] = ContextVar("timeout_factor", default=1.0)


@dataclass(frozen=True, slots=True)
class Conditions:
    seed: str = ""
    timeout_factor: float = 1.0
    scripted: bool = False  # whether the command knows the behaviour `script`

    @contextlib.contextmanager
    def applied(self, case_id: str) -> Iterator[None]:
        """A case makes the same choices whether it runs alone or among others."""
        random = _random.set(Random(f"{self.seed} {case_id}"))
        factor = _timeout_factor.set(self.timeout_factor)
        try:
            yield
        finally:
            _random.reset(random)
            _timeout_factor.reset(factor)


DEFAULTS = Conditions()


def random_bytes(size: int) -> bytes:
    return _random.get().randbytes(size)


def stretched(seconds: float) -> float:
    """A time-out of the suite's own. The times that the protocol lays down are never stretched."""
    return seconds * _timeout_factor.get()


def prompt_s() -> float:
    """What "at once" may take on a busy machine.

    It is below the 8 s and 10 s after which a peer closes a connection anyway, so that a time-out cannot pass
    for an answer.
    """
    return stretched(6.0)


def patience_s() -> float:
    """For what rests with the peer's player, or with its redialling."""
    return stretched(15.0)
