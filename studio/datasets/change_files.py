"""Changes as records that every result format can write."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from studio.datasets.change import Change, Record
from studio.files import PathLike
from studio.model import Property, unique_name, walk
from studio.output import NESTED_FORMATS, Written, format_of, write_file


def change_records(changes: Iterable[Change], bucket: Property, format: str) -> tuple[Iterator[Record], Property]:
    """Return the changes as records for this format, and the bucket that describes those."""
    return _nested(changes, bucket) if format in NESTED_FORMATS else _flat(changes, bucket)


def write_changes(changes: Iterable[Change], bucket: Property, path: PathLike) -> Written:
    """Write changes in the format of the extension. In a database, their table is NAME_changes."""
    return write_file(*change_records(changes, bucket, format_of(path)), path)


def _nested(changes: Iterable[Change], bucket: Property) -> tuple[Iterator[Record], Property]:
    parts = (Property(name=name, children=bucket.children) for name in ("record", "before"))
    return (change.to_json() for change in changes), _bucket(bucket, [Property(name="change"), *parts])


def _flat(changes: Iterable[Change], bucket: Property) -> tuple[Iterator[Record], Property]:
    """Each property NAME is followed by NAME_before, which is filled only where the value has changed."""
    taken = [prop.name for _, prop in walk(bucket.children)]
    kind = unique_name("change", taken)
    names = {name: unique_name(f"{name}_before", taken) for name in taken}
    fields = [field for prop in bucket.children for field in (prop, _renamed_property(prop, names))]
    records = ({kind: change.kind, **change.record, **_renamed(change.before or {}, names)} for change in changes)
    return records, _bucket(bucket, [Property(name=kind), *fields])


def _bucket(of: Property, fields: Sequence[Property]) -> Property:
    return Property(name=f"{of.name}_changes", many=True, children=tuple(fields))


def _renamed_property(prop: Property, names: Mapping[str, str]) -> Property:
    return replace(prop, name=names[prop.name], children=tuple(_renamed_property(one, names) for one in prop.children))


def _renamed(value: Any, names: Mapping[str, str]) -> Any:
    if isinstance(value, dict):
        return {names[name]: _renamed(item, names) for name, item in value.items()}
    return [_renamed(item, names) for item in value] if isinstance(value, list) else value
