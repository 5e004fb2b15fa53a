"""Waiting for what the workers commit."""

from collections.abc import Generator, Sequence
from typing import TypeVar

from studio.crawl.frontier.store import Frontier
from studio.crawl.frontier.tasks import StoredOutcome

T = TypeVar("T")
Waiting = Generator[None, None, T]  # Yields while the workers are not there yet.
AHEAD = 16  # Outcomes that one query asks for.


class StoredOutcomes:
    """Reads outcomes from the frontier several at a time, since one query each would cost more than their pages."""

    def __init__(self, frontier: Frontier) -> None:
        self._frontier = frontier
        self._ready: dict[str, StoredOutcome] = {}

    def take(self, key: str, ahead: Sequence[str] = ()) -> Waiting[StoredOutcome]:
        """Return the task's outcome once it has one. `ahead` are the keys that will be asked for next."""
        if len(self._ready) > 4 * AHEAD:
            self._ready.clear()
        while key not in self._ready:
            self._ready |= self._frontier.outcomes([key, *(one for one in ahead if one not in self._ready)])
            if key not in self._ready:
                yield
        return self._ready.pop(key)
