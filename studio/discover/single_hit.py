"""A second layout, for the site that shows the detail page where a search has one hit."""

from collections.abc import Sequence
from dataclasses import replace

from studio.discover.alignment.template import TemplateBuilder
from studio.discover.columns.from_slots import TableColumn, columns_of
from studio.discover.columns.naming import named
from studio.discover.columns.table import Table
from studio.discover.settings import DiscoverySettings
from studio.extract import extract
from studio.features import PageStats
from studio.learn import LocatedRecord, bucket_for, typed
from studio.model import Property, Wrapper
from studio.values import infer_type

_HEADING = frozenset({"h1"})


def with_single_hit(bucket: Property, table: Table, stats: PageStats) -> Property:
    """The bucket as it is where it reads this page already, or where the page has under two of its values."""
    page = stats.page
    if extract(Wrapper(buckets=(bucket,)), page, raw=True).records:
        return bucket
    names = {child.name for child in bucket.children}
    columns = [column for column in table.columns if column.name in names and not column.inner]
    found = _counterparts(columns, _values(stats))
    if sum(not value.is_address for value in found.values()) < 2:
        return bucket
    example = LocatedRecord(page, (page.document,), {column.name: value.places[0] for column, value in found.items()})
    learnt = {child.name: child for child in bucket_for([example], many=False).children}
    children = []
    for column, value in found.items():
        if prop := learnt.get(column.name):
            # What every record of the list has is what tells this layout from a page with no hits.
            is_key = len(column.texts) == len(table.aligned) and not column.is_address
            children.append(
                typed(replace(prop, steps=prop.steps + value.steps, key=is_key), [value.texts[0]], page.language)
            )
    if sum(child.key for child in children) < 2:
        children = [replace(child, key=child.value_type not in ("link", "image")) for child in children]
    return replace(bucket, otherwise=(*bucket.otherwise, Property(children=tuple(children))))


def _values(stats: PageStats) -> list[TableColumn]:
    settings = DiscoverySettings()
    template = TemplateBuilder(stats, settings, ()).slots({0: stats.root.children})
    values = [value for value in columns_of(template, settings) if value.texts and value.kind != "link"]
    values = [value for value in values if not any(slot.first.boilerplate for slot in value.line[1:])]
    return [named([value], stats.page, [])[0] for value in values[:300]]


def _counterparts(columns: Sequence[TableColumn], values: list[TableColumn]) -> dict[TableColumn, TableColumn]:
    """The best pairs first, each value used once."""
    pairs = [(_likeness(column, value), column, value) for column in columns for value in values]
    found: dict[TableColumn, TableColumn] = {}
    for likeness, column, value in sorted(pairs, key=lambda pair: -pair[0]):
        if likeness >= 2 and column not in found and value not in found.values():
            found[column] = value
    return {column: found[column] for column in columns if column in found}


def _likeness(column: TableColumn, value: TableColumn) -> float:
    """By the name, by a value that the list has too, and by the type; the page's heading is the list's linked text."""
    if column.is_address != value.is_address or column.kind == "link":
        return 0
    text, texts = value.texts[0], list(column.texts.values())
    kind = column.kind or infer_type(texts[:10])
    if kind != "text" and kind != (value.kind or infer_type([text])):
        return 0
    is_title = value.inside(_HEADING) and (column.name in ("title", "name") or column.inside(frozenset({"a"})))
    is_named = column.name == value.name and column.name not in ("text", "number")
    return 2 * (text in texts and len(text) > 3) + 2 * is_named + 3 * is_title + 2 * (kind in ("money", "date"))
