"""Details that open only on a click: in a dialog, in the row, in the same tab or in a new one."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any, NamedTuple

from studio.crawl.browsing.limits import MORE_SECONDS
from studio.crawl.browsing.listing import Listing
from studio.crawl.browsing.own_details import OwnDetails
from studio.crawl.browsing.reading import TabReader
from studio.crawl.browsing.rows import LiveRow
from studio.crawl.browsing.steps import usable
from studio.crawl.browsing.waiting import polls, read_when_ready
from studio.errors import PageError
from studio.extract import Problem, Record, Result, Sourced, locate, unsourced
from studio.fetch import FetchError, View, status_error
from studio.model import Property, as_list
from studio.page import Element, Node

if TYPE_CHECKING:
    from studio.fetch import PoolTab


class Opener(NamedTuple):
    """What to click for one record's details."""

    link: Property
    record: Record
    node: Node | None


def has_clicks(properties: Sequence[Property]) -> bool:
    return any(prop.click or has_clicks(prop.children) for prop in properties)


class Clicker:
    """Clicks for the details of rows. `reopen` shows the first batch again, for a site that forgets its place."""

    def __init__(self, listing: Listing, reopen: Callable[[], View]) -> None:
        self._listing, self._tab, self._reopen = listing, listing.tab, reopen
        self._properties = listing.reader.wrapper.buckets[0].children
        self._endpoints: set[str] = set()  # Those that details are known to come from, having failed for some.

    def complete(self, rows: list[LiveRow]) -> tuple[list[Record], list[Problem]]:
        """The rows' records with their details. One whose details fail keeps its list values."""
        records, problems = [], []
        for number, row in enumerate(rows, 1):
            records.append(record := unsourced(row.record))
            for at, own in enumerate(list(_openers(self._properties, record, None))):
                own.record.update({prop.name: [] if prop.is_list else None for prop in _fields(own.link)})
                try:
                    own.record.update(self._details(row, at))
                except PageError as error:
                    if isinstance(error, FetchError) and _spoils_the_visit(error):
                        raise
                    problems.append(Problem(self._listing.view.page.name, number, own.link.name, str(error)))
        if rows and self._listing.paging:
            view, _ = self._seek(rows[-1])
            if self._listing.paging.do == "next":  # Rows that the clicks have changed are no new batch.
                self._listing.take(view)
        return records, problems

    def _details(self, row: LiveRow, at: int) -> Record:
        """The values behind the row's opener number `at`."""
        view, opener = self._opener(row, at)
        if not (stamp := usable(self._tab, view, [opener.node] if opener.node else [])):
            return {}  # This record has no details.
        reader = self._listing.reader.of_link(opener.link)
        details = OwnDetails(self._tab, view, reader, lambda view: self._row_elements(view, row))
        self._listing.pace()
        self._tab.traffic.holding = True
        try:
            result = self._click(stamp, reader, details, row)
        finally:
            self._tab.traffic.holding = False
            self._listing.not_rows |= details.added_stamps
            self._leave(view, row)
        if result.status != "ok":
            raise PageError(f"its details are not recognised: {result.reason}")
        return result.records[0]

    def _click(self, stamp: str, reader: TabReader, details: OwnDetails, row: LiveRow) -> Result:
        """The details that the click opens. What was there before is another record's, unless nothing else comes."""
        tab, had_details = self._tab, bool(details.before.on_page.records)

        def is_elsewhere(view: View) -> bool:
            return tab.has_opened or reader.hopeless(view)

        known_faults = len(tab.traffic.faults)
        tab.act(stamp, "click")
        seconds = MORE_SECONDS if had_details else reader.seconds
        _, result = read_when_ready(tab, details.read, seconds, lambda _: details.are_new, is_elsewhere)
        if other := tab.opened():
            return _read_page(other, reader)
        if result.status != "ok" or not details.are_new:
            self._raise_new_fault(known_faults)
        if had_details and tab.look() is details.before.view:
            is_first = self._listing.rows[0] is row  # Lists beside a detail pane start with the first selected.
            return result if is_first else Result("unrecognised", [], reason="the click changed nothing")
        return result

    def _raise_new_fault(self, known: int) -> None:
        """Raise the error of a request that failed since the click, unless its endpoint has failed all along."""
        faults = self._tab.traffic.faults
        failing = {endpoint for endpoint, _ in faults[:known]} - self._endpoints
        for endpoint, error in faults[known:]:
            if endpoint not in failing:
                self._endpoints.add(endpoint)
                raise error

    def _row_elements(self, view: View, row: LiveRow) -> tuple[list[Element], set[Element]]:
        """The elements of this row in the view, and those of all the rows that the list is known to have."""
        traced = self._listing.reader.traced(view)
        values = {known.values for known in self._listing.rows}
        stamps = {known.stamp for known in self._listing.rows}
        rows = [one for one in traced if repr(unsourced(one)) in values or _stamp_of(one, view) in stamps]
        own = self._among(traced, view, row)
        return _elements_of(own or {}), {element for one in rows for element in _elements_of(one)}

    def _leave(self, before: View, row: LiveRow) -> None:
        """Close the details, or go back to the list."""
        tab = self._tab
        tab.run(tab.close_popups())
        if tab.look().url == before.url:
            tab.press("Escape")
            return
        tab.back()
        for _ in polls(MORE_SECONDS):
            if (view := tab.look()).url == before.url and self._find(view, row):
                return

    def _opener(self, row: LiveRow, at: int) -> tuple[View, Opener]:
        view, traced = self._seek(row)
        openers = list(_openers(self._properties, traced, view))
        return view, openers[at] if at < len(openers) else Opener(Property(), {}, None)

    def _find(self, view: View, row: LiveRow) -> Record | None:
        """The row's traced record in this view."""
        return self._among(self._listing.reader.traced(view), view, row)

    def _among(self, traced: list[Record], view: View, row: LiveRow) -> Record | None:
        """A row is known by its values and its element, else by its values and text, else by its values.

        Failing those, it is known by its element and all values but the button's, which may now say "Hide".
        """

        def likeness(record: Record) -> tuple[bool, bool]:
            nodes = getattr(record, "nodes", ())
            return _stamp_of(record, view) == row.stamp, "".join(node.text for node in nodes) == row.text

        same = [one for one in traced if unsourced(one) == row.record]
        if not same and (steady := self._steady_values(row.record)):
            same = [one for one in traced if _stamp_of(one, view) == row.stamp and self._steady_values(one) == steady]
        found = max(same, key=likeness, default=None)
        if found is not None:
            row.stamp = _stamp_of(found, view)
        return found

    def _steady_values(self, record: Record) -> list[Any]:
        return [unsourced(record.get(prop.name)) for prop in self._properties if not prop.click]

    def _seek(self, row: LiveRow) -> tuple[View, Record]:
        """A view that shows the row, and its record there. The list is paged again if it has lost its place."""
        listing, view = self._listing, self._tab.look()
        if found := self._find(view, row):
            return view, found
        again = listing.afresh()
        again.take(self._reopen())
        while not (found := self._find(again.view, row)):
            if not again.advance():
                raise FetchError("the list changed while its details were being read", retryable=True)
        return again.view, found


