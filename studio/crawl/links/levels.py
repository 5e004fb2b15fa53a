"""The levels of a wrapper: its own pages, and the pages behind each followed link.

A level is named by the trail of the link that leads to it. The wrapper's own pages have the empty trail.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from studio.crawl.links.linked_lists import list_wrapper
from studio.crawl.links.pointing import record_link
from studio.discover import FactColumn, fact_columns
from studio.errors import StudioError
from studio.extract import Record, extract, extract_followed
from studio.features import remember_at, spread
from studio.fetch import is_web
from studio.learn import ValueLocation, pick
from studio.model import Property, Trail, Wrapper, as_list, edits, walk
from studio.page import Page

SAMPLE_PAGES = 4  # Linked pages from which a level's rules are learnt.


def level_list(wrapper: Wrapper, level: Trail) -> Wrapper:
    """Return the wrapper of the level's list and its paging. It has no bucket where the level has no list."""
    return list_wrapper(edits.get(wrapper, level)) if level else wrapper


def level_links(wrapper: Wrapper, level: Trail) -> dict[Trail, Property]:
    """Return the links that are read on the level's own pages, followed or not."""

    def among(properties: Sequence[Property], above: Trail) -> Iterator[tuple[Trail, Property]]:
        for prop in properties:
            if prop.children:
                yield from among(prop.children, (*above, prop.name))
            elif prop.click or prop.value_type == "link":
                yield (*above, prop.name), prop

    return dict(among(edits.get(wrapper, level).follow if level else wrapper.buckets[:1], level))


def is_followed(link: Property) -> bool:
    return bool(link.clue or link.follow or link.click)


def levels_to(wrapper: Wrapper, level: Trail) -> list[Trail]:
    """Return the levels from the wrapper's own down to this one."""
    trails = (level[:depth] for depth in range(1, len(level) + 1))
    return [(), *(trail for trail in trails if not edits.get(wrapper, trail).children)]


def level_path(wrapper: Wrapper, level: Trail) -> list[Trail]:
    """Return the levels down to this one, and on through the first followed link of each."""
    path = levels_to(wrapper, level)
    while below := [trail for trail, link in level_links(wrapper, path[-1]).items() if is_followed(link)]:
        path.append(below[0])
    return path


def linked_rows(wrapper: Wrapper, link: Trail, page: Page) -> dict[str, Record]:
    """Return each address that the link has on this page of the level above, with the values of the rows around it."""
    above = levels_to(wrapper, link)[-2]
    if above:
        records = extract_followed(edits.get(wrapper, above), page).records
    else:
        records = extract(wrapper, page).buckets.get(link[0], [])
    return dict(_rows_with(link[-1], records, {}))


def _rows_with(name: str, records: Sequence[Record], around: Record) -> Iterator[tuple[str, Record]]:
    for record in records:
        inner = {key: as_list(value) for key, value in record.items() if _holds_records(value)}
        row = around | {key: value for key, value in record.items() if key not in inner}
        for address in as_list(record.get(name)):
            yield address, row
        for rows in inner.values():
            yield from _rows_with(name, rows, row)


def _holds_records(value: object) -> bool:
    return any(isinstance(item, dict) for item in as_list(value))


def offered_facts(
    wrapper: Wrapper, link: Trail, pages: Sequence[Page], rows: Sequence[Record], frame: Page | None
) -> list[FactColumn]:
    """Return the facts of the link's pages that neither their `rows` nor the link's own columns have yet."""
    taken = [prop.name for _, prop in walk([edits.get(wrapper, link[:1])])]
    followed = edits.get(wrapper, link)
    if followed.follow:
        own = (next(iter(extract_followed(followed, page).records), {}) for page in pages)
        rows = [row | values for row, values in zip(rows, own, strict=True)]
    return fact_columns(pages, taken, rows, frame)


def with_columns(wrapper: Wrapper, link: Trail, columns: Sequence[Property], pages: Sequence[Page]) -> Wrapper:
    """Return the wrapper that reads these columns on the link's pages, and remembers how they look there."""
    for column in columns:
        wrapper = edits.append(wrapper, link, replace(column, name=edits.free_name(wrapper, link, column.name)))
    return remember_at(wrapper, link, *pages)


def with_detail_pages(wrapper: Wrapper, page: Page, fetch: Callable[[str], Page]) -> Wrapper:
    """Return a list's wrapper that also opens each row's own page, and reads all the facts there."""
    element = record_link(wrapper, page)
    if element is None:
        raise StudioError("the rows have no link to a page of their own")
    picked = pick(wrapper, page, ValueLocation(element, "href"))
    wrapper = edits.change(picked.wrapper, picked.trail, clue=True, url=True)
    rows = linked_rows(wrapper, picked.trail, page)
    addresses = spread(list(filter(is_web, rows)), SAMPLE_PAGES)
    if not addresses:
        raise StudioError("the rows' links lead to no web address; give the list's address, not a saved file")
    pages = [fetch(address) for address in addresses]
    facts = offered_facts(wrapper, picked.trail, pages, [rows[address] for address in addresses], page)
    if not facts:
        raise StudioError("the rows' own pages show no facts that the list lacks")
    return with_columns(wrapper, picked.trail, [fact.prop for fact in facts], pages)
