"""A run's results in their one order, whatever the order in which workers finished.

Whatever depends on a page's neighbours is decided here, and so is the same in a resumed run and in a cluster.
"""

from collections.abc import Iterator
from itertools import takewhile

from studio.crawl.frontier.disk_set import DiskSet
from studio.crawl.frontier.store import Frontier
from studio.crawl.frontier.tasks import PageResult, StoredOutcome
from studio.crawl.links.details import completed
from studio.crawl.outcome.cut_pages import CutPages
from studio.crawl.outcome.list_progress import ListProgress
from studio.crawl.plan.job import has_paging
from studio.crawl.plan.starts import has_further_starts
from studio.crawl.results.filtering import RecordFilter
from studio.crawl.results.joining import DetailJoiner
from studio.crawl.results.reports import PageReport, Problem
from studio.crawl.results.run_formats import with_run_formats
from studio.crawl.results.stored_outcomes import AHEAD, StoredOutcomes, Waiting
from studio.crawl.results.walk import Step, Walk
from studio.extract import Record
from studio.model import StopReason, own_properties

# Of a page whose own links are not taken.
_ENDS_OF_PAGING = (StopReason.REDIRECTED, StopReason.ACCEPTED_FIRST, StopReason.STATED_ROWS_READ)


class ResultReader:
    def __init__(self, frontier: Frontier) -> None:
        self._job = frontier.job
        self._outcomes = StoredOutcomes(frontier)
        self._joiner = DetailJoiner(self._outcomes, self._job.options.download or ())
        self._walk, self._digests, self._cut_pages = Walk(frontier), DiskSet(), CutPages()
        self._pages_left = self._job.options.max_pages or float("inf")
        self._previous_records: list[Record] = []
        self._range: ListProgress | None = None

    def reports(self) -> Iterator[PageReport | None]:
        """Yield a report for each list page, and None while the next page is not finished."""
        while self._pages_left and (step := self._walk.take()):
            stored = yield from self._outcomes.take(step.key, self._walk.keys_ahead(AHEAD))
            yield from self._reports_of(step, stored)

    def _reports_of(self, step: Step, stored: StoredOutcome) -> Iterator[PageReport | None]:
        """Yield the reports of one task's pages, and add the tasks that it leads to to the walk."""
        progress = step.progress or self._new_progress(step, stored)
        progress.enter(step.key)
        if not stored.pages:  # A sitemap, or the options of a drop-down.
            self._walk.go_on(step, stored, progress)
            return
        is_hub = self._is_hub(stored)
        for number, page in enumerate(stored.pages):
            self._pages_left -= 1
            if is_hub and page.facts.is_blank and step.via != "next":
                page.status, page.reason = "empty", ""
            report = yield from self._report(page, step, stored, progress)
            report.depth = step.depth + number
            if page is stored.pages[-1]:
                self._end_task(report, step, stored, progress, is_hub)
            if not self._pages_left and (page is not stored.pages[-1] or self._has_more()):
                self._end_at_limit(report, progress)
            yield report
            if not self._pages_left:
                return

    def _new_progress(self, step: Step, stored: StoredOutcome) -> ListProgress:
        """Return the list that a page begins. The addresses of a run's only range are pages of one list."""
        job, wrapper = self._job, self._job.wrappers[stored.wrapper]
        if step.via != "start" or has_paging(wrapper) or wrapper.clues or not job.has_one_address:
            return ListProgress(wrapper, job.options.accept_first)
        self._range = self._range or ListProgress(wrapper, None)
        return self._range

    def _is_hub(self, stored: StoredOutcome) -> bool:
        """Return whether the page's clues lead to new lists, or would but for a limit of pages."""
        is_held_back = stored.end is StopReason.PAGE_LIMIT and bool(self._job.wrappers[stored.wrapper].clues)
        return is_held_back or self._walk.offers_new_lists(stored)

    def _report(
        self, page: PageResult, step: Step, stored: StoredOutcome, progress: ListProgress
    ) -> Waiting[PageReport]:
        report = PageReport.of(page)
        report.keywords, report.met_private_address = stored.keywords, page.is_private
        is_repeat = bool(page.digest) and not self._digests.add(f"{step.origin} {page.digest}")
        if end := progress.end_before(page, is_repeat):
            report.records, report.problems, report.end = [], [], end
            if page.status in ("failed", "unrecognised"):  # Past the list's end, so it tells verification nothing.
                report.status, report.excuse = "empty", None
            return report
        if step.via == "start" and len(page.records) > 1 and page.records == self._previous_records:
            report.problems.append(Problem(page.address, "warning", "has the same records as the address before it"))
        self._previous_records = page.records
        is_cut = yield from self._is_cut(page, stored)
        repeats = progress.add(page, report)
        yield from self._joiner.join(page, own_properties(self._job.wrappers[stored.wrapper]), report)
        if repeats:
            report.records = page.records[: repeats.start] + page.records[repeats.stop :]
        if is_cut:
            _mark_cut(report, page, step)
        if len(self._job.wrappers) > 1 or self._job.leads_on:
            report.records = [completed(record, self._job.bucket.children) for record in report.records]
        return report

    def _is_cut(self, page: PageResult, stored: StoredOutcome) -> Waiting[bool]:
        """Return whether the page has lost rows, or its next link. The first of a range is judged by the second."""
        is_suspect = page.facts.ending == "mid_list" or page.status == "empty" or stored.end is StopReason.NO_NEXT_LINK
        lacks_fellows = page.facts.ending == "mid_list" and not self._cut_pages.has_fellows(page, stored.wrapper)
        if lacks_fellows and (step := self._walk.peek()):
            following = yield from self._outcomes.take(step.key)
            for fellow in following.pages:
                self._cut_pages.add(fellow, following.wrapper)
        is_cut = is_suspect and self._cut_pages.is_cut(page, stored.wrapper)
        if not is_cut:
            self._cut_pages.add(page, stored.wrapper)
        return is_cut

    def _end_task(
        self, report: PageReport, step: Step, stored: StoredOutcome, progress: ListProgress, is_hub: bool
    ) -> None:
        """Go on from a task's last page; or, where its list stops here, say why and judge that end."""
        goes_on = report.end not in _ENDS_OF_PAGING and self._walk.go_on(step, stored, progress)
        if progress.is_paged_by_clues:
            self._end_pager_page(report, stored, progress)
            return
        if goes_on or (report.end is StopReason.REPEATED_RECORDS and step.via == "clue"):
            report.end = None
            return
        following = [key for key, via in stored.onward if via == "next"]
        report.end = report.end or (StopReason.ALREADY_READ if following else stored.end)
        joins_another_list = report.end is StopReason.ALREADY_READ and not progress.has_read(following[0])
        if not (joins_another_list or (is_hub and not step.progress)):
            progress.close(report)
        if (report.size and report.size.is_short) or (report.end and report.end.is_fault):
            report.suspects += progress.last_keys

    def _end_pager_page(self, report: PageReport, stored: StoredOutcome, progress: ListProgress) -> None:
        """Judge a list whose pages a clue takes from its pager, once none of them is left."""
        progress.is_limited |= stored.end is StopReason.PAGE_LIMIT
        report.end = stored.end
        following = self._walk.peek()
        if not (following and following.progress is progress):
            progress.close(report)

    def _has_more(self) -> bool:
        return self._walk.peek() is not None or has_further_starts(self._job)

    def _end_at_limit(self, report: PageReport, progress: ListProgress) -> None:
        if not (report.end and report.end.is_fault):
            report.end = StopReason.PAGE_LIMIT
        if not report.size:
            progress.close(report)


def _mark_cut(report: PageReport, page: PageResult, step: Step) -> None:
    cause = "stops short, where the site's other pages end properly"
    if page.facts.ending == "mid_list":
        report.records, cause = report.records[:-1], "stops in the middle of its list; its last record is left out"
    report.problems.append(Problem(page.address, "cut", cause))
    report.suspects.append(step.key)
    report.end = StopReason.CUT_PAGE


def read_reports(frontier: Frontier) -> Iterator[PageReport]:
    """Yield the run's filtered pages so far: those up to the first that is not finished."""
    record_filter = RecordFilter(frontier.job, frontier.id)
    finished = takewhile(lambda report: report is not None, ResultReader(frontier).reports())
    for report in filter(None, with_run_formats(finished)):
        report.records = record_filter.apply(report)
        yield report


def read_records(frontier: Frontier) -> Iterator[Record]:
    return (record for report in read_reports(frontier) for record in report.records)
