"""The properties of a version's records, and how those of two versions correspond when the wrapper was edited."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any
from zlib import crc32

from studio.datasets.change import Record
from studio.model import Property, decode, encode, walk


@dataclass(frozen=True)
class Layout:
    bucket: Property  # Names and types alone.
    rules: Mapping[str, int]  # A checksum of each property's rule, by which it is known under a new name.

    @classmethod
    def of(cls, bucket: Property, raw: bool = False) -> "Layout":
        """Return the layout of the records that a run's bucket describes."""
        return cls(_shape(bucket, raw), {prop.name: _checksum(prop) for _, prop in walk(bucket.children)})

    def to_json(self) -> dict[str, Any]:
        return {"bucket": encode(self.bucket), "rules": self.rules}

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> "Layout":
        return cls(decode(Property, data["bucket"], "the history"), data["rules"])


class Alignment:
    """The properties that two layouts share. One that was added, deleted or given another type is no change."""

    def __init__(self, old: Layout, new: Layout) -> None:
        self._new = new
        gone = {rule: name for name, rule in old.rules.items() if name not in new.rules}
        self._old_names = {name: name if name in old.rules else gone.get(rule) for name, rule in new.rules.items()}
        self.shared = self._shared(old.bucket.children, new.bucket.children)
        self.is_same = old.bucket.children == new.bucket.children

    def old(self, record: Record) -> Record:
        """Return an old record's shared values, under their new names."""
        return record if self.is_same else _projected(record, self.shared, self._old_names)

    def new(self, record: Record) -> Record:
        """Return a new record's shared values."""
        return record if self.is_same else _projected(record, self.shared, {})

    def as_new(self, record: Record) -> Record:
        """Return an old record with the new layout's properties. What it cannot say of them is missing."""
        return {prop.name: [] if prop.many else None for prop in self._new.bucket.children} | self.old(record)

    def _shared(self, old: Sequence[Property], new: Sequence[Property]) -> tuple[Property, ...]:
        earlier = {prop.name: prop for prop in old}
        pairs = ((earlier.get(self._old_names.get(prop.name) or ""), prop) for prop in new)
        return tuple(
            replace(prop, children=self._shared(before.children, prop.children))
            for before, prop in pairs
            if before and _kind(before) == _kind(prop)
        )


def _projected(record: Record, fields: Sequence[Property], names: Mapping[str, str | None]) -> Record:
    def inner(value: Any, prop: Property) -> Any:
        if isinstance(value, list):
            return [inner(item, prop) for item in value]
        return _projected(value, prop.children, names) if isinstance(value, dict) else value

    return {prop.name: inner(record.get(names.get(prop.name) or prop.name), prop) for prop in fields}


def _kind(prop: Property) -> object:
    is_number = prop.type in ("integer", "number", "money")
    return prop.case, prop.many, "number" if is_number else prop.type


def _shape(prop: Property, raw: bool) -> Property:
    is_typed = not raw or prop.value_type in ("link", "image")
    children = tuple(_shape(child, raw) for child in prop.children)
    return Property(name=prop.name, many=prop.is_list, type=prop.value_type if is_typed else "text", children=children)


def _checksum(prop: Property) -> int:
    rule = replace(prop, name="", memory=None, signs=None, children=(), follow=())
    return crc32(ascii(encode(rule)).encode())
