"""What one column gives in a sample of the records, measured once for all the signs."""

from collections.abc import Sequence
from functools import cached_property
from math import ceil

from studio.cutting import squashed
from studio.features import ValueShape, elements, holds, is_former_amount, short_text
from studio.learn.doubts.doubt import Doubt, Sign
from studio.learn.doubts.weights import LIMITS
from studio.learn.interactive.matches import WrapperMatches
from studio.learn.locations import ValueLocation
from studio.learn.ranking.rule_tester import ExpectedValue
from studio.model import Property, Trail
from studio.page import Element, Node, tidy, visible_text


class Column:
    """`values` has the first value of each sampled record, or an empty text."""

    def __init__(self, matches: WrapperMatches, trail: Trail, leaf: Property, records: Sequence[Node]) -> None:
        self.matches, self.trail, self.leaf, self._all_records = matches, trail, leaf, records
        self.records = list(dict.fromkeys([*records[:: ceil(len(records) / LIMITS["records"])], records[-1]]))
        found = matches.tester.values(leaf, self.records)
        self.values = {record: texts[0] if texts else "" for record, texts in zip(self.records, found, strict=True)}
        self.filled = [record for record in self.records if self.values[record]]
        self._locations: dict[Node, ValueLocation | None] = {}

    @cached_property
    def examples(self) -> list[tuple[Node, ValueLocation]]:
        """The records that the user gave or confirmed, each with where its value is."""
        return [(one.context, one.options[0][0]) for one in self._expected if one.options]

    @cached_property
    def settled(self) -> set[Node]:
        """The records about which the user has spoken."""
        return {one.context for one in self._expected}

    @cached_property
    def _expected(self) -> list[ExpectedValue]:
        return self.matches.examples(self.leaf, self._all_records)

    @cached_property
    def _shape(self) -> ValueShape:
        return ValueShape.of(self.text_in(record) for record, _ in self.examples)

    def could_be(self, text: str) -> bool:
        """Return whether the text looks like the examples' values."""
        return bool(text) and self._shape.likeness(text) >= LIMITS["like_shape"]

    def text_in(self, record: Node) -> str:
        """Return the column's first value in any record, or an empty text."""
        return next(iter(self.matches.tester.texts(self.leaf, [record])), "")

    def location(self, record: Node) -> ValueLocation | None:
        """Return where the column reads in the record."""
        if record not in self._locations:
            self._locations[record] = next(iter(self.matches.locations(self.leaf, record)), None)
        return self._locations[record]

    @cached_property
    def second_values(self) -> dict[Node, Element]:
        """The rule's second match in each record where that could be the value too. The examples have none."""
        leaf, every = self.leaf, self.matches.tester.locator.every
        if leaf.many or leaf.join or leaf.column or leaf.attribute or leaf.value_type in ("link", "image"):
            return {}
        if any(len(found) > 1 for found in every(leaf, [record for record, _ in self.examples])):
            return {}
        pairs = zip(self.filled, every(leaf, self.filled), strict=True)
        seconds = {record: found[1] for record, found in pairs if len(found) > 1 and isinstance(found[1], Element)}
        return {record: second for record, second in seconds.items() if self.is_rival(record, second)}

    def is_rival(self, record: Node, element: Element) -> bool:
        """Return whether the element's text could be the record's value, and says something else than that does."""
        own = self.location(record)
        if own and own.widget and holds(own.node, element):  # The options that are not chosen.
            return False
        text = ValueLocation(element).text
        is_other = squashed(self.values[record]) not in squashed(text)
        return is_other and self.could_be(text) and not is_former_amount(element)

    def on_page(self, element: Element) -> Element:
        """Return the page's own element. A record that is a range of siblings is read from a copy."""
        return self.matches.tester.on_page(ValueLocation(element)).element

    def doubt(self, sign: Sign, record: Node, element: Element, other: str = "") -> Doubt:
        """Return the doubt about this element of the record."""
        node = self.on_page(element)
        text = record_text(self.matches.tester.members(record))
        return Doubt(sign, self.trail, self.matches.page_of(record), node, text, self.values[record], other)


def record_text(members: Sequence[Node]) -> str:
    """Return the text by which a person knows the record: that of its first heading, or else all of it."""
    headings = (one.select_one("h1, h2, h3, h4") for one in elements(members))
    titles = (visible_text(heading) for heading in headings if heading)
    return next(filter(None, titles), "") or tidy(" ".join(map(short_text, members)))
