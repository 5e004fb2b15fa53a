"""A list in a tab, taken batch by batch: by a script's next link, a Load More button, or scrolling."""

import time
from collections.abc import Callable
from typing import TYPE_CHECKING

from studio.crawl.browsing.limits import MORE_SECONDS, SCREENS
from studio.crawl.browsing.loads import Loads
from studio.crawl.browsing.reading import TabReader
from studio.crawl.browsing.rows import Gathering, LiveRow
from studio.crawl.browsing.steps import usable
from studio.crawl.browsing.trimming import Trimming
from studio.crawl.browsing.waiting import polls
from studio.fetch import FetchError, View, status_error
from studio.model import Paging, StopReason
from studio.page import Match, Page

if TYPE_CHECKING:
    from studio.fetch import PoolTab

_GLANCE_SECONDS = 0.15  # Given to each further screen, once the list is known to keep its rows.
_IDLE_CLICKS = 2  # A page may not yet listen to its button when the first comes.


class Listing:
    """Turns the pages of one list. `buttons` finds what to click, and `gap` is the delay between loads."""

    def __init__(
        self,
        tab: "PoolTab",
        reader: TabReader,
        paging: Paging | None,
        buttons: Callable[[Page], list[Match]],
        gap: float,
    ) -> None:
        self.tab, self.reader, self.paging, self._buttons, self._gap = tab, reader, paging, buttons, gap
        self.end: StopReason | None = None
        self.rows: list[LiveRow] = []  # Those shown now.
        self.not_rows: set[str] = set()  # The stamps of details that have opened among the rows.
        self._loads = Loads()
        self.gathering = Gathering()
        self._seconds = (paging and paging.seconds) or MORE_SECONDS
        self._requests = -1
        self.trimming = Trimming(tab, allowed=False)

    def afresh(self) -> "Listing":
        """A listing of the same tab that has seen nothing yet."""
        return Listing(self.tab, self.reader, self.paging, self._buttons, self._gap)

    def start(self, view: View) -> list[LiveRow]:
        """The first batch."""
        return self._noted(self.take(view))

    def take(self, view: View) -> list[LiveRow]:
        """Note what is shown now, and give the rows that are new."""
        gathers = bool(self.paging and self.paging.do != "next")
        before, self.view, self.result = self.rows, view, self.reader.read(view)
        rows = [row for row in self.reader.rows(self.tab, view, placed=gathers) if row.stamp not in self.not_rows]
        if not rows:  # A list that is blank for a moment has not forgotten what came before.
            return []
        if self.trimming.is_spoilt(before, rows):
            self.rows = self.gathering.rows = self.trimming.undo(before)
            return self.take(self.tab.look())
        added = self.gathering.take(rows) if gathers else rows
        self.rows = self.gathering.rows if gathers else rows
        return added if gathers or [row.values for row in rows] != [row.values for row in before] else []

    def advance(self) -> list[LiveRow]:
        """The next batch; none at the end, and then `end` says why."""
        if not self.paging:
            return []
        if self.gathering.recycles is False and (kept := self.trimming.trim(self.rows)) is not self.rows:
            self.rows = self.gathering.rows = kept
            if early := self._await(0):
                return self._noted(early)
        return self._noted(self._scroll() if self.paging.do == "scroll" else self._click())

    def error(self) -> FetchError | None:
        """Why records are missing from the batches so far, if any are."""
        traffic, has_ended = self.tab.traffic, self.end is not StopReason.PAGE_LIMIT
        if has_ended and traffic.refusal:
            return traffic.refusal
        if traffic.answer and traffic.answer.status >= 400:  # A script sent the whole tab to the next page.
            return status_error(traffic.answer.status, traffic.answer.headers.get("retry-after"))
        if error := self._loads.error(has_ended):
            return error
        return FetchError(self.result.reason) if self.result.obstacle else None

    def pace(self) -> None:
        """Wait for the run's delay, if anything was loaded. Scrolling through rows that are already there is none."""
        if self._requests != self.tab.traffic.started:
            time.sleep(self._gap)
        self._requests = self.tab.traffic.started

    def _click(self) -> list[LiveRow]:
        """Click for the next batch, and once more if the page did not react."""
        self.end = StopReason.BUTTON_GAVE_NOTHING
        for _ in range(_IDLE_CLICKS):
            stamp, added = self._button()
            if not stamp:
                self.end = StopReason.BUTTON_GONE
                return added
            self.pace()
            pressed, began = self.tab.act(stamp, "click"), self._requests
            if added := self._await(self._seconds):
                return added
            if pressed and self.tab.traffic.started != began:  # It was heard, and a timer may yet show its answer.
                return self._await(self._seconds)
        return []

    def _button(self) -> tuple[str | None, list[LiveRow]]:
        """The stamp of the button once it is enabled, or the rows that came without a click."""
        for _ in polls(self._seconds / 2):
            view = self.tab.look()
            if view is not self.view and (added := self._await(0)):
                return None, added
            if stamp := usable(self.tab, view, self._buttons(view.page)):
                return stamp, []
        return None, []

    def _scroll(self) -> list[LiveRow]:
        """Scroll until rows come: first to the last row, which a recycling list still shows, then by screens."""
        self.end = StopReason.SCROLL_GAVE_NOTHING
        self.pace()
        if self.tab.look() is not self.view and (early := self._await(0)):
            return early
        last = self.rows[-1].stamp if self.rows else None
        self.tab.call(last, "scrollPast", last)
        added = self._await(_GLANCE_SECONDS if self.gathering.recycles is False else self._seconds / 2)
        for _ in range(SCREENS):
            if added or not self.tab.call(last, "scrollOn", last):
                break
            added = self._await(_GLANCE_SECONDS)
        if not added:  # Some lists listen only for a scroll that ends at the bottom.
            self.tab.call(last, "scrollOn", last, -0.1)
            time.sleep(_GLANCE_SECONDS)
            self.tab.call(last, "scrollOn", last, 0.1)
        return added or self._await(self._seconds)

    def _await(self, seconds: float) -> list[LiveRow]:
        """The rows that appear within so many seconds."""
        shown = self.result.records
        view, _ = self.reader.ready(self.tab, lambda result: result.records != shown, seconds)
        return self.take(view) if view is not self.view else []

    def _noted(self, added: list[LiveRow]) -> list[LiveRow]:
        if self.paging:
            self._loads.note(self.tab.run(self.tab.traffic.take_requests()), added)
        return added
