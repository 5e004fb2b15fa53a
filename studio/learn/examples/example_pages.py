"""The examples of one call, each with its page."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from studio.learn.examples.example_records import ExampleError, ExampleRecord, check_agreement, example_record
from studio.learn.limits import EXAMPLES
from studio.learn.locating.page_index import PageIndex
from studio.learn.locating.placement import IsWithin, Locations, Placement, placements
from studio.learn.ranking.rule_tester import RuleTester
from studio.page import Document, Node, Page


class PageExample(NamedTuple):
    """An example record, and as much as is known of where it is."""

    record: ExampleRecord
    tester: RuleTester
    page_index: PageIndex
    context: Node  # Its record on the page or, while that is sought, what holds the record.
    locations: Locations  # Empty until it is placed.

    @property
    def is_within(self) -> IsWithin:
        """The test whether a location lies in the context."""
        if isinstance(self.context, Document):
            return lambda location: True
        members = {self.tester.ranges.original(node) for node in self.tester.members(self.context)}
        return lambda location: location.node in members or not members.isdisjoint(location.node.ancestors)

    def placements(self) -> list[Placement]:
        return placements(self.page_index, self.record, self.is_within)


def page_examples(given: Sequence[tuple[Page, Sequence[Any]]]) -> list[PageExample]:
    """Return the examples that have a value. Raise where they are malformed, or contradict each other."""
    records = [(page, record) for page, record in _records(given) if any(record.every_value())]
    if not records:
        raise ExampleError("there is no example to learn from; give at least one value that is on the page")
    check_agreement([record for _, record in records])
    tester = RuleTester(records[0][0])
    indexes = {page: PageIndex(page) for page in dict.fromkeys(page for page, _ in records)}
    return [PageExample(record, tester, indexes[page], page.document, {}) for page, record in records]


def _records(given: Sequence[tuple[Page, Sequence[Any]]]) -> list[tuple[Page, ExampleRecord]]:
    if not isinstance(given, list | tuple) or not all(map(_is_page_with_records, given)):
        raise ExampleError("the examples are a list of pairs: [(page, [record, ...]), ...]")
    found: list[tuple[Page, ExampleRecord]] = []
    for number, (page, records) in enumerate(given, 1):
        called = f"page {number}" if page.name == "page" else page.name
        records = records if isinstance(records, list | tuple) else [records]
        if len(found) + len(records) > EXAMPLES:
            raise ExampleError(f"{called}: more than the limit of {EXAMPLES} examples; two or three are enough")
        found += [(page, example_record(record, f"{called}, example {at}")) for at, record in enumerate(records, 1)]
    return found


def _is_page_with_records(pair: object) -> bool:
    return isinstance(pair, list | tuple) and len(pair) == 2 and isinstance(pair[0], Page)


def must_be_list(examples: Sequence[PageExample], many: bool | None) -> bool:
    """Whether the user asked for a list, or left it open and gave several examples of one page."""
    return bool(many) or (many is None and len({example.context for example in examples}) < len(examples))


def one_for_each_page(examples: list[PageExample]) -> list[PageExample]:
    """Return each page's first example. A single-record page may be given twice, but not with two records."""
    firsts: dict[Node, PageExample] = {}
    for example in examples:
        first, record = firsts.setdefault(example.context, example).record, example.record
        if first.values != record.values or set(first.names) != set(record.names):
            raise ExampleError(
                "the examples contradict each other: a page has one record,"
                f" but {first.where} and {record.where} differ"
            )
    return list(firsts.values())
