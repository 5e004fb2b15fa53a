"""Records that are only text between rules or breaks.

<div>Ann<br>Oslo <hr>
     Bo<br>Rome  <hr>
     Cy<br>Bern  </div>
"""

from collections.abc import Iterator, Sequence
from itertools import islice

from studio.extract import SiblingRangeCopies
from studio.features import child_towards, common_ancestor, elements, holds, is_blank, line_to
from studio.model import SiblingRangeRule
from studio.page import Element, Node, Text, xpath_finder
from studio.segment.examples import Example, ExampleSegmentation
from studio.segment.segmentation import Record
from studio.segment.similarity.signature import jaccard

_DOUBLE_BREAK = "br[preceding-sibling::node()[self::* or normalize-space()][1]/self::br]"
_LEVELS = 3  # How far above an example's values the separators may be.
_CHILDREN = 200  # Of a parent, in which separators are sought.
_ALIKE = 0.5  # The share of their tags that two records have in common.


class SeparatorSegmentation(ExampleSegmentation):
    """The records between the separators that `step`, an XPath step, finds in each of the `parents`."""

    def __init__(
        self, parents: list[Element], step: str, records: list[Record], examples: list[Record], starts_with_text: bool
    ) -> None:
        super().__init__()
        self.parents, self.step, self.examples = parents, step, examples
        self.starts_with_text = starts_with_text  # Some example does, so no element can begin it.
        self.starts = [record[0] for record in examples]
        self._records = [record for record in records if not self.is_junk(record)]
        self.support = self.sure_count = len(self._records)

    @property
    def records(self) -> list[Record]:
        return self._records

    def is_junk(self, members: Sequence[Node]) -> bool:
        return all(jaccard(_tags(members), _tags(example)) < _ALIKE for example in self.examples)


def separator_segmentations(contexts: Sequence[Node], examples: Sequence[Example]) -> list[SeparatorSegmentation]:
    """Return the candidate of the coarsest separator that keeps each example whole and the examples apart, if any."""
    found = next(_segmentations(list(map(_nodes_of, examples))), None)
    if found and any(holds(context, found.parents[0]) for context in contexts):
        return [found]
    return []


def _nodes_of(example: Example) -> list[Node]:
    return [node for values in example.values() for value in values for node in (value.node, value.last) if node]


def _segmentations(examples: list[list[Node]]) -> Iterator[SeparatorSegmentation]:
    lines = [line_to(common_ancestor(nodes), None) for nodes in examples]
    for height in range(min(_LEVELS, *map(len, lines))):
        parents = [line[-1 - height] for line in lines]
        for step in _separator_steps(parents[0]):
            if found := _split(parents, step, examples):
                yield found


def _separator_steps(parent: Element) -> Iterator[str]:
    """Yield an XPath step for each kind of empty child, the strongest separator first."""
    empty = {child.tag for child in islice(elements(parent), _CHILDREN) if not len(child)}
    if "hr" in empty:
        yield "hr"
    yield from (f"{tag}[not(node())]" for tag in ("p", "div") if tag in empty)
    if "br" in empty:
        yield from (_DOUBLE_BREAK, "br")


def _split(parents: list[Element], step: str, examples: list[list[Node]]) -> SeparatorSegmentation | None:
    """Return the records between these separators, or None unless each example lies in one of its own."""
    distinct_parents = list(dict.fromkeys(parents))
    records = _between(distinct_parents, step)
    record_of = {node: record for record in records for node in record}
    own: list[Record] = []
    starts_with_text = False
    for parent, nodes in zip(parents, examples, strict=True):
        tops = {child_towards(parent, node) or node for node in nodes}
        record, *others = {record_of.get(top) for top in tops}
        if record is None or others or record in own:
            return None
        own.append(record)
        starts_with_text |= isinstance(next(node for node in record if node in tops), Text)
    return SeparatorSegmentation(distinct_parents, step, records, own, starts_with_text) if len(records) > 1 else None


def _between(parents: list[Element], step: str) -> list[Record]:
    """Return the ranges with text that the extractor would find between the separators."""
    copies = SiblingRangeCopies()
    for parent in parents:
        copies.stretch(SiblingRangeRule(between=True), xpath_finder(step).every(parent), many=True)
    ranges = map(tuple, copies.members.values())
    return [nodes for nodes in ranges if any(node.text.strip() for node in nodes if not is_blank(node))]


def _tags(members: Sequence[Node]) -> set[str]:
    """Return the tags in a record other than breaks, with "" for bare text."""
    return {node.tag if isinstance(node, Element) else "" for node in members if not is_blank(node)} - {"br"}
