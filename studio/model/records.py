"""The values in records, which may be nested."""

from collections.abc import Iterable, Iterator
from typing import Any


def values_under(records: Iterable[dict[str, Any]], name: str) -> Iterator[Any]:
    """Yield the values of the property of this name, at any depth."""
    for record in records:
        if name in record:
            yield from as_list(record[name])
        else:
            inner = (one for value in record.values() for one in as_list(value) if isinstance(one, dict))
            yield from values_under(inner, name)


def as_list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [] if value is None else [value]
