"""The one way in which nested records become rows."""

from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from typing import Any, NamedTuple

from studio.model import Property, ValueType

Record = dict[str, Any]


class Column(NamedTuple):
    name: str
    type: ValueType


class Counted:
    """Records that are counted as they are read."""

    def __init__(self, records: Iterable[Record]) -> None:
        self._records = records
        self.count = 0

    def __iter__(self) -> Iterator[Record]:
        for record in self._records:
            self.count += 1
            yield record


def fields_of(bucket: Property) -> tuple[Property, ...]:
    """Return the properties of a record. A bucket with no children has one: its own value."""
    return bucket.fields or (Property(name=bucket.name, type=bucket.value_type),)


def columns(bucket: Property, raw: bool = False) -> list[Column]:
    """Return a column for each property that is no container. Names are unique in a bucket, so they need no prefix."""
    found = []
    for prop in fields_of(bucket):
        if prop.children:
            found += columns(prop, raw)
        else:
            found.append(Column(prop.file_name, "text" if raw or prop.is_list else prop.value_type))
    return found


def flat_rows(records: Iterable[Record], bucket: Property) -> Iterator[list[Any]]:
    """Return the records as rows. A list of values is one cell; each inner record repeats the outer values."""
    fields = fields_of(bucket)
    if not any(prop.children or prop.is_list for prop in fields):
        names = [prop.name for prop in fields]
        return (list(map(record.get, names)) for record in records)
    headings = [column.name for column in columns(bucket)]
    return (list(map(row.get, headings)) for record in records for row in _rows(record, fields))


def _rows(record: Record, fields: tuple[Property, ...]) -> list[Record]:
    """Return one record's rows. Lists side by side take rows in turn, since a cross product would invent pairs."""
    shared: Record = {}
    own: list[Record] = []
    for prop in fields:
        value = record.get(prop.name)
        if not prop.children:
            shared[prop.file_name] = _lines(value) if isinstance(value, list) else value
        elif prop.many:
            own += [row for inner in value or () for row in _rows(inner, prop.fields)]
        elif len(rows := _rows(value or {}, prop.fields)) == 1:
            shared |= rows[0]
        else:
            own += rows
    return [shared | row for row in own] or [shared]


def _lines(values: list[Any]) -> str | None:
    """Join values, one to a line. A gap is an empty line, so that lists side by side stay in step."""
    return "\n".join("" if value is None else str(value) for value in values) or None


def naive_datetime(value: str) -> datetime:
    """Parse an ISO date for a format without time zones. A time that has a zone is converted to UTC."""
    parsed = datetime.fromisoformat(value)
    return parsed.astimezone(UTC).replace(tzinfo=None) if parsed.tzinfo else parsed
