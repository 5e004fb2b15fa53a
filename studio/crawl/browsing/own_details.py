"""Which of the details on a page belong to the row that was clicked.

Those of other rows may still be open, or lie hidden in the page, and a rule's first match would be theirs:

    <tr>Row 1</tr> <tr><td><dl>…of row 1…</dl></tr>
    <tr>Row 2</tr> <tr><td><dl>…of row 2…</dl></tr>

So the rules are run on a copy of the page that holds only, in this order of preference:

1. the row and what follows it up to the next row, if the click changed or revealed details there;
2. the part of the page that the click added or revealed, such as one of many dialogs;
3. the whole page, as for one pane that all rows share, unless what is found there lies under another row.
"""

from collections.abc import Callable, Sequence
from functools import cached_property, partial
from itertools import islice, takewhile

from studio.crawl.browsing.reading import TabReader
from studio.extract import Result, locate
from studio.fetch import Tab, View
from studio.page import Element, Page

_TRAILING_ELEMENTS = 10  # After a row, that may hold its details.
NOT_OPENED = Result("unrecognised", [], reason="the click opened none for this record")

# The elements of the clicked row in a view, and those of all the list's rows.
FindRows = Callable[[View], tuple[list[Element], set[Element]]]


class Moment:
    """The page at one moment: where the rows are, and where the details' rules match."""

    def __init__(self, tab: Tab, view: View, reader: TabReader, find_rows: FindRows) -> None:
        self.view, self._reader = view, reader
        self.row, self._rows = find_rows(view)
        self.matches = [_elements(locate(prop, view.page)) for prop in reader.wrapper.buckets[0].children]
        stamps = [view.stamp_of(match) for matches in self.matches for match in matches]
        flags = tab.call(stamps[0], "areShown", stamps) if stamps else None
        self.shown = {stamp for stamp, is_shown in zip(stamps, flags or (), strict=False) if is_shown}

    @cached_property
    def trailing(self) -> list[Element]:
        """The elements after the clicked row, up to the next row."""
        if not self.row:
            return []
        siblings = (one for one in self.row[-1].next_siblings if isinstance(one, Element))
        return list(takewhile(lambda one: not self._is_row(one), islice(siblings, _TRAILING_ELEMENTS)))

    @cached_property
    def in_place(self) -> Result:
        """What the rules read in the row and in what trails it."""
        return self.read_only([*self.row, *self.trailing]) if self.row else NOT_OPENED

    @cached_property
    def on_page(self) -> Result:
        return self._reader.read(self.view)

    def read_only(self, kept: Sequence[Element]) -> Result:
        """What the rules read if all is emptied but these siblings and the elements around them."""
        page = self.view.page
        copy = Page(page.content, page.url, page.content_type, page.fetched_at)
        twins = dict(zip(page.document.iter_elements(), copy.document.iter_elements(), strict=True))
        way = {*kept, *kept[0].ancestors}
        matches = {match for matches in self.matches for match in matches}
        for holder in kept[0].ancestors:
            for child in holder.children:
                if isinstance(child, Element) and child not in way and child.tag != "head":
                    _empty(twins[child], is_match=child in matches)
        return self._reader.read_page(copy)

    def is_in_place(self, element: Element) -> bool:
        return not {*self.row, *self.trailing}.isdisjoint((element, *element.ancestors))

    def is_under_another_row(self, element: Element) -> bool:
        """Whether the element lies in another row, or between that and the next."""
        if self.is_in_place(element):
            return False
        line = (element, *element.ancestors)
        return any(one in self._rows for one in line) or any(
            not self._rows.isdisjoint(one.previous_siblings) and not self._rows.isdisjoint(one.next_siblings)
            for one in line
        )

    def _is_row(self, element: Element) -> bool:
        """A row that has only just been loaded is known by being built like the clicked one."""
        return element in self._rows or _build(element) == _build(self.row[0])


class OwnDetails:
    """Reads the details of one click. It is made just before the click."""

    def __init__(self, tab: Tab, view: View, reader: TabReader, find_rows: FindRows) -> None:
        self._moment_of = partial(Moment, tab, reader=reader, find_rows=find_rows)
        self._reader = reader
        self.before = self.now = self._moment_of(view)
        self.are_new = False  # Whether the last reading is surely not what was there before the click.

    def read(self, view: View) -> Result:
        if view.url.partition("#")[0] != self.before.view.url.partition("#")[0] or view is self.before.view:
            result = self._reader.read(view)
            self.are_new = result.records != self.before.on_page.records
            if view is self.before.view or self.are_new:
                return result
        self.now = self._moment_of(view)
        result, self.are_new = self._read_now()
        return result

    @property
    def added_stamps(self) -> set[str]:
        """The elements that the click put among the rows. The list's own rule may match them, but they are no rows."""
        stamps = filter(None, map(self.now.view.stamp_of, self.now.trailing))
        return {stamp for stamp in stamps if self.before.view.element_of(stamp) is None}

    def _read_now(self) -> tuple[Result, bool]:
        before, now = self.before, self.now
        revealed = [match for matches in now.matches for match in matches if self._is_revealed(match)]
        if now.in_place.status == "ok" and now.in_place.records != before.in_place.records:
            return now.in_place, True
        if now.in_place.status == "ok" and any(map(self._was_hidden_in_place, revealed)):
            return now.in_place, self._has_other_details()
        if revealed and (part := self._part_around(revealed)) and (result := now.read_only([part])).status == "ok":
            return result, True
        if now.on_page.records != before.on_page.records:
            return now.on_page, True
        if any(now.is_under_another_row(matches[0]) for matches in now.matches if matches):
            return NOT_OPENED, False
        return now.on_page, False

    def _is_revealed(self, match: Element) -> bool:
        stamp = self.now.view.stamp_of(match)
        return stamp in self.now.shown and stamp not in self.before.shown

    def _was_hidden_in_place(self, match: Element) -> bool:
        was_there = self.before.view.element_of(self.now.view.stamp_of(match)) is not None
        return was_there and self.now.is_in_place(match)

    def _has_other_details(self) -> bool:
        """Without any, what trails the row may be a shared dialog that still shows the record before."""
        return any(not self.now.is_in_place(match) for matches in self.now.matches for match in matches)

    def _part_around(self, revealed: list[Element]) -> Element | None:
        """The largest element with the first revealed match and no other record's; None where there are no others."""
        others: list[Element] = []
        for matches in self.now.matches:
            old = [match for match in matches if match not in revealed]
            others += old if len(old) < len(matches) else filter(self.now.is_under_another_row, old)
        if not others:
            return None
        shared = {holder for other in others for holder in other.ancestors}
        own = takewhile(lambda one: one not in shared, (revealed[0], *revealed[0].ancestors))
        return next(reversed(_elements(list(own))), None)


def _elements(found: Sequence[object]) -> list[Element]:
    return [one for one in found if isinstance(one, Element)]


def _build(element: Element) -> tuple[str, list[str]]:
    return element.tag, [f"{child.tag} {child.attr('class')}" for child in _elements(element.children)]


def _empty(element: Element, is_match: bool) -> None:
    """An emptied element keeps its place, for rules that count."""
    if is_match:
        element.extract()
    else:
        element.clear()
