"""Sums up the findings on a run's pages as its outcome, in sentences."""

from collections import Counter
from collections.abc import Collection

from studio.crawl.outcome.run_outcome import Cause, Reason, RunOutcome
from studio.crawl.outcome.site_account import Count, ListSize
from studio.crawl.plan.job import Job
from studio.crawl.results.reports import PageReport
from studio.model import StopReason, redacted
from studio.wording import counted

_TELLING_DETAILS = 5  # Fewer detail pages may all lack an optional value by chance.


class Audit:
    """Takes every report of a run, before any filter. Of each kind of fault it keeps the first and a count."""

    def __init__(self, job: Job) -> None:
        self._first: dict[tuple[Cause, object], str] = {}
        self._counts: Counter[tuple[Cause, object]] = Counter()
        self._lost_columns: dict[str, str] = {}  # The address at which each went missing.
        self._details: Counter[tuple[str, bool]] = Counter()  # By link, and by whether the rules matched nothing.
        self._met_private_address = False
        self._records = 0
        self._rows = Count(0, 0)  # Over all the paged lists that state a total.
        self._unpaged_rows = Count(0, 0)  # Of the largest list that the wrapper does not page.
        self._removed_rows = 0  # By which the stated totals fell during the run.
        self._fewest_shown = 0  # The rows of the shortest list that ended below its stated size.
        self._options, self._list_pages, self._is_limited = job.options, 0, False

    def add(self, report: PageReport) -> None:
        self._records += report.count
        self._list_pages += 1
        self._met_private_address |= report.met_private_address
        for problem in report.problems:
            if problem.status != "warning":
                self._note(
                    Cause.LOST_ROWS if problem.status == "cut" else Cause.UNREAD_PAGES,
                    f"{problem.address}: {problem.cause}",
                )
        self._details.update(report.blank_details)
        if report.size and report.size.rows:
            self._add_rows(report.size.rows, report.size.is_paged)
            self._removed_rows += report.size.removed
        for list_report in (report, *report.linked_lists):
            self._add_list_faults(list_report)

    def _add_list_faults(self, report: PageReport) -> None:
        """Note the columns that a list has lost, and a false end."""
        self._is_limited |= report.end is StopReason.PAGE_LIMIT
        for name in report.lost_columns:
            self._lost_columns.setdefault(name, redacted(report.address))
        if report.end and report.end.is_fault and report.end not in (StopReason.PAGE_FAILED, StopReason.CUT_PAGE):
            self._note(Cause.BROKEN_LIST, f"{report.address}: {report.end.sentence}", report.end)
        if report.size and report.size.is_short:
            self._add_short_list(report.address, report.size)

    def outcome(self, ignored_columns: Collection[str] = ()) -> RunOutcome:
        reasons = [
            Reason(kind[0], _sentence(kind[0], first, self._counts[kind])) for kind, first in self._first.items()
        ]
        if self._removed_rows and not self._options.accept_first:
            fall = f"The site's total fell by {counted(self._removed_rows, 'row')} during the run"
            reasons.append(Reason(Cause.LIST_SHIFTED, f"{fall}, so as many may have moved up unread. Run it again."))
        if self._met_private_address:
            reasons.append(Reason(Cause.PRIVATE_ADDRESS, "This run may not fetch from a private address."))
        changes = (change for name, change in self._changes().items() if name not in ignored_columns)
        reasons += [Reason(Cause.SITE_CHANGED, f"The site has changed: {change}.") for change in changes]
        is_only_short = {reason.cause for reason in reasons} == {Cause.FEWER_THAN_STATED}
        shown = self._fewest_shown if is_only_short else None
        return RunOutcome(tuple(reasons), self._notes(), self._page_limit(), shown or None)

    @property
    def has_lost_columns(self) -> bool:
        return bool(self._changes())

    def _changes(self) -> dict[str, str]:
        """Return, by the name of a property, what shows that its rules no longer fit the site."""
        changes = {name: f"every earlier row has {name!r}, and none at {at}" for name, at in self._lost_columns.items()}
        for (link, is_blank), count in self._details.items():
            if is_blank and count >= _TELLING_DETAILS and not self._details[link, False]:
                changes[link] = f"the rules match nothing on any of the {count:,} pages that {link!r} leads to"
        return changes

    def _page_limit(self) -> int | None:
        if not self._is_limited:
            return None
        whole_run, each_list = self._options.max_pages, self._options.pages_each
        return whole_run if self._list_pages == whole_run else each_list or whole_run

    def _note(self, cause: Cause, example: str, variant: object = None) -> None:
        self._first.setdefault((cause, variant), redacted(example))
        self._counts[cause, variant] += 1

    def _add_rows(self, rows: Count, is_paged: bool) -> None:
        if not is_paged:
            self._unpaged_rows = max(self._unpaged_rows, rows, key=lambda count: count.stated)
        elif rows.read <= rows.stated:  # A smaller number counts something else.
            self._rows = Count(self._rows.read + rows.read, self._rows.stated + rows.stated)

    def _add_short_list(self, address: str, size: ListSize) -> None:
        if size.rows and size.rows.read < size.rows.stated:
            told = f"{size.rows.read:,} of the {counted(size.rows.stated, 'row')} that the site states were read"
        elif size.pages:
            told = f"paging stopped at page {size.pages.read:,} of the {size.pages.stated:,} that the site shows"
        self._note(Cause.FEWER_THAN_STATED, f"{address}: {told}")
        self._fewest_shown = min(size.rows_read, self._fewest_shown or size.rows_read)

    def _notes(self) -> tuple[str, ...]:
        read, stated = self._unpaged_rows
        if stated > max(read, self._records) > 0:
            return (f"The site states {counted(stated, 'row')}; the wrapper has no next page.",)
        read, stated = self._rows
        if stated and not (self._removed_rows or (read < stated and self._first)):
            return (f"{read:,} of {counted(stated, 'row')}.",)
        return ()


def _sentence(cause: Cause, first: str, count: int) -> str:
    what = {
        Cause.UNREAD_PAGES: f"{counted(count, 'page')} could not be read",
        Cause.LOST_ROWS: f"{counted(count, 'page')} could be read only in part",
        Cause.BROKEN_LIST: f"{counted(count, 'list')} broke off",
        Cause.FEWER_THAN_STATED: f"{counted(count, 'list')} fell short",
    }[cause]
    return f"{what}{', first' if count > 1 else ''} at {first.rstrip('.')}."
