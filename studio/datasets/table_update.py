"""Keeps a database table current with a run's rows, by their identity."""

import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import compress
from typing import Any

import orjson

from studio.datasets.change import Counts
from studio.datasets.comparing.comparison import differing, match_equal
from studio.datasets.comparing.identity_finding import find_identity
from studio.datasets.comparing.matching import Matching
from studio.datasets.comparing.noise_finding import find_noise
from studio.datasets.identity import Identity
from studio.datasets.limits import SAMPLE_RECORDS
from studio.datasets.lines import LineFile, first_records, line_of
from studio.datasets.noise import Noise
from studio.errors import StudioError
from studio.model import Property, file_name
from studio.output import Column, Table, columns, storable
from studio.values import NUMERIC_TYPES

Row = Sequence[Any]
_EXACT_FLOATS = 2**53


class TableUpdate:
    """An `output.Merge` that adds new rows, changes changed ones, and marks those that are gone. It deletes none.

    Each row keeps the `query` that last gave it, and only that query can show that it is gone.
    `counts` and `identity` are set once it has been applied.
    """

    extra_columns = (
        Column("first_seen", "date"),
        Column("changed_at", "date"),
        Column("removed_at", "date"),
        Column("studio_query", "text"),
    )

    def __init__(self, bucket: Property, raw: bool, identity: Sequence[str] | None = None, query: str = "") -> None:
        self._columns, self._query = columns(bucket, raw), query
        if clash := {one.name.lower() for one in self._columns} & {one.name for one in self.extra_columns}:
            raise StudioError(f"an updated table has its own column {min(clash)}; rename the property of that name")
        self.identity = Identity(tuple(map(file_name, identity)), is_chosen=True) if identity else Identity()
        self.counts = Counts()
        self.drifting: set[str] = set()  # As a `Recording`'s.
        self.is_partial = False  # The run stopped at a limit, so the rows that it lacks may still be on the site.

    def apply(self, table: Table, rows: Callable[[], Iterable[Row]]) -> None:
        now = time.strftime("%Y-%m-%dT%H:%M:%S+00:00", time.gmtime())
        is_compared = [column.name not in table.added for column in self._columns]  # A new column changes no row.
        compared = list(compress(self._columns, is_compared))
        held, values = _HeldRows(table, compared, self._query), LineFile(map(line_of, rows()))
        matching = Matching(held.lines, LineFile(_line(compress(row, is_compared), compared) for row in rows()))
        refreshed, changed, returned = LineFile(), LineFile(), 0
        for old, new, is_equal, has_changed in self._pairs(matching, compared, held):
            returned += held.is_removed(old)
            if has_changed:
                changed.write(line_of([*orjson.loads(values[new]), None, self._query, now, held.id_of(old)]))
            elif not is_equal or held.is_removed(old) or not held.is_stamped[old] or not all(is_compared):
                refreshed.write(line_of([*orjson.loads(values[new]), None, self._query, held.id_of(old)]))
        missing = compress(range(held.present), matching.old_left)
        gone = [] if self.is_partial else [old for old in missing if held.is_own[old]]
        names = [*(column.name for column in self._columns), "removed_at", "studio_query"]
        table.update(names, map(orjson.loads, refreshed))
        table.update([*names, "changed_at"], map(orjson.loads, changed))
        table.update(["removed_at"], ([now, held.id_of(old)] for old in gone))
        table.insert(
            [*orjson.loads(line), now, None, None, self._query] for line in compress(values, matching.new_left)
        )
        self.counts = Counts(matching.new_left.count(1) + returned, changed.count, len(gone))

    def _pairs(
        self, matching: Matching, compared: Sequence[Column], held: "_HeldRows"
    ) -> Iterator[tuple[int, int, bool, bool]]:
        """Yield each old and new row of one record, whether they are equal, and whether more than noise differs."""
        if not compared:
            return
        fields = [Property(name=column.name, type=column.type) for column in compared]
        old, new = first_records(matching.old, SAMPLE_RECORDS), first_records(matching.new, SAMPLE_RECORDS)
        noise = find_noise(fields, old, new) | Noise(ignored=frozenset(map(file_name, self.drifting)))
        if not (self.identity.is_chosen and set(self.identity.columns) <= {field.name for field in fields}):
            self.identity = find_identity(fields, old, new, noise)
        if self.identity.is_single and not all(held.is_own):  # Another page's one record is another record.
            self.identity = Identity()
        yield from ((*pair, True, False) for pair in zip(*matching.match(), strict=True))
        yield from ((*pair, False, False) for pair in zip(*match_equal(matching, noise), strict=True))
        same = matching.match(lambda line: self.identity.key(noise.removed_from(orjson.loads(line))))
        for before, after in zip(*same, strict=True):
            names = differing(orjson.loads(matching.old[before]), orjson.loads(matching.new[after]), noise)
            yield before, after, False, bool(names)


class _HeldRows:
    """The rows that the table holds. Those that are not marked as removed come first, and so are matched first."""

    def __init__(self, table: Table, compared: Sequence[Column], query: str) -> None:
        self.lines, self._ids, self._query = LineFile(), LineFile(), query
        self.is_own = bytearray()  # For each row, whether this query gave it last, or no update has yet.
        self.is_stamped = bytearray()  # Whether it holds this query already.
        self._read(table, compared, removed=False)
        self.present = self.lines.count
        self._read(table, compared, removed=True)

    def is_removed(self, number: int) -> bool:
        return number >= self.present

    def id_of(self, number: int) -> Any:
        return orjson.loads(self._ids[number])

    def _read(self, table: Table, compared: Sequence[Column], removed: bool) -> None:
        names = ["studio_query", *(column.name for column in compared)]
        for row_id, query, *row in table.rows(names, "removed_at", is_filled=removed):
            self.is_own.append(query in (self._query, None))
            self.is_stamped.append(query == self._query)
            self._ids.write(line_of(row_id))
            self.lines.write(_line(row, compared))


def _line(row: Iterable[Any], compared: Sequence[Column]) -> bytes:
    return line_of({column.name: _comparable(value, column) for column, value in zip(compared, row, strict=True)})


def _comparable(value: Any, column: Column) -> Any:
    """Return the value as any database gives it back: 10, 10.0 and the text "10" are one number."""
    if value is None:
        return None
    if column.type == "boolean" and value in (0, 1):  # SQLite and MySQL hold one as a number.
        return bool(value)
    if column.type not in NUMERIC_TYPES:
        return storable(str(value))
    try:
        number = float(value)
    except ValueError:  # The column held texts before.
        return str(value)
    return value if type(value) is int and abs(value) > _EXACT_FLOATS else number
