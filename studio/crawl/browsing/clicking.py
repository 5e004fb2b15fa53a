"""Details that open only on a click: in a dialog, in the row, in the same tab or in a new one."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any, NamedTuple

from studio.crawl.browsing.limits import MORE_SECONDS
from studio.crawl.browsing.listing import Listing
from studio.crawl.browsing.reading import Reader
from studio.crawl.browsing.rows import Row
from studio.crawl.browsing.steps import usable
from studio.crawl.browsing.waiting import polls, read_when_ready
from studio.errors import PageError
from studio.extract import Problem, Record, Result, Sourced, locate, unsourced
from studio.extract.columns import Evaluator
from studio.fetch import FetchError, View, status_error
from studio.model import Property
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
    """`reopen` brings the list back to its first batch, for a site that forgets where it was."""

    def __init__(self, listing: Listing, reopen: Callable[[], View]) -> None:
        self._listing, self._tab, self._reopen = listing, listing.tab, reopen
        self._properties = listing.reader.wrapper.buckets[0].children
        self._endpoints: set[str] = set()  # Those that details are known to come from, having failed for some.

    def complete(self, rows: list[Row]) -> tuple[list[Record], list[Problem]]:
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
            self._seek(rows[-1])
        return records, problems

    def _details(self, row: Row, at: int) -> Record:
        view, opener = self._opener(row, at)
        if not (stamp := usable(self._tab, view, [opener.node] if opener.node else [])):
            return {}  # This record has no details.
        reader = self._listing.reader.of_link(opener.link)
        self._listing.pace()
        self._tab.traffic.holding = True
        try:
            result = self._click(stamp, reader, view, row)
        finally:
            self._tab.traffic.holding = False
            self._leave(view, row)
        if result.status != "ok":
            raise PageError(f"its details are not recognised: {result.reason}")
        return result.records[0]

    def _click(self, stamp: str, reader: Reader, before: View, row: Row) -> Result:
        """What was there before the click is another record's, unless nothing else ever comes."""
        tab, stale = self._tab, (reader.read(before).records, self._within(reader, before, row))

        def read(view: View) -> Result:
            inside = self._within(reader, view, row) if view.url == before.url else []
            return Result("ok", inside) if inside and inside != stale[1] else reader.read(view)

        def is_elsewhere(view: View) -> bool:
            return tab.has_opened or reader.hopeless(view)

        failing, known = {endpoint for endpoint, _ in tab.traffic.faults} - self._endpoints, len(tab.traffic.faults)
        tab.act(stamp, "click")
        seconds = MORE_SECONDS if stale[0] else reader.seconds
        _, result = read_when_ready(tab, read, seconds, lambda one: one.records != stale[0], is_elsewhere)
        if other := tab.opened():
            return _read_page(other, reader)
        for endpoint, error in tab.traffic.faults[known:] if result.records in (stale[0], []) else ():
            if endpoint not in failing:
                self._endpoints.add(endpoint)
                raise error
        if stale[0] and tab.look() is before:
            is_first = self._listing.rows[0] is row  # Lists beside a detail pane start with the first selected.
            return result if is_first else Result("unrecognised", [], reason="the click changed nothing")
        return result

    def _within(self, reader: Reader, view: View, row: Row) -> list[Record]:
        """Details that unfold in the row are read there, as those of other rows may still be open."""
        found = Evaluator(view.page, reader.raw).records(reader.wrapper.buckets[0], [view.element_of(row.stamp)])
        return list(filter(None, found))

    def _leave(self, before: View, row: Row) -> None:
        tab = self._tab
        tab.run(tab.close_popups())
        if tab.look().url == before.url:
            tab.press("Escape")
            return
        tab.back()
        for _ in polls(MORE_SECONDS):
            if (view := tab.look()).url == before.url and self._find(view, row):
                return

    def _opener(self, row: Row, at: int) -> tuple[View, Opener]:
        view, traced = self._seek(row)
        openers = list(_openers(self._properties, traced, view))
        return view, openers[at] if at < len(openers) else Opener(Property(), {}, None)

    def _find(self, view: View, row: Row) -> Record | None:
        """By its values and its element, else by its values and text, else by its values."""
        same = [one for one in self._listing.reader.traced(view) if unsourced(one) == row.record]

        def likeness(record: Any) -> tuple[bool, bool]:
            nodes = getattr(record, "nodes", ())
            return row.stamp in map(view.stamp_of, nodes), "".join(node.text for node in nodes) == row.text

        found = max(same, key=likeness, default=None)
        if found is not None:
            row.stamp = next(filter(None, map(view.stamp_of, getattr(found, "nodes", ()))), None)
        return found

    def _seek(self, row: Row) -> tuple[View, Record]:
        listing, view = self._listing, self._tab.look()
        if found := self._find(view, row):
            return view, found
        again = listing.afresh()
        again.take(self._reopen())
        while not (found := self._find(again.view, row)):
            if not again.advance():
                raise FetchError("the list changed while its details were being read", passing=True)
        return again.view, found


def _spoils_the_visit(error: FetchError) -> bool:
    """A crash, a lost session or a request to slow down, as against one record's own fault."""
    return error.status in (401, 429) or (error.passing and (not error.status or bool(error.wait)))


def _read_page(tab: "PoolTab", reader: Reader) -> Result:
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
    """With a view, `record` is a traced one of it."""
    holder = next(iter(getattr(record, "nodes", ())), None)
    for prop in properties:
        value = record.get(prop.name)
        if prop.click and prop.follow:
            node = value.node if isinstance(value, Sourced) else None
            if view and node is None:  # A button with no text has no value.
                node = next((one for one in locate(prop, view.page, holder) if isinstance(one, Element)), None)
            yield Opener(prop, record, node)
        for inner in (value if isinstance(value, list) else [value]) if prop.children and value else ():
            yield from _openers(prop.children, inner, view)


def _fields(link: Property) -> tuple[Property, ...]:
    return Property(children=link.follow).fields
