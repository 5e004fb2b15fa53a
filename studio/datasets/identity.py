"""What identifies a record from one version to the next."""

import re
from typing import NamedTuple

import orjson

from studio.datasets.change import Record

_NUMBER_IN_LINK = re.compile(r"(?<=/)\d+(?=[-/.?]|$)|\d{5,}")


class Identity(NamedTuple):
    """Records with equal values in `columns`, less their noise, are the same record. With none, no two are."""

    columns: tuple[str, ...] = ()
    by_number: bool = False  # The column is a link, of which only the numbers count: /item/7-lamp is /item/7-red-lamp.
    is_single: bool = False  # There is only one record, so it needs no columns.
    is_chosen: bool = False  # The user named the columns.

    def key(self, record: Record) -> bytes | None:
        """Return the key of a record whose noise is removed; None if it has none."""
        values = [record.get(name) for name in self.columns]
        if self.by_number and values[0]:
            values = [_NUMBER_IN_LINK.findall(values[0]) or None]
        has_values = any(value is not None for value in values)
        return orjson.dumps(values) if has_values or self.is_single else None

    @property
    def exists(self) -> bool:
        return bool(self.columns) or self.is_single

    def __str__(self) -> str:
        if self.is_single:
            return "There is one record, which is compared with the one before."
        if not self.columns:
            return "Nothing identifies a record, so one that changed counts as removed and added."
        part = "the number in " if self.by_number else ""
        return f"Records are identified by {part}{' and '.join(self.columns)}."
