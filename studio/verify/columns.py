"""A run's records, summed up by property."""

import re
from collections import Counter
from collections.abc import Container, Iterator, Sequence
from typing import Any, NamedTuple
from zlib import crc32

from studio.extract import Record
from studio.features import ColumnShape, abridged, spread
from studio.model import Property
from studio.model.masks import is_mask, shown

_MEASURED = 20  # Values of one property in one run whose shape is taken,
_DIGESTS = 40  # and those that are known again by a digest.
_FEWEST_VARIED = 3  # A column with fewer other texts is a choice among a few, and has no placeholder.
_PLACEHOLDER_LEAD = 3  # A placeholder is so many times as common as any value.
_HOST = re.compile(r"^\w+://[^/]*")


class Column(NamedTuple):
    """A summary of one property's values in a run."""

    kind: str  # Its type; shapes of different kinds cannot be compared.
    records: int
    filled: int  # How many of those records hold it.
    shape: ColumnShape
    digests: Sequence[int]  # Of some of its values, the same ones in every run that has them.
    followed: bool = False  # It is read on another page.

    @classmethod
    def of(cls, kind: str, records: int, filled: int, texts: Sequence[str], followed: bool = False) -> "Column":
        digests = {crc32(abridged(text).encode(errors="replace")) for text in texts}
        shape = ColumnShape.of(spread(_without_placeholder(texts), _MEASURED))
        return cls(kind, records, filled, shape, sorted(digests)[:_DIGESTS], followed)

    @classmethod
    def from_json(cls, data: list[Any]) -> "Column":
        return cls(data[0], data[1], data[2], ColumnShape(*data[3]), data[4], data[5])

    @classmethod
    def merged(cls, columns: Sequence["Column"]) -> "Column":
        return columns[0]._replace(
            records=sum(column.records for column in columns),
            filled=sum(column.filled for column in columns),
            shape=ColumnShape.merged([column.shape for column in columns if column.kind == columns[0].kind]),
            digests=[digest for column in columns for digest in column.digests],
        )

    def share_in(self, other: "Column") -> float:
        """How many of these values the other column has too."""
        return len(set(self.digests).intersection(other.digests)) / len(set(self.digests)) if self.digests else 0.0


def _without_placeholder(texts: Sequence[str]) -> Sequence[str]:
    """Return the texts less one that keeps standing in for a value, as "Sold out" does among prices."""
    counts = Counter(texts).most_common()
    if len(counts) <= _FEWEST_VARIED or counts[0][1] < _PLACEHOLDER_LEAD * counts[1][1]:
        return texts
    return [text for text in texts if text != counts[0][0]]


def columns_of(bucket: Property, records: Sequence[Record], raw: bool = False) -> Iterator[tuple[str, Column]]:
    """Each property's name and column. A container has a fill rate but no values."""
    own = {child.name for child in bucket.children} or {bucket.name}
    for prop in bucket.fields or (bucket,):
        values = [record[prop.name] for record in records if prop.name in record]
        present = [value for value in values if value is not None and value != []]
        items = items_of(records, prop.name)
        kind = "text" if raw else prop.value_type
        texts = [] if prop.children else [_spelt(item, kind) for item in items]
        if values:
            yield prop.name, Column.of(kind, len(values), len(present), texts, prop.name not in own)
        if prop.children:
            yield from columns_of(prop, items, raw)


def items_of(records: Sequence[Record], name: str) -> list[Any]:
    """All the values of one property, its lists opened up."""
    values = (record.get(name) for record in records)
    return [item for value in values if value is not None for item in (value if isinstance(value, list) else (value,))]


def remembered_columns(container: Property, known: Container[str]) -> Iterator[tuple[str, Column]]:
    """What the wrapper itself recalls of its sample pages, which stands in until there is a history."""
    records = container.memory.traits.count if container.memory and container.memory.traits else 1
    for prop in container.fields:
        if prop.name not in known and prop.memory and (traits := prop.memory.traits):
            texts = traits.values if prop.value_type == "text" else ()
            column = Column.of("text", records, round(records * traits.filled), list(map(shown, texts)))
            yield prop.name, column._replace(digests=[]) if any(map(is_mask, texts)) else column
        if prop.children:
            yield from remembered_columns(prop, known)


def _spelt(value: Any, kind: str) -> str:
    """The value as it is measured: a link without its host, since those of a saved page have none."""
    return _HOST.sub("", value) if kind in ("link", "image") else str(value)
