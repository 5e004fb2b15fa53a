"""One page of a run's records, as a table."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import ceil
from typing import Any

from studio import output
from studio.crawl import Condition
from studio.extract import Record
from studio.repository.tables import Run
from studio.server.service import Service

RECORDS_SHOWN = 50


@dataclass(frozen=True)
class Results:
    columns: list[output.Column]
    rows: list[list[Any]]
    total: int
    page: int

    @property
    def pages(self) -> int:
        return max(ceil(self.total / RECORDS_SHOWN), 1)


def results_of(service: Service, run: Run, page: int, keep: Condition | None = None) -> Results:
    page = min(max(page, 1), run.records // RECORDS_SHOWN + 1)
    start, runs = (page - 1) * RECORDS_SHOWN, service.repository.runs
    if keep is None:
        shown, total = list(runs.records(run.id, start, start + RECORDS_SHOWN)), run.records
    else:
        shown, total = _page_and_count(filter(None, map(keep.narrow, runs.records(run.id))), start)
    bucket = service.bucket_of(run)
    return Results(output.columns(bucket), list(output.flat_rows(shown, bucket)), total, page)


def _page_and_count(records: Iterable[Record], start: int) -> tuple[list[Record], int]:
    shown, count = [], 0
    for count, record in enumerate(records, 1):
        if start < count <= start + RECORDS_SHOWN:
            shown.append(record)
    return shown, count
