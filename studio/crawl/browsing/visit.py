"""One request, answered in a tab."""

import time
from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from studio.crawl.browsing.clicking import Clicker, has_clicks
from studio.crawl.browsing.limits import BATCHES, KEY_SECONDS, VISIT_SECONDS
from studio.crawl.browsing.listing import Listing
from studio.crawl.browsing.loads import first_error
from studio.crawl.browsing.login import Login, SignedOutError
from studio.crawl.browsing.reading import TabReader
from studio.crawl.browsing.rows import LiveRow
from studio.crawl.browsing.steps import Player
from studio.crawl.browsing.trimming import Trimming
from studio.crawl.links.clues import clue_elements, clue_links
from studio.crawl.links.linked_lists import list_wrapper, main_list
from studio.extract import Obstacle, Result, extract_followed, finder, has_captcha, needs_script, says_no_results
from studio.fetch import FetchError, Request, Snapshot, View, status_error
from studio.model import Browsing, Paging, Property, StopReason, Wrapper
from studio.page import Match, Page

if TYPE_CHECKING:
    from studio.fetch import PoolTab


class BrowserVisit:
    """Opens the page, plays its steps, turns its list's pages and clicks for details."""

    def __init__(self, tab: "PoolTab", request: Request, wrapper: Wrapper, player: Player, login: Login | None):
        self._tab, self._request, self._wrapper, self._player, self._login = tab, request, wrapper, player, login
        self._browsing = wrapper.browsing or Browsing()
        reader = TabReader(wrapper, request.raw, self._browsing.seconds or KEY_SECONDS, self._is_hopeless)
        self._reader = reader.of_link(request.link) if request.link else reader
        self._clicks = any(has_clicks(bucket.children) for bucket in self._reader.wrapper.buckets[:1])
        self._sequence = wrapper.sequence if request.start and not request.link else ()
        paged = list_wrapper(request.link) if request.link else wrapper
        self._next, self._own_paging = paged.next, (paged.browsing or Browsing()).paging
        tab.stamped = bool(self._clicks or self._sequence or self._next or self._own_paging)

    def snapshots(self) -> list[Snapshot]:
        """One for each batch of the list. The last says why the list stopped."""
        view, result = self._open()
        paging = self._paging(view.page) if result.status == "ok" else None
        if result.status != "ok" or not (paging or self._clicks):
            return [self._snapshot(view.page, result)]
        link = self._request.link
        if paging and link and (rows := main_list(link)):
            return self._linked_list(link, rows, paging, view, result)
        return self._list(self._reader, paging, view)

    def _linked_list(
        self, link: Property, rows: Property, paging: Paging, view: View, result: Result
    ) -> list[Snapshot]:
        """The batches of a linked page's main list, each as that page's record. The first has its other values too."""
        if not result.records[0][rows.name]:
            return self._list(self._reader, None, view)
        if has_clicks([prop for prop in link.follow if prop is not rows]):
            result = self._list(self._reader, None, view)[0].result
            view = self._tab.look()
        others = result.records[0]
        snapshots = []
        for batch in self._list(replace(self._reader, wrapper=list_wrapper(link)), paging, view):
            records = [others | {rows.name: batch.result.records}] if batch.result.status == "ok" else []
            snapshots.append(replace(batch, result=replace(batch.result, records=records)))
            others = {}
        return snapshots

    def _list(self, reader: TabReader, paging: Paging | None, view: View) -> list[Snapshot]:
        listing = Listing(self._tab, reader, paging, self._buttons, self._request.gap)
        listing.trimming = Trimming(self._tab, allowed=not self._clicks)  # A row must be there to be clicked.
        snapshots = list(self._batches(listing, view))
        if paging and listing.end is not StopReason.PAGE_LIMIT:
            self._check_signed_in(listing, had_form=self._asks_for_login(view.page))
        if paging and (error := listing.error()):
            return [*snapshots, self._broken_off(listing, error)]
        leads_on = self._own_paging and self._next and paging and paging.do != "next"
        return [*snapshots[:-1], replace(snapshots[-1], end=None if leads_on or not paging else listing.end)]

    def _open(self) -> tuple[View, Result]:
        self._tab.request(self._request)
        if self._sequence and not self._has_failed():
            self._check_before_steps()
            self._player.play(self._sequence)
        if not self._reader.wrapper.buckets:  # It is there only for its clues.
            self._player.rest()
        view, result = self._reader.ready(self._tab, seconds=None if self._reader.wrapper.buckets else 0)
        result = self._check(view, result)
        if self._request.link and result.status == "unrecognised" and not result.obstacle:
            return view, extract_followed(self._request.link, view.page, self._request.raw)  # It may be only blank.
        return view, result

    def _broken_off(self, listing: Listing, error: FetchError) -> Snapshot:
        """The snapshot for a batch that did not come. Raises where the run must wait, try again or sign in."""
        is_retried = error.retryable and not self._request.last_try
        if is_retried or error.wait or (self._login and error.status in (401, 403)):
            raise error
        result = Result("unrecognised", [], reason=self._player.hidden(f"more records could not be loaded: {error}"))
        return replace(self._snapshot(Page("", listing.view.url), result), end=StopReason.LOAD_FAILED)

    def _batches(self, listing: Listing, first: View) -> Iterator[Snapshot]:
        clicker = Clicker(listing, lambda: self._open()[0]) if self._clicks else None
        rows, seen, deadline = listing.start(first), set[int](), time.monotonic() + VISIT_SECONDS
        given: dict[str, list[dict[str, object]]] = {}  # The records so far, by what their rows said.
        earlier = Result("ok", [])  # Counts the rows that gave no record, and are still on the page.
        for number in range(1, BATCHES + 1):
            seen.add(_digest(rows))
            page, result = listing.view.page, listing.result
            records, problems = clicker.complete(rows) if clicker else ([dict(row.record) for row in rows], [])
            for row, record in zip(rows, records, strict=True):
                given.setdefault(row.values, []).append(record)
            fresh = [one for one in result.problems if one.record > len(result.records) - len(rows)]
            dropped, blank = max(result.dropped - earlier.dropped, 0), max(result.blank - earlier.blank, 0)
            if listing.paging and listing.paging.do != "next":
                earlier = result
            batch = Result("ok", records, dropped=dropped, blank=blank, problems=(*fresh, *problems))
            yield self._snapshot(page, batch, light=number > 1)
            if number == self._request.pages or time.monotonic() > deadline:
                break
            rows = listing.advance()
            _fill_in(given, listing.gathering.changed)
            if not rows or (len(rows) > 1 and _digest(rows) in seen):
                listing.end = StopReason.REPEATED_RECORDS if rows else listing.end
                return
        listing.end = StopReason.PAGE_LIMIT if number == self._request.pages else StopReason.TOO_LONG

    def _snapshot(self, page: Page, result: Result, light: bool = False) -> Snapshot:
        """A `light` snapshot keeps its HTML only for clues, since all of a visit's pages are held until it ends."""
        content = "" if light and not (self._wrapper.clues or self._next) else page.content
        url = self._player.hidden(page.url or "")
        kept = Page(content, url, page.content_type, page.fetched_at) if light or url != page.url else page
        return Snapshot(kept, self._request.policy.public_only, replace(result, formats=tuple(self._reader.formats)))

    def _paging(self, page: Page) -> Paging | None:
        """The wrapper's paging; or clicks on its next link, where that has no address."""
        clue = self._next
        if self._own_paging or not clue or not (controls := clue_elements(clue, page)):
            return self._own_paging
        # After pages with real links, href="#" without a handler is the dummy that ends a list.
        is_scripted = needs_script(controls[0]) and (self._request.start or controls[0].attr("onclick"))
        return Paging(do="next") if is_scripted or not clue_links(clue, page) else None

    def _buttons(self, page: Page) -> list[Match]:
        paging, clue = self._own_paging, self._next
        if paging and paging.expression:
            return finder(paging).every(page.document)
        return [*clue_elements(clue, page)] if clue else []

    def _has_failed(self) -> bool:
        answer = self._tab.traffic.answer
        return bool(answer and answer.status >= 400)

    def _asks_for_login(self, page: Page) -> bool:
        return bool(self._login and self._login.is_asked_for(page))

    def _is_hopeless(self, view: View) -> bool:
        return self._has_failed() or bool(self._tab.traffic.refusal) or self._asks_for_login(view.page)

    def _check_before_steps(self) -> None:
        """Raise a SignedOutError if an expired session has led to the login form, where steps would only fail."""
        view = self._tab.look()
        if view.url != self._request.url and self._asks_for_login(view.page):
            raise SignedOutError

    def _check_signed_in(self, listing: Listing, had_form: bool) -> None:
        """Raise a SignedOutError if the login form has appeared while the list was paged."""
        if (listing.result.status != "ok" or not had_form) and self._asks_for_login(listing.view.page):
            raise SignedOutError

    def _check(self, view: View, result: Result) -> Result:
        """The result of a page that has just been opened. Raises what its status or its login form means."""
        traffic = self._tab.traffic
        if result.status != "ok" and self._asks_for_login(view.page):
            raise SignedOutError
        if result.status != "ok" and (result.obstacle is Obstacle.CHALLENGE or has_captcha(view.page)):
            return Result("unrecognised", [], reason=Obstacle.CHALLENGE.sentence, obstacle=Obstacle.CHALLENGE)
        if traffic.answer and self._has_failed():
            raise status_error(traffic.answer.status, traffic.answer.headers.get("retry-after"))
        if result.status == "ok":
            return result
        if traffic.refusal:
            raise traffic.refusal
        for _, error in traffic.faults:
            if error.status and (error.retryable or error.status == 401):  # The records were refused, not missing.
                raise error
        is_unexplained = result.status == "empty" and not says_no_results(view.page)
        if is_unexplained and (refused := first_error(self._tab.run(traffic.take_requests()), view.url)):
            raise refused
        return result


def _digest(rows: list[LiveRow]) -> int:
    return hash(tuple(row.looks for row in rows))


def _fill_in(given: dict[str, list[dict[str, object]]], changed: list[tuple[LiveRow, LiveRow]]) -> None:
    """Update the records already taken with the values that their rows gained on being scrolled to."""
    for old, row in changed:
        if given.get(old.values):
            record = given[old.values].pop()
            record.update({name: value for name, value in row.record.items() if value not in (None, [])})
            given.setdefault(row.values, []).append(record)
    changed.clear()
