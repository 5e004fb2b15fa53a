"""Runs candidate rules with the extractor itself, so that what is learnt is what a run gives."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property

from studio.cutting import squashed
from studio.extract import Evaluator
from studio.features import holds, short_text
from studio.learn.limits import REMEMBERED_LENGTH
from studio.learn.locations import ValueLocation
from studio.learn.selectors.conditions import Facts
from studio.learn.selectors.selector import Selector
from studio.model import Property
from studio.page import Match, Node, Page


@dataclass(frozen=True)
class ExpectedValue:
    """What one property should give for one record or page, the `context`.

    Each of the `options` is a way to place the example: one location, or one for each item of a list. With no option,
    the property should give nothing.
    """

    context: Node
    options: tuple[tuple[ValueLocation, ...], ...] = ()
    firm: bool = True  # False: the example only does not mention the property.
    rivals: tuple[ValueLocation, ...] = ()  # The record's other values.
    partial: bool = False  # The options hold only some of a list's items.

    @classmethod
    def at(cls, context: Node, locations: Sequence[ValueLocation]) -> "ExpectedValue":
        """Return the expectation of the texts at these locations, or of nothing if there are none."""
        return cls(context, (tuple(locations),) if locations else ())

    @cached_property
    def wanted(self) -> set[tuple[str, ...]]:
        """The texts of each option, without white space."""
        return {tuple(squashed(location.text) for location in option) for option in self.options} or {()}

    def accepts(self, values: list[str]) -> bool:
        texts = tuple(map(squashed, values))
        if self.partial and self.options:
            return any(_is_subsequence(wanted, texts) for wanted in self.wanted)
        return texts in self.wanted


def _is_subsequence(some: Sequence[str], texts: Sequence[str]) -> bool:
    rest = iter(texts)
    return all(text in rest for text in some)


class RuleTester:
    """Evaluates rules on pages. As in extraction, a record that is a run of siblings is read from a copy of them.

    `quick` says that the examples are a program's guesses: many, a few of them wrong, and wanted at once.
    """

    def __init__(self, page: Page, quick: bool = False) -> None:
        self.page = page
        self.quick = quick
        self.evaluator = Evaluator(page, raw=True)
        self.locator = self.evaluator.locator
        self.ranges = self.locator.ranges
        self.facts: Facts = {}
        self.squashed_value = cache(_squashed_value)  # Many candidates match the same elements.

    def context(self, nodes: Sequence[Node], container: Property) -> Node:
        """Return the node to which the rules in a record of these nodes are relative."""
        return self.ranges.hold(list(nodes)) if container.run else nodes[0]

    def records(self, container: Property, contexts: Sequence[Node]) -> list[Node]:
        """Return the container's records under all the contexts."""
        found = self.locator.every(container, contexts)
        return [match for group in found for match in group if not isinstance(match, str)]

    def key(self, record: Node) -> str:
        """Return the start of a record's text, by which a wrapper remembers it."""
        return short_text(record, 40)[:REMEMBERED_LENGTH].strip()

    def members(self, context: Node) -> list[Node]:
        """Return the siblings of which a record is the copy, or else the record itself."""
        return self.ranges.members.get(context, [context])

    def inside(self, location: ValueLocation, context: Node) -> ValueLocation | None:
        """Return the location as the record's rules see it, or None where it lies outside the record."""
        if holds(context, location.node):
            return location
        node = self._in_copy(location.node, context) if self.ranges.members else None
        if node is None or not holds(context, node):
            return None
        return replace(location, node=node, last=location.last and self._in_copy(location.last, context))

    def on_page(self, location: ValueLocation) -> ValueLocation:
        """Return the location on the page itself, if it lies in a record's copy."""
        original = self.ranges.original
        return replace(location, node=original(location.node), last=location.last and original(location.last))

    def _in_copy(self, node: Node, context: Node) -> Node | None:
        """Return the node in the same copy as the context. Runs inside runs are copies of copies."""
        top = self.ranges.holder_of(context)
        if top is None or holds(top, node):
            return node
        above = self._in_copy(node, self.ranges.members[top][0])
        return above and self.ranges.copied(above, top)

    def matches(self, selector: Selector, contexts: Sequence[Node], every: bool) -> list[list[Match]]:
        """Return, for each context, every match of the selector, or only the first."""
        starts: Sequence[Node | None] = contexts
        if selector.column or (self.ranges.members and not selector.css):
            prop = Property(xpath=None if selector.css else selector.xpath, column=selector.column)
            starts = self.locator.starts(prop, contexts)
        finder = selector.finder
        if every:
            return [[] if start is None else finder.every(start) for start in starts]
        firsts = (None if start is None else finder.first(start) for start in starts)
        return [[] if match is None else [match] for match in firsts]

    def values(self, prop: Property, contexts: Sequence[Node]) -> list[list[str]]:
        """Return the property's texts for each context."""
        return [_as_list(value) for value in self.evaluator.column(prop, contexts)]

    def texts(self, prop: Property, contexts: Sequence[Node]) -> list[str]:
        """Return the property's texts in all the contexts."""
        return [text for found in self.values(prop, contexts) for text in found]

    def failures(self, leaf: Property, examples: Sequence[ExpectedValue]) -> list[ExpectedValue]:
        """Return the firm examples that the leaf gets wrong."""
        values = self.values(leaf, [example.context for example in examples])
        return [one for one, given in zip(examples, values, strict=True) if one.firm and not one.accepts(given)]


def _squashed_value(node: Node, attribute: str | None) -> str:
    return squashed(ValueLocation(node, attribute).uncut)


def _as_list(value: list[str] | str | None) -> list[str]:
    if isinstance(value, list):
        return value
    return [value] if value else []
