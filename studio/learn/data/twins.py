"""Further columns for shown records, from the records of the embedded data that have the same title or link.

<li><h3>Oak desk</h3></li>        {"products": [{"name": "Oak desk", "sku": "D-17"}]}
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from studio.features import elements
from studio.learn.data.buckets import data_child
from studio.learn.data.columns import column_name, column_type
from studio.learn.data.index import value_locations
from studio.learn.data.leaves import data_leaf
from studio.learn.data.placement import Placer, examples_in
from studio.learn.data.rules import column_path, data_container, placed_css
from studio.learn.data.structure import Path, data_lists
from studio.learn.examples.example_pages import PageExample
from studio.learn.examples.example_records import ExampleError
from studio.learn.locations import ValueLocation
from studio.learn.ranking.rule_tester import ExpectedValue, RuleTester
from studio.model import Property, Twin, walk
from studio.page import Element, Node, Page

_COMPARED_RECORDS = 5  # Of the data, in which a shown value is sought.
_OFFERED_RECORDS, _OFFERS = 20, 40  # Twins whose values are looked at, and columns that are offered.


class TwinColumn(NamedTuple):
    prop: Property
    sample: str


class _Pairing(NamedTuple):
    source: str
    twin: Twin
    twins: list[Element]


def twin_columns(
    placer: Placer, examples: Sequence[PageExample], names: Collection[str], shown: Property
) -> list[Property]:
    """Return a column for each of the names, to be added to the `shown` list; none if the data lacks one of them."""
    page = examples[0].page_index.page
    for pairing in _pairings(placer.tester, page, shown):
        others = {name for example in examples for name in example.record.names} - set(names)
        in_data = [one._replace(record=one.record.without(others)) for one in examples_in(pairing.source, examples)]
        found = in_data and placer.best_list(in_data, list(dict.fromkeys(one.context for one in in_data)))
        if found and not set(found.records).isdisjoint(pairing.twins):
            with suppress(ExampleError):
                return [_from_twin(data_child(placer, name, found.examples, found.records), pairing) for name in names]
    return []


def offered_twin_columns(page: Page, shown: Property) -> list[TwinColumn]:
    """Return the columns that the twins of a list's records have, and that the list does not have yet."""
    tester = RuleTester(page)
    pairing = next(iter(_pairings(tester, page, shown)), None)
    if pairing is None:
        return []
    records, twins = tester.records(shown, [page.document]), pairing.twins[:_OFFERED_RECORDS]
    known = {text for column in shown.children if not column.children for text in tester.texts(column, records)}
    cells: dict[Path, dict[Element, list[ValueLocation]]] = defaultdict(lambda: defaultdict(list))
    for twin in twins:
        for location in value_locations(twin):
            cells[column_path(location, twin)][twin].append(location)
    taken, offers = [prop.name for _, prop in walk([shown])], []
    new = (column for column in cells.values() if not known.issuperset(own[0].text for own in column.values()))
    for column in islice(new, _OFFERS):
        twin, own = next(iter(column.items()))
        name, many = column_name(own[0], twin, taken), any(len(values) > 1 for values in column.values())
        if leaf := data_leaf(tester, name, [ExpectedValue.at(twin, own)], twins, many):
            kind = column_type(name, [one for values in column.values() for one in values])
            offers.append(TwinColumn(_from_twin(replace(leaf, type=kind), pairing), own[0].text))
            taken.append(name)
    return offers


def _from_twin(column: Property, pairing: _Pairing) -> Property:
    """Return a column of the data's records as one of the shown records."""
    layouts = tuple(_from_twin(layout, pairing) for layout in column.otherwise)
    return replace(column, embedded=pairing.source, twin=pairing.twin, otherwise=layouts)


def _pairings(tester: RuleTester, page: Page, shown: Property) -> list[_Pairing]:
    """Return the pairings that give at least half of the shown records a twin: the completest, then richest, first."""
    records = tester.records(shown, [page.document])
    keys = {
        text: column for column in shown.children if _can_be_key(column) for text in _spellings(tester, column, records)
    }
    found = []
    for source, data in page.embedded_pages().items():
        for twin in dict.fromkeys(one for own in data_lists(data.document) for one in _twins(own, data.document, keys)):
            twins = list(elements(filter(None, tester.locator.starts(Property(embedded=source, twin=twin), records))))
            if 2 * len(twins) >= len(records):
                found.append(_Pairing(source, twin, twins))
    return sorted(found, key=lambda one: (-len(one.twins), -len(one.twins[0].select("*"))))


def _spellings(tester: RuleTester, column: Property, records: Sequence[Node]) -> list[str]:
    texts = tester.texts(column, records)
    return [*texts, *map(tester.page.absolute, texts)] if column.attribute else texts


def _twins(records: Sequence[Element], root: Node, keys: dict[str, Property]) -> Iterator[Twin]:
    """Yield a way to pair for each value in the first of these records that a shown column has too."""
    for record in records[:_COMPARED_RECORDS]:
        for location in value_locations(record):
            if (column := keys.get(location.text)) and location.element != record:
                yield Twin(
                    css=column.css,
                    xpath=column.xpath,
                    attribute=column.attribute,
                    records=data_container(records, [root]).expression,
                    key=placed_css(location.element, record),
                )


def _can_be_key(column: Property) -> bool:
    return not (column.children or column.many or column.steps or column.column or column.json or column.embedded)
