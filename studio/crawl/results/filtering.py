"""What happens to finished records on their way out: the condition, duplicates, what is new, and their source."""

import time
from collections.abc import Callable
from typing import TYPE_CHECKING

from studio.crawl.frontier.tasks import digest
from studio.crawl.plan.job import Job
from studio.crawl.results.reports import PageReport
from studio.extract import Record, undecided_in
from studio.model import SOURCE, keyword_field, own_properties, redacted

if TYPE_CHECKING:
    from studio.crawl.results.only_new import SeenRecords


class RecordFilter:
    """Applies `source`, `where`, `unique` and `only_new` to the pages of one run, in order."""

    def __init__(self, job: Job, run_id: str) -> None:
        self._job, options = job, job.options
        added = len(SOURCE) + len(job.keyword_names) if options.source else 0
        self._own = [prop.name for prop in job.bucket.children[: -added or None]]
        self._unique = self._own if "*" in (options.unique or ()) else options.unique
        self.has_work = bool(options.where or options.unique or options.only_new or options.source)
        self.news: SeenRecords | None = None
        if options.where:
            from studio.crawl.conditions.parsing import parse_condition

            self._condition = parse_condition(options.where, job.bucket)
        if options.unique:
            from studio.crawl.frontier.disk_set import DiskSet

            self._seen = DiskSet()
        if options.only_new:
            from studio.crawl.results import only_new as news

            self.news = news.SeenRecords(job, run_id, job.bucket.children[: len(self._own)])

    def apply(self, report: PageReport) -> list[Record]:
        return self.new_ones(self.dataset_records(report), report)

    def new_ones(self, records: list[Record], report: PageReport) -> list[Record]:
        return self.news.fresh(records, report.drifting) if self.news else records

    def dataset_records(self, report: PageReport) -> list[Record]:
        """Return the page's records after all but `only_new`."""
        records, options = report.records, self._job.options
        if options.source:
            source = self._source(report)
            records = [record | source for record in records]
        if options.where:
            records = list(filter(None, map(self._condition.narrow, records)))
        if options.unique:
            records = list(filter(self._is_first, records))
        return records

    def _is_first(self, record: Record) -> bool:
        """Return whether no earlier record has its `unique` values. Records that lack all of them count as unlike."""
        values = list(map(record.get, self._unique or ()))
        return all(value is None or value == [] for value in values) or self._seen.add(digest(values))

    def _source(self, report: PageReport) -> Record:
        moment = time.strftime("%Y-%m-%dT%H:%M:%S+00:00", time.gmtime(report.time))
        keywords = {keyword_field(name): report.keywords.get(name) for name in self._job.keyword_names}
        return {SOURCE[0].name: redacted(report.address), SOURCE[1].name: moment} | keywords


def early_filter(job: Job) -> Callable[[Record], bool]:
    """Return the run's condition if list values alone decide it, which spares the dropped records' detail pages."""
    if not job.options.where:
        return bool
    from studio.crawl.conditions.parsing import parse_condition

    condition = parse_condition(job.options.where, job.bucket)
    listed = {prop.name for prop in own_properties(job.wrapper) if not prop.children}
    if not condition.names <= listed or len(job.wrappers) > 1:
        return bool
    return lambda record: any(undecided_in([record.get(name) for name in condition.names])) or condition(record)
