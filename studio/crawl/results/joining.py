"""Puts the values of detail pages, and the paths of downloads, into the records that link to them."""

from collections.abc import Sequence
from itertools import takewhile

from studio.crawl.frontier.disk_set import DiskSet
from studio.crawl.frontier.tasks import PageResult
from studio.crawl.links.details import KEPT, completed, join, links_in
from studio.crawl.links.linked_lists import GatheredRecord, is_paged
from studio.crawl.outcome.cut_pages import CutPages
from studio.crawl.outcome.linked_progress import LinkedProgress
from studio.crawl.results.reports import PageReport, problems_of
from studio.crawl.results.stored_outcomes import AHEAD, StoredOutcomes, Waiting
from studio.extract import Record
from studio.model import Property, file_field, finished_fields


class DetailJoiner:
    def __init__(self, outcomes: StoredOutcomes, downloads: Sequence[str]) -> None:
        self._outcomes, self._downloads = outcomes, downloads
        self._reported, self._cut_keys, self._cut_pages = DiskSet(), DiskSet(), CutPages()

    def join(self, page: PageResult, properties: Sequence[Property], report: PageReport) -> Waiting[None]:
        """Complete the page's records from its detail pages and theirs, and note those pages in the report."""
        if not page.followed:
            return
        links = list(links_in(page.records, properties, self._downloads))
        for at, (link, key) in enumerate(zip(links, page.followed, strict=True)):
            if key == KEPT:
                continue
            values: Record = {}
            if key:
                read = self._paged_values if is_paged(link.prop) and not link.download else self._values
                values = yield from read(key, page.followed[at + 1 : at + AHEAD], link.prop, report)
            if link.download:
                join(link, {file_field(link.prop): values.get("file")})
            else:
                join(link, completed(values, finished_fields(link.prop.follow, self._downloads)))

    def _values(self, key: str, ahead: Sequence[str], link: Property, report: PageReport) -> Waiting[Record]:
        """Return what one detail page or download gave."""
        detail = (yield from self._outcomes.take(key, ahead)).pages[0]
        return (yield from self._page_values(detail, key, self._reported.add(key), link, report))

    def _paged_values(self, first: str, ahead: Sequence[str], link: Property, report: PageReport) -> Waiting[Record]:
        """Return what all the pages of a linked list gave, as one record, and note how that list ended."""
        progress, gathered = LinkedProgress(link), GatheredRecord(link, self._downloads)
        is_new_list = first not in self._reported
        key: str | None = first
        while key:
            stored = yield from self._outcomes.take(key, ahead)
            is_new = self._reported.add(key)
            progress.enter(key)
            for page in takewhile(progress.admit, stored.pages):
                values = yield from self._page_values(page, key, is_new, link, report)
                gathered.add(progress.without_repeats(values))
            key = progress.next_key(stored)
        if is_new_list:
            report.linked_lists.append(progress.report)
            report.suspects += progress.report.suspects
        return gathered.record

    def _page_values(
        self, detail: PageResult, key: str, is_new: bool, link: Property, report: PageReport
    ) -> Waiting[Record]:
        """Return one page's record with its own details. A cut page gives nothing, since any value may be cut."""
        if is_new:
            if self._cut_pages.is_cut(detail, link.name):
                self._cut_keys.add(key)
                report.suspects.append(key)
                detail.status, detail.reason = "failed", "stops short, where the site's other pages end properly"
            self._cut_pages.add(detail, link.name)
            report.details.append((detail.address, detail.status))
            if detail.status == "ok" and link.follow:
                report.blank_details.append((link.name, detail.facts.is_blank))
            report.met_private_address |= detail.is_private
            report.problems += problems_of(detail)
        if key in self._cut_keys:
            return {}
        report.formats += detail.formats
        yield from self.join(detail, link.follow, report)
        return detail.records[0] if detail.records else {}
