"""Lists on the pages that links lead to, which may have next pages of their own.

All the pages of such a list give one record: its lists are joined end to end, and its other values are the first found.
"""

from collections.abc import Sequence

from studio.crawl.links.clues import clue_links
from studio.extract import Record
from studio.model import Browsing, Property, Wrapper, as_list, finished_fields
from studio.page import Page


def is_paged(link: Property) -> bool:
    """Return whether a run goes beyond the first page that the link leads to."""
    return bool(link.next or link.paging)


def main_list(link: Property) -> Property | None:
    """Return the first list of records on the link's page, which is the one that a pager counts."""
    return next((prop for prop in link.follow if prop.case == "list"), None)


def list_wrapper(link: Property) -> Wrapper:
    """Return the link's main list and its paging as a wrapper of their own."""
    rows = main_list(link)
    browsing = Browsing(paging=link.paging) if link.paging else None
    return Wrapper(buckets=(rows,) if rows else (), next=link.next, browsing=browsing)


def rows_of(link: Property, records: Sequence[Record]) -> list[Record]:
    """Return the rows of the main list in what one linked page gave."""
    rows = main_list(link)
    return as_list(records[0].get(rows.name)) if rows and records else []


def listed_values(properties: Sequence[Property], records: Sequence[Record]) -> list[object]:
    """Return the items of all the lists in these records, by which a page is told from the one before."""
    items: list[object] = []
    for record in records:
        for prop in properties:
            values = as_list(record.get(prop.name))
            items += values if prop.is_list else listed_values(prop.children, values)
    return items


def next_links(link: Property, page: Page, records: list[Record], first_address: str) -> list[str]:
    """Return the address of the linked list's next page, if it has one. `first_address` is that of its first page.

    A link that is found anew on each page must stay in this list, since "Next" on a product's page is as often the
    next product.
    """
    found = clue_links(link.next, page, records) if link.next else []
    if link.next and link.next.kind == "auto":
        from studio.discover import is_page_of

        return [address for address in found if is_page_of(first_address, address)]
    return found


class GatheredRecord:
    """Takes the finished values of a linked list's pages in order, and makes one record of them."""

    def __init__(self, link: Property, downloads: Sequence[str] = ()) -> None:
        self.record: Record = {}
        self._link, self._downloads = link, downloads
        self._first: Record | None = None

    def add(self, values: Record) -> None:
        if self._first is None:
            self._first, self.record = values, _with_own_lists(values)
        else:
            self._extend(self.record, values, self._first, self._link.follow)

    def _extend(self, record: Record, values: Record, first: Record, properties: Sequence[Property]) -> None:
        """Add a later page's values. A list that equals the first page's, such as a thread's tags, is no new part."""
        for prop in properties:
            value, names = values.get(prop.name), [field.name for field in finished_fields([prop], self._downloads)]
            if prop.is_list:
                if value and value != first.get(prop.name):
                    for name in names:
                        record[name] = record.get(name) or []
                        record[name] += as_list(values.get(name))
            elif record.get(prop.name) is None:
                record.update({name: values[name] for name in names if name in values})
            elif prop.children and value:
                self._extend(record[prop.name], value, first.get(prop.name) or {}, prop.children)


def _with_own_lists(record: Record) -> Record:
    """Return a copy whose lists can grow without changing the original's."""
    copy = dict(record)
    for name, value in record.items():
        if isinstance(value, list):
            copy[name] = list(value)
        elif isinstance(value, dict):
            copy[name] = _with_own_lists(value)
    return copy
