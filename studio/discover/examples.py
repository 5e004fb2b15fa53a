"""A table as the learner's examples."""

from collections import defaultdict
from collections.abc import Sequence

from studio.discover.columns.column import TableColumn
from studio.discover.columns.table import Table
from studio.learn import LocatedRecord, ValueLocation
from studio.page import Page
from studio.segment import nodes_of

Value = ValueLocation | list[ValueLocation] | list[LocatedRecord] | None


def examples_of(table: Table, many: bool) -> list[LocatedRecord]:
    """An example for each record. Those of a long list that were not aligned have no values."""
    values, aligned = _Values(table.columns), set(table.aligned)
    return [
        LocatedRecord(
            page,
            nodes_of(record) if many else (page.document,),
            values.of(number, page) if number in aligned else {},
        )
        for number, (page, record) in enumerate(table.records)
    ]


def sources_of(columns: Sequence[TableColumn]) -> dict[TableColumn, TableColumn]:
    """For each column, the one whose rule it shares: the parts of one text have that of the first."""
    firsts: dict[object, TableColumn] = {}
    return {column: firsts.setdefault(column if column.merged else id(column.places), column) for column in columns}


class _Values:
    """The places of each record of one container."""

    def __init__(self, columns: Sequence[TableColumn]) -> None:
        self.columns = list(dict.fromkeys(sources_of(columns).values()))
        self.inner = {column: _Values(column.inner) for column in columns if column.inner}
        self.copies: dict[tuple[TableColumn, int], list[int]] = defaultdict(list)
        for column in self.inner:
            for copy, owner in enumerate(column.slot.owners):
                self.copies[column, owner].append(copy)

    def of(self, number: int, page: Page) -> dict[str, Value]:
        return {column.name: self._value(column, number, page) or None for column in self.columns}

    def _value(self, column: TableColumn, number: int, page: Page) -> Value:
        if not column.inner:
            places = [each.places[number] for each in (column, *column.merged) if number in each.places]
            return places if column.joins else next(iter(places), None)
        copies = self.copies.get((column, number), [])
        if column.is_plain_list:
            return [place for copy in copies if (place := column.inner[0].places.get(copy))]
        cells, inner = column.slot.cells, self.inner[column]
        return [LocatedRecord(page, nodes_of(cells[copy]), inner.of(copy, page)) for copy in copies]