def _spoils_the_visit(error: FetchError) -> bool:
    """Whether this is a crash, a lost session or a request to slow down, and not one record's own fault."""
    return error.status in (401, 429) or (error.retryable and (not error.status or bool(error.wait)))


def _read_page(tab: "PoolTab", reader: TabReader) -> Result:
    """The details that opened in a tab of their own."""
    answer = tab.traffic.answer
    if answer and answer.status >= 400:
        raise status_error(answer.status, answer.headers.get("retry-after"))
    view, result = reader.ready(tab)
    if result.status != "ok" or not has_clicks(reader.wrapper.buckets[0].children):
        return result
    listing = Listing(tab, reader, None, lambda page: [], 0)

    def reopen() -> View:
        tab.go(view.url)
        return reader.ready(tab)[0]

    return replace(result, records=Clicker(listing, reopen).complete(listing.take(view))[0])


def _openers(properties: Sequence[Property], record: Record, view: View | None) -> Iterator[Opener]:
    """What to click in a record and its inner records. With a view, `record` is a traced one of it."""
    holder = next(iter(getattr(record, "nodes", ())), None)
    for prop in properties:
        value = record.get(prop.name)
        if prop.click and prop.follow:
            node = value.node if isinstance(value, Sourced) else None
            if view and node is None:  # A button with no text has no value.
                node = next((one for one in locate(prop, view.page, holder) if isinstance(one, Element)), None)
            yield Opener(prop, record, node)
        if prop.children:
            for inner in as_list(value):
                yield from _openers(prop.children, inner, view)


def _elements_of(record: Record) -> list[Element]:
    return [node for node in getattr(record, "nodes", ()) if isinstance(node, Element)]


def _stamp_of(record: Record, view: View) -> str | None:
    return next(filter(None, map(view.stamp_of, _elements_of(record))), None)


def _fields(link: Property) -> tuple[Property, ...]:
    return Property(children=link.follow).fields
