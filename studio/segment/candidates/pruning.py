"""Leaves out the candidates that cannot give more records than a list that is found already.

    <li class="hit"><div class="box"><div class="text"><h3 class="name">[Kettle]</h3></div></div></li>

If the page has about as many `.name` as sure `.hit`, no level between the two is weighed. A deep page has a dozen such.
"""

from collections.abc import Hashable, Sequence
from itertools import islice

from studio.features import class_stems, elements, holds, line_to, semantic_classes
from studio.page import Element, Node
from studio.segment.examples import ExampleSegmentation, Seed

_SURE_RECORDS = 6  # From which a list is trusted.
_GAIN = 1.1  # An inner level is weighed if the page has this many times as many of its elements.
_TEMPLATE = 4  # So many nested tags with their classes are surely of one template.


class Pruning:
    """Counts the like of an element in the contexts, by tags and classes alone."""

    def __init__(self, contexts: Sequence[Node]) -> None:
        self._contexts = contexts
        self._lists: list[ExampleSegmentation] = []
        self._counts: dict[tuple[Element, bool], int] = {}

    def add(self, found: ExampleSegmentation) -> None:
        """Note a list that nothing speaks against."""
        if found.sure_count >= _SURE_RECORDS and not found.shared:
            self._lists.append(found)

    def is_needless(self, seed: Seed) -> bool:
        """Whether the seed lies in a known list's record, and its start or its value is no more frequent than those."""
        around = (found for found in self._lists if holds(found.starts[0], seed.start))
        inner = (seed.values[0].element, seed.start)
        return any(self._count(one, found.starts[0]) <= _GAIN * found.sure_count for found in around for one in inner)

    def _count(self, element: Element, record: Node) -> int:
        is_deep = len(line_to(element, record)) > _TEMPLATE
        if (element, is_deep) not in self._counts:
            tagged = [one for context in self._contexts for one in context.iter_elements(element.tag)]
            count = _count_in_template if is_deep else _count_by_class
            self._counts[element, is_deep] = count(element, tagged)
        return self._counts[element, is_deep]


def _count_in_template(element: Element, tagged: Sequence[Element]) -> int:
    """Return how many have the element's classes, under ancestors with the tags and classes of its own."""
    classes, above = class_stems(element), _ancestors(element, _TEMPLATE - 1)
    return sum(class_stems(one) == classes and _ancestors(one, _TEMPLATE - 1) == above for one in tagged)


def _count_by_class(element: Element, tagged: Sequence[Element]) -> int:
    """Return how many share a class with the element. If it has none, how many have none under a like parent."""
    if classes := class_stems(element):
        names = semantic_classes(element)
        return sum(bool(names & other) or classes <= other for other in map(class_stems, tagged))
    parent = _ancestors(element, 1)
    return sum(not class_stems(one) and _ancestors(one, 1) == parent for one in tagged)


def _ancestors(element: Element, levels: int) -> list[Hashable]:
    return [(above.tag, semantic_classes(above)) for above in islice(elements(element.ancestors), levels)]
