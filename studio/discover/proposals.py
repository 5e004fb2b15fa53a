"""Pages in, finished wrappers out.

1. `segment` ranks the lists of each page.
2. Where the pages look like detail pages of one template, their varying values are proposed too (`sample_pages.py`).
3. A list's records are aligned into a table of named columns (`columns/table.py`).
4. The learner finds a rule for each column (`rules.py`).
5. A sample page that lacks the list may be a search's single hit, which gets a second layout (`single_hit.py`).

Steps 3 to 5 take most of the time, so they are done only for the proposals that are asked for.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain, islice
from math import log

from studio.collector import collector_paused
from studio.discover.columns.detail_pages import varying_table
from studio.discover.columns.naming import is_group
from studio.discover.columns.table import Table, table_of
from studio.discover.data.proposals import DataRecords, data_records, embedded_records
from studio.discover.data.tables import data_table
from studio.discover.limits import MOST_PROPOSALS
from studio.discover.rules import bucket_of
from studio.discover.sample_pages import (
    counterpart,
    have_own_headings,
    share_of_what_varies,
    share_one_template,
)
from studio.discover.settings import DiscoverySettings
from studio.discover.single_hit import with_single_hit
from studio.discover.tag_pattern import TagPattern
from studio.errors import StudioError
from studio.features import PageStats, features_of, remember
from studio.model import Property, Wrapper
from studio.page import Node, Page
from studio.segment import Region, distinct_lists, nodes_of, page_candidates

# What makes pages of one template list pages rather than detail pages.
LIST_PAGE = {
    "share": 0.4,  # Of the text that varies between them, so much is in the best list.
    "share_despite_headings": 0.85,  # The same, where each has a heading of its own.
    "regularity": 0.8,  # Of that list's records, in that case.
}
_FAR_BETTER = log(100)  # By so much a later page's list must outscore the first page's, to lead.


@dataclass(frozen=True)
class TableProposal:
    wrapper: Wrapper
    table: Table

    @property
    def records(self) -> list[tuple[Node, ...]]:
        """On the first page that has them: each record's element, or its run of siblings."""
        first = self.table.records[0][0]
        return [nodes_of(record) for page, record in self.table.records if page is first]

    @property
    def structure(self) -> TagPattern:
        return TagPattern(self.table, self.wrapper.buckets[0].many)

    @property
    def summary(self) -> str:
        """One line, such as "12 records: title, link, price"."""
        bucket = self.wrapper.buckets[0]
        noun = "records" if bucket.many else "pages"
        if self.is_nested:
            noun = "groups"
        more = f", and {len(self.table.left_out)} more" if self.table.left_out else ""
        return f"{len(self.table.records):,} {noun}: {_names(bucket)}{more}"

    @property
    def is_nested(self) -> bool:
        return self.wrapper.buckets[0].many and any(map(is_group, self.table.columns))


def _names(container: Property) -> str:
    return ", ".join(
        f"{child.name} ({_names(child)})" if child.children else child.name for child in container.children
    )


PendingProposal = Callable[[DiscoverySettings], TableProposal | None]


def propose(
    pages: Sequence[Page], settings: DiscoverySettings | None = None, limit: int = MOST_PROPOSALS
) -> list[TableProposal]:
    """The proposals for these pages, best first; none where they hold no records."""
    with collector_paused():
        return list(islice(proposals(pages, settings), limit))


def proposals(pages: Sequence[Page], settings: DiscoverySettings | None = None) -> Iterator[TableProposal]:
    """As `propose`, but the rules of each are learnt only when it is asked for."""
    settings = settings or DiscoverySettings()
    number = 1
    for pending in _pending_proposals(pages, settings):
        if proposal := pending(settings if number == settings.number else settings.unrefined):
            yield proposal
            number += 1


def _pending_proposals(pages: Sequence[Page], settings: DiscoverySettings) -> Iterator[PendingProposal]:
    if not pages:
        raise StudioError("discovery needs at least one page")
    if data := [page for page in pages if page.is_data]:
        return (partial(_of_data, found, pages[0]) for found in data_records(data, settings.keywords))
    samples = _measured(pages)
    ranked = {stats: page_candidates(stats, settings.keywords, settings.heuristics) for stats in samples}
    regions = _regions(ranked)
    first = next(regions, None)
    lists: Iterator[PendingProposal] = chain(
        (partial(_of_data, found, pages[0]) for found in embedded_records(pages, settings.keywords, first)),
        (partial(_of_list, region, ranked) for region in chain(filter(None, [first]), regions)),
    )
    if not share_one_template(samples):
        return lists
    details = [partial(_of_details, samples)]
    share = share_of_what_varies(first, samples) if first else 0
    if not have_own_headings(samples):
        return lists if share >= LIST_PAGE["share"] else chain(details, lists)
    # A detail page's reviews may be most of what varies, but a list page has next to nothing else.
    is_list_page = (
        first and share >= LIST_PAGE["share_despite_headings"] and first.regularity >= LIST_PAGE["regularity"]
    )
    return chain(islice(lists, 1), details, lists) if is_list_page else chain(details, lists)


def _measured(pages: Sequence[Page]) -> list[PageStats]:
    """The pages' statistics. Several pages are measured afresh, so that their signatures can be compared."""
    if len(pages) == 1:
        return [features_of(pages[0]).stats]
    first = PageStats(pages[0])
    return [first, *(PageStats(page, beside=first) for page in pages[1:])]


def _regions(ranked: dict[PageStats, list[Region]]) -> Iterator[Region]:
    """The lists of the page with the best one, less any that is the same on every page."""
    found = [(next(regions := distinct_lists(each), None), regions) for each in ranked.values()]
    listed = [(best, others) for best, others in found if best]
    for best, others in listed:
        # The first page leads unless another's list is far better, as where the first is a detail page.
        if all(best.score + _FAR_BETTER >= other.score for other, _ in listed):
            return (region for region in chain([best], others) if share_of_what_varies(region, list(ranked)))
    return iter(())


def _of_list(
    region: Region, ranked: dict[PageStats, list[Region]], settings: DiscoverySettings
) -> TableProposal | None:
    own = region.stats
    others = {stats: counterpart(region, found) for stats, found in ranked.items() if stats is not own}
    table = table_of([region, *filter(None, others.values())], settings)
    bucket = bucket_of(table) if table.columns else None
    if bucket is None:
        return None
    for stats, found in others.items():
        if not found:
            bucket = with_single_hit(bucket, table, stats)
    return TableProposal(_wrapper(bucket, own.page), table)


def _of_data(found: DataRecords, page: Page, settings: DiscoverySettings) -> TableProposal | None:
    table = data_table(found.records, settings)
    bucket = bucket_of(table) if table.columns else None
    return TableProposal(_wrapper(replace(bucket, embedded=found.embedded), page), table) if bucket else None


def _of_details(samples: list[PageStats], settings: DiscoverySettings) -> TableProposal | None:
    table = varying_table(samples, settings)
    bucket = bucket_of(table, many=False) if table.columns else None
    return TableProposal(_wrapper(bucket, samples[0].page), table) if bucket else None


def _wrapper(bucket: Property, page: Page) -> Wrapper:
    start = (page.url,) if page.url else ()
    return remember(Wrapper(name=bucket.file_name, start=start, buckets=(bucket,)), page)
