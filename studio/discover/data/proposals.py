"""The lists in data pages, and in the embedded data of HTML pages, as tables to propose."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from studio.discover.data.lists import RankedList, ranked_lists
from studio.extract import locate
from studio.learn import container_for
from studio.page import Element, Page
from studio.segment import Region

# When a list of the embedded data goes before those that the page shows.
EMBEDDED = {
    "least_characters": 200,  # In a script or attribute that is read at all.
    "sure_region": 16.0,  # The score from which a shown list is the page's own, so that no script is read.
    "least_score": 11.0,
    "least_score_on_bare_page": 7.0,
    "bare_page": 300,  # Characters that a page shows, at most, whose scripts have yet to draw it.
    "more_records": 1.5,  # It has so many times the records of the best shown list, and more text.
}


class DataRecords(NamedTuple):
    records: list[tuple[Page, Element]]  # On all the sample pages.
    embedded: str | None = None


def data_records(pages: Sequence[Page], keywords: Sequence[str]) -> Iterator[DataRecords]:
    """Yield the lists of the first data page that has any, best first."""
    ranked = next(filter(None, (ranked_lists(page, keywords) for page in pages)), [])
    return (DataRecords(_on_all(found, pages)) for found in ranked)


def embedded_records(pages: Sequence[Page], keywords: Sequence[str], shown: Region | None) -> Iterator[DataRecords]:
    """Yield the embedded lists that are better than the best list which the pages show."""
    if shown and shown.score >= EMBEDDED["sure_region"]:
        return
    sources = pages[0].embedded_pages(int(EMBEDDED["least_characters"]))
    ranked = [(found, name) for name, data in sources.items() for found in ranked_lists(data, keywords)]
    least_text = sum(node.size for record in shown.ranges for node in record) if shown else 0
    least_records = EMBEDDED["more_records"] * (shown.count if shown else 1)
    is_bare = bool(ranked) and len(pages[0].text) <= EMBEDDED["bare_page"]
    least_score = EMBEDDED["least_score_on_bare_page" if is_bare else "least_score"]
    for found, name in sorted(ranked, key=lambda pair: -pair[0].score):
        if len(found.records) >= least_records and found.score >= least_score and found.words > least_text:
            others = (page.derived("", tree) for page in pages[1:] if (tree := page.embedded(name)))
            yield DataRecords(_on_all(found, [found.page, *others]), name)


def _on_all(found: RankedList, pages: Sequence[Page]) -> list[tuple[Page, Element]]:
    """Return the list's records, and those at the same path in the other pages."""
    container = container_for(found.page, [(record,) for record in found.records])
    others = ((page, one) for page in pages if page is not found.page for one in locate(container, page))
    own = [(found.page, record) for record in found.records]
    return own + [(page, one) for page, one in others if isinstance(one, Element)]
