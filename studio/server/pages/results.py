"""One page of a run's records, as a table that can be searched, filtered and sorted."""

import heapq
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import islice
from math import ceil
from typing import Any

from studio import output
from studio.extract import Record
from studio.model import Property
from studio.repository.tables import Run
from studio.server.pages.filters import Narrow, filters_of, narrowing, typed_filters
from studio.server.pages.visit import Visit
from studio.server.service import Service

RECORDS_SHOWN = 50


@dataclass(frozen=True)
class Results:
    columns: list[output.Column]
    rows: list[list[Any]]
    total: int
    page: int
    order: dict[str, str]  # The parameters that sort it.

    @property
    def pages(self) -> int:
        return _pages(self.total)


def results_of(service: Service, run: Run, page: int, asked: Mapping[str, str]) -> Results:
    """`asked` holds the filters, and `sort` and `descending`. A page past the end is the last one."""
    bucket, runs = service.bucket_of(run), service.repository.runs
    columns, narrow = output.columns(bucket), narrowing(bucket, typed_filters(bucket, asked))
    names = [column.name for column in columns]
    order = (
        {name: asked[name] for name in ("sort", "descending") if name in asked} if asked.get("sort") in names else {}
    )
    total = sum(1 for _ in _kept(runs.records(run.id), narrow)) if narrow else run.records
    page = min(max(page, 1), _pages(total))
    start, stop = (page - 1) * RECORDS_SHOWN, page * RECORDS_SHOWN
    if order:
        first = heapq.nlargest if "descending" in order else heapq.nsmallest
        key = _sort_key(bucket, names.index(order["sort"]), "descending" in order)
        shown = first(stop, _kept(runs.records(run.id), narrow), key=key)[start:]
    elif narrow:
        shown = list(islice(_kept(runs.records(run.id), narrow), start, stop))
    else:
        shown = list(runs.records(run.id, start, stop))
    return Results(columns, list(output.flat_rows(shown, bucket)), total, page, order)


def _pages(total: int) -> int:
    return max(ceil(total / RECORDS_SHOWN), 1)


def _kept(records: Iterable[Record], narrow: Narrow | None) -> Iterator[Record]:
    return filter(None, map(narrow, records)) if narrow else iter(records)


def _sort_key(bucket: Property, column: int, descending: bool) -> Callable[[Record], tuple[Any, ...]]:
    """A record's place by its first value in the column. Missing values come last either way."""

    def key(record: Record) -> tuple[Any, ...]:
        value = next(output.flat_rows([record], bucket))[column]
        is_text = not isinstance(value, int | float)
        return (value is None) != descending, is_text, str(value).casefold() if is_text else value

    return key


def results_context(visit: Visit, run: Run, page: int) -> dict[str, Any]:
    """What results.html needs. A filter that cannot be read is shown as a mistake."""
    bucket, asked, results = visit.service.bucket_of(run), visit.request.query_params, None
    with visit.mistakes():
        results = results_of(visit.service, run, page, asked)
    return {"run": run, "results": results, "filters": filters_of(bucket), "typed": typed_filters(bucket, asked)}
