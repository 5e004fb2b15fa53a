"""A table to a bucket. The learner finds the rules; the table adds its cuts and types."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from studio.discover.boundaries import Stretch
from studio.discover.columns import Column
from studio.discover.table import Table
from studio.learn.buckets import bucket_for
from studio.learn.kinds import typed
from studio.learn.places import Example, Place
from studio.model import Property, Step
from studio.page import Node, Page

Value = Place | list[Place] | list[Example] | None


def bucket_of(table: Table, many: bool = True) -> Property | None:
    """None where no column can be given a rule."""
    page = table.records[0][0]
    values = _Values(table.columns)
    examples = [
        Example(own, _nodes(own, record, many), values.of(number, own))
        for number, (own, record) in enumerate(table.records)
    ]
    bucket = bucket_for(examples, table.name, many, quick=True)
    children = _finished(bucket.children, table.columns, page)
    return replace(bucket, children=children) if children else None


def _nodes(page: Page, record: Stretch, many: bool) -> tuple[Node, ...]:
    return tuple(twig.node for twig in record) if many else (page.document,)


def _sources(columns: Sequence[Column]) -> dict[Column, Column]:
    """The parts of one text share the rule of the first."""
    firsts: dict[object, Column] = {}
    return {column: firsts.setdefault(id(column.places) if not column.merged else column, column) for column in columns}


class _Values:
    """The places of each record of one container."""

    def __init__(self, columns: Sequence[Column]) -> None:
        self.columns = list(dict.fromkeys(_sources(columns).values()))
        self.inner = {column: _Values(column.inner) for column in columns if column.inner}
        self.copies: dict[tuple[Column, int], list[int]] = defaultdict(list)
        for column in self.inner:
            for copy, owner in enumerate(column.slot.owners):
                self.copies[column, owner].append(copy)

    def of(self, number: int, page: Page) -> dict[str, Value]:
        return {column.name: self._value(column, number, page) for column in self.columns}

    def _value(self, column: Column, number: int, page: Page) -> Value:
        if column.merged:
            places = [each.places[number] for each in (column, *column.merged) if number in each.places]
            return (places if _joins(column) else next(iter(places), None)) or None
        if not column.inner:
            return column.places.get(number)
        copies = self.copies.get((column, number), [])
        if _is_plain_list(column):
            return [place for copy in copies if (place := column.inner[0].places.get(copy))] or None
        nodes = [tuple(twig.node for twig in column.slot.cells[copy]) for copy in copies]
        return [
            Example(page, own, self.inner[column].of(n, page)) for n, own in zip(copies, nodes, strict=True)
        ] or None


def _is_plain_list(column: Column) -> bool:
    return column.inner[0].name == column.name


def _joins(column: Column) -> bool:
    """Some record has several of the merged columns."""
    return bool(column.merged) and sum(len(each.places) for each in (column, *column.merged)) > len(column.texts)


def _finished(learnt: Sequence[Property], columns: Sequence[Column], page: Page) -> tuple[Property, ...]:
    by_name = {prop.name: prop for prop in learnt}
    found = [(by_name.get(source.name), column) for column, source in _sources(columns).items()]
    finished = (_property(prop, column, page) for prop, column in found if prop and _is_mapped(prop))
    return tuple(filter(None, finished))


def _is_mapped(prop: Property) -> bool:
    return bool(prop.expression or prop.column or prop.attribute or prop.block)


def _property(prop: Property, column: Column, page: Page) -> Property | None:
    if column.inner and not _is_plain_list(column):
        children = _finished(prop.children, column.inner, page)
        return replace(prop, children=children) if children else None
    column = column.inner[0] if column.inner else column
    prop = replace(_as_column(prop, column.steps, _joins(column)), name=column.name)
    if column.is_address:
        return replace(prop, type=column.kind or "text", url=prop.url and column.kind == "link")
    prop = replace(prop, type="text", url=False) if column.kind else prop
    return typed(prop, list(column.texts.values()), page.language, column.kind)


def _as_column(prop: Property, steps: tuple[Step, ...], joins: bool) -> Property:
    layouts = tuple(_as_column(layout, steps, joins) for layout in prop.otherwise)
    prop = replace(prop, steps=prop.steps + steps, otherwise=layouts)
    return replace(prop, many=False, join=True) if joins else prop
