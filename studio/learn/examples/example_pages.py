"""The examples of one call, each with its page."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from studio.learn.examples.example_records import ExampleError, ExampleRecord, check_agreement, example_record
from studio.learn.examples.page_index import PageIndex
from studio.learn.examples.placement import Marked, Within, inside
from studio.learn.limits import EXAMPLES
from studio.learn.ranking.rule_tester import RuleTester
from studio.page import Node, Page


class PageExample(NamedTuple):
    """An example, and as much as is known of where it is."""

    example: ExampleRecord
    tester: RuleTester
    finder: PageIndex
    context: Node  # Its record, or while that is sought, what holds the record.
    marked: Marked

    @property
    def within(self) -> Within:
        members = self.tester.members(self.context)
        return inside([self.tester.runs.original(node) for node in members])


def page_examples(examples: Sequence[tuple[Page, Sequence[Any]]]) -> tuple[list[PageExample], list[Page]]:
    pairs = list(examples) if isinstance(examples, list | tuple) else None
    if pairs is None or not all(
        isinstance(pair, list | tuple) and len(pair) == 2 and isinstance(pair[0], Page) for pair in pairs
    ):
        raise ExampleError("the examples are a list of pairs: [(page, [record, ...]), ...]")
    given: list[tuple[Page, ExampleRecord]] = []
    for number, (page, records) in enumerate(pairs, 1):
        called = f"page {number}" if page.name == "page" else page.name
        records = records if isinstance(records, list | tuple) else [records]
        if len(given) + len(records) > EXAMPLES:
            raise ExampleError(f"{called}: more than the limit of {EXAMPLES} examples; two or three are enough")
        given += [(page, example_record(record, f"{called}, example {at}")) for at, record in enumerate(records, 1)]
    given = [(page, example) for page, example in given if any(example.scalars())]
    if not given:
        raise ExampleError("there is no example to learn from; give at least one value that is on the page")
    check_agreement([example for _, example in given])
    tester, indexes = (
        RuleTester(given[0][0]),
        {page: PageIndex(page) for page in dict.fromkeys(page for page, _ in given)},
    )
    cases = [PageExample(example, tester, indexes[page], page.document, {}) for page, example in given]
    return cases, list(dict.fromkeys(page for page, _ in pairs))


def one_for_each_page(cases: list[PageExample]) -> list[PageExample]:
    """A single-record page may be given twice, but not with two records."""
    first: dict[Node, PageExample] = {}
    for case in cases:
        other = first.setdefault(case.context, case).example
        if (other.values, other.names) != (case.example.values, case.example.names):
            raise ExampleError(
                f"the examples contradict each other: a page has one record,"
                f" but {other.where} and {case.example.where} differ"
            )
    return list(first.values())
