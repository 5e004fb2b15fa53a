"""Where proposed rules are tried, by the extractor itself."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from studio.extract.columns import Evaluator
from studio.features import holds, short_text
from studio.learn.limits import REMEMBERED_LENGTH
from studio.learn.locations import ValueLocation, squashed
from studio.learn.selectors.paths import Selector
from studio.model import Property
from studio.page import Match, Node, Page

Texts = tuple[str, ...]  # What a rule gives for one record, squashed; empty where the value is missing.


@dataclass(frozen=True)
class ExpectedValue:
    """What one property should give for one record: the texts of any one of `options`, or with none, nothing."""

    context: Node
    options: tuple[tuple[ValueLocation, ...], ...] = ()
    firm: bool = True  # False: the example is only silent about it.

    rivals: tuple[ValueLocation, ...] = ()  # The record's other values.
    partial: bool = False  # The options hold only some of a list's items.

    def accepts(self, values: list[str]) -> bool:
        texts = as_texts(values)
        if not self.partial or not self.options:
            return texts in self.wanted
        return any(all(text in rest for text in wanted) for wanted in self.wanted for rest in [iter(texts)])

    @cached_property
    def wanted(self) -> set[Texts]:
        return {tuple(squashed(place.text) for place in option) for option in self.options} or {()}


class RuleTester:
    """Records that are runs of siblings are read from copies, as in extraction."""

    def __init__(self, page: Page, quick: bool = False) -> None:
        self.page = page
        self.quick = quick  # The examples are a program's guesses: many, a few of them wrong, and wanted at once.
        self.evaluator = Evaluator(page, raw=True)
        self.locator = self.evaluator.locator
        self.runs = self.locator.runs

    def context(self, nodes: Sequence[Node], container: Property) -> Node:
        return self.runs.hold(list(nodes)) if container.run else nodes[0]

    def records(self, container: Property, contexts: Sequence[Node]) -> list[Node]:
        found = self.locator.every(container, contexts)
        return [match for group in found for match in group if not isinstance(match, str)]

    def key(self, record: Node) -> str:
        """The start of a record's text, by which a wrapper remembers it."""
        return short_text(record, 40)[:REMEMBERED_LENGTH].strip()

    def members(self, context: Node) -> list[Node]:
        return self.runs.members.get(context, [context])

    def inside(self, place: ValueLocation, context: Node) -> ValueLocation | None:
        """The place as the record's rules see it, or None where it lies outside the record."""
        if holds(context, place.node):
            return place
        node = self.twin(place.node, context) if self.runs.members else None
        if node is None or not holds(context, node):
            return None
        return replace(place, node=node, last=place.last and self.twin(place.last, context))

    def twin(self, node: Node, context: Node) -> Node | None:
        """The node in the same copy as the context. Runs inside runs are copies of copies."""
        top = self.runs.holder_of(context)
        if top is None or holds(top, node):
            return node
        above = self.twin(node, self.runs.members[top][0])
        return above and self.runs.copied(above, top)

    def matches(self, route: Selector, contexts: Sequence[Node], every: bool) -> list[list[Match]]:
        """In each context, all that the route leads to, or only the first."""
        starts: Sequence[Node | None] = contexts
        if route.column or (self.runs.members and not route.css):
            starts = self.locator.starts(
                Property(xpath=None if route.css else route.xpath, column=route.column), contexts
            )
        finder = route.finder
        if every:
            return [finder.every(start) if start is not None else [] for start in starts]
        return [[match] if start is not None and (match := finder.first(start)) is not None else [] for start in starts]

    def values(self, prop: Property, contexts: Sequence[Node]) -> list[list[str]]:
        found = self.evaluator.column(prop, contexts)
        return [value if isinstance(value, list) else [value] if value else [] for value in found]


def as_texts(values: list[str]) -> Texts:
    return tuple(map(squashed, values))
