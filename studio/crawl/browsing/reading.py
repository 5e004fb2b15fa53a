"""Reads a tab with one wrapper, and knows the live element of each record."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace

from studio.crawl.browsing.rows import LiveRow
from studio.crawl.browsing.waiting import read_when_ready
from studio.extract import FormatEvidence, Result, extract, followed_wrapper, trace, unsourced
from studio.fetch import Tab, View
from studio.model import Property, Wrapper
from studio.page import Element, Node, Page


@dataclass(frozen=True)
class TabReader:
    """A wrapper, and how long to wait for its records."""

    wrapper: Wrapper
    raw: bool
    seconds: float  # To wait for the keys.
    hopeless: Callable[[View], bool]  # A page on which they will never appear.
    formats: dict[FormatEvidence, None] = field(default_factory=dict)  # Of all that it and its links' readers read.

    def of_link(self, link: Property) -> "TabReader":
        """The reader of the page that this link leads to."""
        return replace(self, wrapper=followed_wrapper(link))

    def read(self, view: View) -> Result:
        return self.read_page(view.page)

    def read_page(self, page: Page) -> Result:
        return self._noted(extract(self.wrapper, page, self.raw, defer=True))

    def ready(
        self, tab: Tab, wanted: Callable[[Result], bool] = lambda result: True, seconds: float | None = None
    ) -> tuple[View, Result]:
        """The page and its records, once they are there and at rest."""
        return read_when_ready(tab, self.read, self.seconds if seconds is None else seconds, wanted, self.hopeless)

    def traced(self, view: View) -> list[dict[str, object]]:
        return self._noted(trace(self.wrapper, view.page, self.raw, defer=True)).records

    def rows(self, tab: Tab, view: View, placed: bool) -> list[LiveRow]:
        """The records with their live elements; if `placed`, also with where they lie on screen."""
        rows = []
        for record in self.traced(view):
            nodes: tuple[Node, ...] = getattr(record, "nodes", ())
            stamp = next((view.stamp_of(node) for node in nodes if isinstance(node, Element)), None)
            rows.append(LiveRow(unsourced(record), "".join(node.text for node in nodes), stamp, None, len(nodes) == 1))
        stamps = [row.stamp for row in rows]
        places = tab.call(stamps[0], "placesOf", stamps) if placed and rows else None
        for row, place in zip(rows, places or (), strict=False):
            row.place = tuple(place) if place else None
        return rows

    def _noted(self, result: Result) -> Result:
        self.formats.update(dict.fromkeys(result.formats))
        return result
