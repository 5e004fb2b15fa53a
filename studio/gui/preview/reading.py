"""What the wrapper gives on one page, with the source of every cell."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from studio.extract import Record, Result, Sourced, extract, extract_followed, trace
from studio.gui.preview.matches import Matches, matches_of
from studio.model import Property, Wrapper, is_only_in_response
from studio.output import flat_rows
from studio.page import Page

Row = list[Any]


@dataclass(frozen=True)
class Sheet:
    """One bucket's records, and their rows. `sources` has the shape of `rows`, with a node for each value."""

    records: list[Record]
    rows: list[Row]
    sources: list[Row]


class Later:
    """Stands among the sources for a value on a detail page that has not been fetched, or in a request's data."""


class Reading:
    """Slow to make, so made off the UI thread. `details` are the detail pages at hand, by address."""

    def __init__(self, wrapper: Wrapper, page: Page, details: Mapping[str, Page]) -> None:
        self.page, self.details = page, details
        self.links: list[str] = []  # To detail pages, in order.
        self.result: Result = extract(wrapper, page)
        traced = trace(wrapper, page)
        self.matches: Matches = matches_of(wrapper, page, traced)
        self.sheets = {bucket.name: self._sheet(bucket, traced[bucket.name]) for bucket in wrapper.buckets}

    def _sheet(self, bucket: Property, traced: list[Record]) -> Sheet:
        pairs = [self._joined(bucket, *pair) for pair in zip(self.result[bucket.name], traced, strict=True)]
        records = [record for record, _ in pairs]
        return Sheet(records, list(flat_rows(records, bucket)), list(flat_rows((nodes for _, nodes in pairs), bucket)))

    def _joined(self, container: Property, record: Record, traced: Record) -> tuple[Record, Record]:
        """The record with what its links lead to, and a record of the same shape that holds its nodes."""
        whole, nodes = dict(record), Record()
        for prop in container.children:
            value, source = record[prop.name], traced[prop.name]
            if prop.children and prop.many:
                pairs = [self._joined(prop, *pair) for pair in zip(value, source, strict=True)]
                whole[prop.name], nodes[prop.name] = [one for one, _ in pairs], [one for _, one in pairs]
            elif prop.children and value:
                whole[prop.name], nodes[prop.name] = self._joined(prop, value, source)
            elif is_only_in_response(prop):
                nodes[prop.name] = Later
            elif isinstance(source, Sourced):
                nodes[prop.name] = source.node
            if prop.follow:
                self._follow(prop, whole, nodes)
        return whole, nodes

    def _follow(self, link: Property, whole: Record, nodes: Record) -> None:
        address = whole[link.name] if isinstance(whole[link.name], str) and not link.click else None
        self.links += [address] if address else []
        detail = self.details.get(address or "")
        found = next(iter(extract_followed(link, detail).records), {}) if detail else {}
        for prop in Property(children=link.follow).fields:
            whole[prop.name] = found.get(prop.name)
            nodes[prop.name] = _shape(whole[prop.name], prop) if detail and prop.name in found else _pending(prop)


def _shape(value: Any, prop: Property) -> Any:
    """Nodes on another page cannot be shown, but inner records must still give as many rows."""
    if not prop.children or value is None:
        return None
    inner = [
        {child.name: _shape(one.get(child.name), child) for child in prop.fields}
        for one in (value if prop.many else [value])
    ]
    return inner if prop.many else inner[0]


def _pending(prop: Property) -> Any:
    return None if prop.children else Later
