"""Further columns for shown records, from the records of the embedded data that have the same title or link.

<li><h3>Oak desk</h3></li>        {"products": [{"name": "Oak desk", "sku": "D-17"}]}
"""

from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from studio.learn.data.buckets import data_child
from studio.learn.data.index import DataIndex
from studio.learn.data.placement import DataList, Placer, examples_in
from studio.learn.data.rules import value_rules
from studio.learn.examples.example_pages import PageExample
from studio.learn.examples.example_records import ExampleError, ExampleRecord
from studio.model import Property, Twin
from studio.page import Node, Page


def twin_columns(
    placer: Placer, examples: Sequence[PageExample], names: Collection[str], shown: Property
) -> list[Property]:
    """Return a column for each of the names, to be added to the `shown` list; none if the data lacks one of them."""
    page = examples[0].page_index.page
    records = placer.tester.records(shown, [page.document])
    for source in page.embedded_pages():
        for key in filter(_can_be_key, shown.children):
            in_data = [
                one._replace(record=_only(one.record, {key.name, *names})) for one in examples_in(source, examples)
            ]
            found = in_data and placer.best_list(in_data, list(dict.fromkeys(one.context for one in in_data)))
            if not found:
                continue
            twin = best_twin(placer, page, source, found, records, shown.children)
            with suppress(ExampleError):
                columns = [data_child(placer, name, found.examples, found.records) for name in names] if twin else []
                if columns and twin:
                    return [from_twin(column, source, twin) for column in columns]
    return []


def from_twin(column: Property, source: str, twin: Twin) -> Property:
    """Return a column of the data's records as one of the shown records."""
    layouts = tuple(from_twin(layout, source, twin) for layout in column.otherwise)
    return replace(column, embedded=source, twin=twin, otherwise=layouts)


def best_twin(
    placer: Placer, page: Page, source: str, found: DataList, records: Sequence[Node], columns: Sequence[Property]
) -> Twin | None:
    """Return the pairing that gives most of the shown records a twin; None if it would be fewer than half."""
    counts = {}
    for twin in _pairings(placer, page, found, records, columns):
        twins = placer.tester.locator.starts(Property(embedded=source, twin=twin), records)
        counts[twin] = len(set(filter(None, twins)))
    best = max(counts, key=counts.__getitem__, default=None)
    return best if best and 2 * counts[best] >= min(len(records), len(found.records)) else None


def _pairings(
    placer: Placer, page: Page, found: DataList, records: Sequence[Node], columns: Sequence[Property]
) -> Iterator[Twin]:
    """Yield a pairing for each shown column whose value in some record stands in the first example's twin."""
    record = found.examples[0].context
    index = DataIndex(page, record)
    for column in filter(_can_be_key, columns):
        for text in dict.fromkeys(placer.tester.texts(column, records)):
            spellings = dict.fromkeys((text, page.absolute(text) if column.attribute else text))
            for location in (one for spelling in spellings for one in index.find(spelling)):
                if not (location.part or location.html):
                    *_, (rule, _) = value_rules(location.element, record, many=False)
                    yield Twin(
                        css=column.css,
                        xpath=column.xpath,
                        attribute=column.attribute,
                        records=found.container.expression,
                        key=rule.css or ":scope",
                    )


def _can_be_key(column: Property) -> bool:
    return not (column.children or column.many or column.steps or column.column or column.json or column.embedded)


def _only(record: ExampleRecord, names: Collection[str]) -> ExampleRecord:
    return record.without([name for name in record.names if name not in names])
