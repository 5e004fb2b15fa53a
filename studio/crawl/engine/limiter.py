"""How many requests a host gets at once, and how soon after each other."""

import threading
import time
from collections import Counter
from typing import Protocol

_CROWD = 1000  # Hosts remembered before those that are free are forgotten.


class Limiter(Protocol):
    def enter(self, host: str, slots: int, gap: float) -> float:
        """Take a slot and return 0, or return the seconds to wait before asking again."""

    def leave(self, host: str) -> None: ...

    def hold(self, host: str, seconds: float) -> None:
        """Let nobody enter for so long."""


class LocalLimiter:
    """The limiter of one process's threads."""

    def __init__(self) -> None:
        self._left = threading.Condition()
        self._inside: Counter[str] = Counter()
        self._opens: dict[str, float] = {}

    def enter(self, host: str, slots: int, gap: float) -> float:
        with self._left:
            if not self._left.wait_for(lambda: self._inside[host] < slots, timeout=0.2):
                return 0.001
            if (wait := self._opens.get(host, 0) - time.monotonic()) > 0:
                return wait
            self._inside[host] += 1
            if gap:
                self.hold(host, gap)
            return 0

    def leave(self, host: str) -> None:
        with self._left:
            self._inside[host] -= 1
            if not self._inside[host]:
                del self._inside[host]
            self._left.notify_all()

    def hold(self, host: str, seconds: float) -> None:
        with self._left:
            now = time.monotonic()
            if len(self._opens) > _CROWD:
                self._opens = {other: opens for other, opens in self._opens.items() if opens > now}
            self._opens[host] = max(self._opens.get(host, 0), now + seconds)
