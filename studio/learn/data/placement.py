"""Which elements of the data are the examples' records."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import log
from typing import NamedTuple

from studio.features import holds, spread
from studio.learn.data.index import DataIndex
from studio.learn.data.rules import data_container
from studio.learn.data.structure import below, is_item, path_to, record_path, record_step, records_around
from studio.learn.data.weights import RECORDS, VALUE
from studio.learn.examples.example_pages import PageExample
from studio.learn.examples.example_records import ExampleRecord, ExampleValue, Scalar
from studio.learn.locations import ValueLocation
from studio.learn.ranking.rule_tester import RuleTester
from studio.model import Property
from studio.page import Element, Node, Page

_ANCHORS = 30  # Places of an example's rarest value, around which its record is sought.
_CANDIDATES = 12  # Records kept for one example.
_COUNTED_RECORDS = 40


class DataExample(NamedTuple):
    record: ExampleRecord
    page: Page
    context: Node  # Its record or, while that is sought, what holds the record.


class DataList(NamedTuple):
    cost: float
    container: Property
    examples: list[DataExample]  # Each with its record as its context.
    records: list[Node]


class _Candidate(NamedTuple):
    cost: float
    record: Element
    paths: dict[str, set[object]]  # By name: the paths from the record at which the value stands.


class Placer:
    """Finds values and records in data, and keeps the index of each node that it has looked into."""

    def __init__(self, tester: RuleTester) -> None:
        self.tester = tester
        self._indexes: dict[Node, DataIndex] = {}

    def within(self, page: Page, node: Node, value: Scalar) -> list[ValueLocation]:
        if node not in self._indexes:
            self._indexes[node] = DataIndex(page, node)
        return self._indexes[node].find(value)

    def locations(self, page: Page, record: Node, value: Scalar) -> list[ValueLocation]:
        """Return the value's locations in the record, or else beside a list that the record is in."""
        if inside := self.within(page, record, value):
            return inside
        for above in record.ancestors:
            found = (one for one in self.within(page, above, value) if not any(records_around(one.element, above)))
            if shared := [replace(one, cost=one.cost + VALUE["shared"]) for one in found]:
                return shared
        return []

    def best_list(self, examples: Sequence[DataExample], contexts: Sequence[Node]) -> DataList | None:
        """Return the list that has each example in a record of its own, at the least cost."""
        candidates = [sorted(self._candidates(one), key=lambda found: found.cost)[:_CANDIDATES] for one in examples]
        lists = (self._list_with(first, examples, candidates, contexts) for first in candidates[0])
        return min(filter(None, lists), key=lambda found: found.cost, default=None)

    def _candidates(self, example: DataExample) -> Iterator[_Candidate]:
        """Yield the records that have all of the example's values."""
        values = list(example.record.every_value())
        places = [self.within(example.page, example.context, value.value) for value in values]
        if not all(places):
            return
        # Any one value may lie outside the record, so the two rarest are tried.
        anchors = [one for found in sorted(places, key=len)[:2] for one in found[:_ANCHORS]]
        for record in dict.fromkeys(one for at in anchors for one in records_around(at.element, example.context)):
            found = [self.locations(example.page, record, value.value) for value in values]
            if all(found):
                costs = (
                    min(_cost(value, one, record) for one in own) for value, own in zip(values, found, strict=True)
                )
                paths = {
                    value.name: {_path(one, record) for one in own} for value, own in zip(values, found, strict=True)
                }
                yield _Candidate(sum(costs), record, paths)

    def _list_with(
        self,
        first: _Candidate,
        examples: Sequence[DataExample],
        candidates: Sequence[Sequence[_Candidate]],
        contexts: Sequence[Node],
    ) -> DataList | None:
        """Return the list in which the first example has this record, and each other the one most like it."""
        chosen, cost = [first], first.cost
        path = record_path(first.record, examples[0].context)
        for at, (example, own) in enumerate(zip(examples[1:], candidates[1:], strict=True), 1):
            taken = {one.record for one, other in zip(chosen, examples[:at], strict=True) if _differ(other, example)}
            costs = [
                (
                    one.cost
                    + _difference(first, one)
                    + RECORDS["other_list"] * (record_path(one.record, example.context) != path),
                    one,
                )
                for one in own
                if one.record not in taken and record_step(one.record) == path[-1]
            ]
            if not costs:
                return None
            least, best = min(costs, key=lambda pair: pair[0])
            chosen.append(best)
            cost += least
        container = data_container([one.record for one in chosen], contexts)
        records = self.tester.records(container, contexts)
        if not {one.record for one in chosen} <= set(records):
            return None
        cost = cost / len(examples) + RECORDS["log_records"] * log(1 + _count_filled(first, records))
        placed = [example._replace(context=one.record) for example, one in zip(examples, chosen, strict=True)]
        return DataList(cost, container, placed, records)


def _differ(one: DataExample, other: DataExample) -> bool:
    return [value.value for value in one.record.every_value()] != [value.value for value in other.record.every_value()]


def _cost(value: ExampleValue, location: ValueLocation, record: Element) -> float:
    if not holds(record, location.node):
        return location.cost
    line = below(record, location.element)
    is_single = len(value.path) == 1 and not value.is_item
    inner_lists = sum(map(is_item, line[1:])) if is_single else 0
    return location.cost + RECORDS["step"] * len(line) + RECORDS["item_of_inner_list"] * inner_lists


def _path(location: ValueLocation, record: Element) -> object:
    return path_to(location.element, record) if holds(record, location.node) else None


def _difference(one: _Candidate, other: _Candidate) -> float:
    names = one.paths.keys() & other.paths.keys()
    return RECORDS["other_path"] * sum(one.paths[name].isdisjoint(other.paths[name]) for name in names)


def _count_filled(example: _Candidate, records: Sequence[Node]) -> float:
    """Return about how many of the records have most of the example's paths."""
    paths = [
        path for own in example.paths.values() for path in sorted(own, key=str)[:1] if isinstance(path, tuple) and path
    ]
    selectors = [" > ".join((":scope", *path)) for path in paths]
    some = spread(records, _COUNTED_RECORDS)
    filled = sum(2 * sum(bool(record.select_one(css)) for css in selectors) >= len(selectors) for record in some)
    return len(records) * filled / len(some)


def examples_in(source: str, examples: Sequence[PageExample]) -> list[DataExample]:
    """Return the examples in their pages' embedded data of this name; none if some page lacks it."""
    pages = [example.page_index.page for example in examples]
    trees = [tree for page in pages if (tree := page.embedded(source))]
    if len(trees) < len(pages):
        return []
    return [DataExample(one.record, page, tree) for one, page, tree in zip(examples, pages, trees, strict=True)]
