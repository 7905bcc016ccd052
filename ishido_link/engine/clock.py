"""The clock of one turn. The time is always passed in."""

from __future__ import annotations

from dataclasses import replace

from .frozen import Frozen

# Whoever drives a clock looks at it at least this often.
TICK_S = 0.5
# So a longer gap between two looks means that the process did not run, and is not charged.
LONGEST_STEP_S = 1.0


class TurnClock(Frozen):
    limit_s: float
    used_s: float = 0.0
    running_since: float | None = None

    @property
    def running(self) -> bool:
        return self.running_since is not None

    def used(self, now: float) -> float:
        return self.used_s + (0.0 if self.running_since is None else now - self.running_since)

    def left(self, now: float) -> float:
        return max(0.0, self.limit_s - self.used(now))

    def started(self, now: float) -> TurnClock:
        return self if self.running else replace(self, running_since=now)

    def paused(self, now: float) -> TurnClock:
        return TurnClock(self.limit_s, self.used(now))


class AwakeTime(Frozen):
    """Seconds in which the process ran, whether or not the system's clock stops during sleep."""

    reading: float
    now: float = 0.0
    slept_s: float = 0.0

    def advanced(self, reading: float) -> AwakeTime:
        gap = max(0.0, reading - self.reading)
        step = min(gap, LONGEST_STEP_S)
        return AwakeTime(reading, self.now + step, self.slept_s + gap - step)
