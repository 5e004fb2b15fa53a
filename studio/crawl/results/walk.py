"""The order of a run's list pages: from each start along the links that its pages gave, depth first, each once."""

from itertools import islice
from typing import NamedTuple

from studio.crawl.frontier.disk_set import DiskSet
from studio.crawl.frontier.store import Frontier
from studio.crawl.frontier.tasks import StoredOutcome, Via
from studio.crawl.outcome.list_progress import ListProgress

_STARTS_AT_ONCE = 500


class Step(NamedTuple):
    """A task that the walk has yet to take."""

    key: str
    via: Via
    origin: str  # The key of the start that it comes of.
    depth: int = 1
    progress: ListProgress | None = None  # Of the list that it continues.


class Walk:
    def __init__(self, frontier: Frontier) -> None:
        self._starts = (Step(key, "start", key) for key in frontier.starts())
        self._stack: list[Step] = []
        self._visited, self._offered = DiskSet(), DiskSet()

    def take(self) -> Step | None:
        """Return the next step and mark it as taken; None at the end."""
        if step := self.peek():
            self._visited.add(self._stack.pop().key)
        return step

    def peek(self) -> Step | None:
        """Return the step that `take` would."""
        while True:
            if not self._stack:
                self._stack = list(islice(self._starts, _STARTS_AT_ONCE))[::-1]
            if not self._stack:
                return None
            if self._stack[-1].key not in self._visited:
                return self._stack[-1]
            self._stack.pop()

    def keys_ahead(self, count: int) -> list[str]:
        return [step.key for step in self._stack[-count:]]

    def go_on(self, step: Step, stored: StoredOutcome, progress: ListProgress) -> bool:
        """Take up the list pages that a step led to, and return whether a next page is among those not yet taken."""
        onward = [(key, via) for key, via in stored.onward if key not in self._visited]
        depth = step.depth + len(stored.pages)
        for key, via in reversed(onward):
            if via == "listed":  # From a sitemap, a drop-down or another wrapper's clue: a start of its own.
                self._stack.append(Step(key, via, key))
            else:
                continues = via == "next" or progress.is_paged_by_clues
                self._stack.append(Step(key, via, step.origin, depth, progress if continues else None))
        return any(via == "next" for _, via in onward)

    def offers_new_lists(self, stored: StoredOutcome) -> bool:
        """Return whether a page's clues lead anywhere that no page before led, as a menu on every page does not."""
        fresh = [key for key, via in stored.onward if via != "next" and self._offered.add(key)]
        return bool(fresh)
