"""Changes as the rows of a table, and a record's numbers as charts."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from typing import Any, NamedTuple

from studio.datasets import Change, Counts, Version
from studio.extract import Record
from studio.model import Property, values_under, walk
from studio.server.delivery.datasets import Comparison
from studio.server.limits import PAGE_OF_CHANGES

NUMBERS = ("integer", "number", "money")
LEFT, RIGHT, TOP, BOTTOM = 8, 432, 10, 130  # The plot, in a view box of 440 by 140.


class Cell(NamedTuple):
    values: list[Any]
    before: list[Any] | None  # None unless they have changed.


class Row(NamedTuple):
    place: int  # Among all the changes.
    kind: str
    cells: list[Cell]


class Table(NamedTuple):
    columns: list[Property]
    rows: list[Row]
    counts: Counts
    page: int
    has_more: bool


class Point(NamedTuple):
    x: float
    y: float
    value: float
    version: Version


class Chart(NamedTuple):
    column: Property
    points: list[Point]
    lines: list[list[Point]]  # The line breaks where a run lacked the record or the number.


def table_of(comparison: Comparison, where: str | None, page: int) -> Table:
    """Return one page of the changes that meet the condition, with the counts of all that do."""
    columns = [prop for _, prop in walk(comparison.version.bucket.children) if not prop.children]
    shown = range((page - 1) * PAGE_OF_CHANGES, page * PAGE_OF_CHANGES)
    rows, kinds = [], Counter[str]()
    for number, (place, change) in enumerate(comparison.numbered(where)):
        kinds[change.kind] += 1
        if number in shown:
            rows.append(Row(place, change.kind, [_cell(change, column) for column in columns]))
    return Table(columns, rows, Counts(**kinds), page, kinds.total() > shown.stop)


def _cell(change: Change, column: Property) -> Cell:
    values, before = (list(values_under([record], column.name)) for record in (change.record, change.old))
    return Cell(values, before if change.kind == "changed" and before != values else None)


def number_charts(bucket: Property, states: Sequence[tuple[Version, Record | None]]) -> list[Chart]:
    """Return a chart for each of the record's own numbers. `states` are oldest first."""
    charts = (_chart(column, states) for column in bucket.children if column.value_type in NUMBERS)
    return [chart for chart in charts if chart.points]


def _chart(column: Property, states: Sequence[tuple[Version, Record | None]]) -> Chart:
    values = [(version, (record or {}).get(column.name)) for version, record in states]
    numbers = [value for _, value in values if isinstance(value, int | float)]
    times = [version.time for version, _ in states]
    low, high, first, last = min(numbers, default=0), max(numbers, default=0), min(times), max(times)

    def point(version: Version, value: Any) -> Point:
        x, y = _scaled(version.time, first, last, LEFT, RIGHT), _scaled(value, low, high, BOTTOM, TOP)
        return Point(x, y, value, version)

    stretches = groupby(values, key=lambda pair: isinstance(pair[1], int | float))
    lines = [[point(*pair) for pair in stretch] for has_number, stretch in stretches if has_number]
    return Chart(column, [one for line in lines for one in line], lines)


def _scaled(value: float, low: float, high: float, start: int, end: int) -> float:
    share = (value - low) / (high - low) if high > low else 0.5
    return round(start + (end - start) * share, 1)
