"""The examples of one call, each with its page."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from studio.learn.examples.example_records import ExampleError, Wish, check_agreement, wish_of
from studio.learn.examples.page_index import PageIndex
from studio.learn.examples.placement import Marked, Within, inside
from studio.learn.limits import EXAMPLES
from studio.learn.ranking.rule_tester import Bench
from studio.page import Node, Page


class Case(NamedTuple):
    """An example, and as much as is known of where it is."""

    wish: Wish
    bench: Bench
    finder: PageIndex
    context: Node  # Its record, or while that is sought, what holds the record.
    marked: Marked

    @property
    def within(self) -> Within:
        members = self.bench.members(self.context)
        return inside([self.bench.runs.original(node) for node in members])


def cases_of(examples: Sequence[tuple[Page, Sequence[Any]]]) -> tuple[list[Case], list[Page]]:
    pairs = list(examples) if isinstance(examples, list | tuple) else None
    if pairs is None or not all(
        isinstance(pair, list | tuple) and len(pair) == 2 and isinstance(pair[0], Page) for pair in pairs
    ):
        raise ExampleError("the examples are a list of pairs: [(page, [record, ...]), ...]")
    wishes: list[tuple[Page, Wish]] = []
    for number, (page, records) in enumerate(pairs, 1):
        called = f"page {number}" if page.name == "page" else page.name
        records = records if isinstance(records, list | tuple) else [records]
        if len(wishes) + len(records) > EXAMPLES:
            raise ExampleError(f"{called}: more than the limit of {EXAMPLES} examples; two or three are enough")
        wishes += [(page, wish_of(record, f"{called}, example {at}")) for at, record in enumerate(records, 1)]
    wishes = [(page, wish) for page, wish in wishes if any(wish.scalars())]
    if not wishes:
        raise ExampleError("there is no example to learn from; give at least one value that is on the page")
    check_agreement([wish for _, wish in wishes])
    bench, indexes = Bench(wishes[0][0]), {page: PageIndex(page) for page in dict.fromkeys(page for page, _ in wishes)}
    cases = [Case(wish, bench, indexes[page], page.document, {}) for page, wish in wishes]
    return cases, list(dict.fromkeys(page for page, _ in pairs))


def one_for_each_page(cases: list[Case]) -> list[Case]:
    """A single-record page may be given twice, but not with two records."""
    first: dict[Node, Case] = {}
    for case in cases:
        other = first.setdefault(case.context, case).wish
        if (other.values, other.names) != (case.wish.values, case.wish.names):
            raise ExampleError(
                f"the examples contradict each other: a page has one record,"
                f" but {other.where} and {case.wish.where} differ"
            )
    return list(first.values())
