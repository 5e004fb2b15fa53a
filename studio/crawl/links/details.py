"""The links in records that lead to detail pages and files."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from studio.extract import Record
from studio.model import Property, as_list, walk

KEPT = "kept"  # In the place of a task's key: the record has what the link leads to, from an earlier run.


class Link(NamedTuple):
    holder: Record  # The record, or the inner one, that takes what the link leads to.
    prop: Property
    written: str
    download: bool


def has_links(properties: Iterable[Property], downloads: Sequence[str]) -> bool:
    return bool(downloads) or any(prop.follow for _, prop in walk(properties))


def links_in(records: Iterable[Record], properties: Sequence[Property], downloads: Sequence[str]) -> Iterator[Link]:
    """Yield the records' links to detail pages and files, in the order that worker and reader share."""
    for record in records:
        for prop in properties:
            if prop.children:
                yield from links_in(as_list(record.get(prop.name)), prop.children, downloads)
            elif prop.click:  # The browser has opened it, and its values are in the record.
                yield from links_in([record], prop.follow, downloads)
            elif prop.follow or prop.name in downloads:
                for written in as_list(record.get(prop.name)):
                    if prop.name in downloads:
                        yield Link(record, prop, written, True)
                    if prop.follow:
                        yield Link(record, prop, written, False)


def join(link: Link, values: Record) -> None:
    """Put what the link led to into its record. A list of links gathers lists."""
    for name, value in values.items():
        if link.prop.is_list:
            link.holder.setdefault(name, []).extend(value if isinstance(value, list) else [value])
        else:
            link.holder[name] = value


def completed(record: Record, fields: Sequence[Property]) -> Record:
    """Return the record with every field, in order; what no page gave is missing."""
    done = {}
    for prop in fields:
        value: Any = record.get(prop.name)
        if prop.children and value:
            inner = [completed(one, prop.children) for one in as_list(value) if one]
            value = inner if isinstance(value, list) else inner[0]
        done[prop.name] = [] if value is None and prop.is_list else value
    return done
