"""A limit on how often something may happen, which allows for a burst."""


class TokenBucket:
    def __init__(self, burst: int, per_s: float, now: float = 0.0) -> None:
        self.per_s = per_s
        self._burst = burst
        self._tokens = float(burst)
        self._filled_at = now

    def spend(self, now: float) -> bool:
        """Take a token, if there is one."""
        self._tokens = min(self._burst, self._tokens + (now - self._filled_at) * self.per_s)
        self._filled_at = now
        if self._tokens < 1:
            return False
        self._tokens -= 1
        return True
