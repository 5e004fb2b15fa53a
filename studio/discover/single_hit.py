"""A second layout, for the site that shows the detail page where a search has one hit."""

from collections.abc import Sequence
from dataclasses import replace

from studio.discover.alignment.template import TemplateBuilder
from studio.discover.columns.column import TableColumn
from studio.discover.columns.naming import named
from studio.discover.columns.sources.from_slots import columns_of
from studio.discover.columns.table import Table
from studio.discover.settings import DiscoverySettings
from studio.extract import extract
from studio.features import PageStats
from studio.fields import ColumnSummary, detail_score
from studio.learn import LocatedRecord, bucket_for, typed
from studio.model import Property, Wrapper
from studio.values import infer_type

_HEADING, _LINK = frozenset({"h1"}), frozenset({"a"})
_TYPED = 10  # Values that decide a column's type.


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
    """The detail page's value for each column that has one. The best pairs choose first, and no value serves twice."""
    listed = {one: _summary(one, one.name in ("title", "name") or one.inside(_LINK)) for one in columns}
    shown = {one: _summary(one, one.inside(_HEADING)) for one in values}
    scores = {(column, value): detail_score(listed[column], shown[value]) for column in columns for value in values}
    possible = {pair: score for pair, score in scores.items() if score is not None}
    found: dict[TableColumn, TableColumn] = {}
    for column, value in sorted(possible, key=possible.__getitem__, reverse=True):
        if column not in found and value not in found.values():
            found[column] = value
    return {column: found[column] for column in columns if column in found}


def _summary(column: TableColumn, is_title: bool) -> ColumnSummary:
    texts = list(column.texts.values())
    return ColumnSummary(column.name, column.kind or infer_type(texts[:_TYPED]), texts, column.is_address, is_title)
