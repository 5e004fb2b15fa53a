"""How large a record would have to be to hold two nodes, before any record is known."""

from collections import Counter
from collections.abc import Hashable
from functools import cache
from itertools import chain, islice
from typing import NamedTuple

from studio.features import class_stems, elements, semantic_classes
from studio.learn.locating.page_index import PageIndex
from studio.page import Element, Node

_SIBLINGS = 60  # That are looked at under one parent.


class Reach(NamedTuple):
    """The smallest range of siblings that holds two nodes."""

    height: int  # Of its parent, above the first node.
    size: int  # In nodes.
    crosses_records: bool


class RecordExtent:
    """Measures from one node, the anchor, which surely is in the record."""

    def __init__(self, index: PageIndex, anchor: Node) -> None:
        self._index = index
        self._line = [anchor, *anchor.ancestors]
        self._heights = {node: height for height, node in enumerate(self._line)}
        self._flat_start = cache(flat_record_start)
        self._reaches: dict[tuple[Node, int], Reach] = {}

    def reach_to(self, node: Node) -> Reach:
        """Return the smallest range that holds the anchor and the node."""
        branch = node
        while branch not in self._heights and branch.parent is not None and branch.parent not in self._heights:
            branch = branch.parent
        if branch in self._heights:  # The node is the anchor, or holds it.
            return Reach(self._heights[branch], self._size(branch, branch), False)
        height = self._heights[branch.parent or branch]
        if height == 0:  # The anchor holds the node.
            return Reach(0, self._size(self._line[0], self._line[0]), False)
        if (branch, height) not in self._reaches:
            first, last = sorted((self._line[height - 1], branch), key=self._index.order.__getitem__)
            row = self._line[height]
            is_row = isinstance(row, Element) and row.tag == "tr"  # Its cells are all equally near.
            crosses = _are_like_records(first, last) or (not is_row and self._leaves_flat_record(branch, height))
            size = self._size(row, row) if is_row else self._size(first, last)
            self._reaches[branch, height] = Reach(height, size, crosses)
        return self._reaches[branch, height]

    def _leaves_flat_record(self, branch: Node, height: int) -> bool:
        """Whether the range to this sibling passes a record's start in a flat list, or takes in a whole such list."""
        *below, own = self._line[:height]
        return self._flat_start(own) != self._flat_start(branch) or any(map(self._flat_start, below))

    def _size(self, first: Node, last: Node) -> int:
        order = self._index.order
        following = (after for step in (last, *last.ancestors) if (after := step.next_sibling) is not None)
        return next((order[after] for after in following), len(order)) - order[first]


def _are_like_records(first: Node, last: Node) -> bool:
    """Whether two siblings are plainly records of one kind. Bare rows are not, as a record may have several.

    <div class="hit"><h3>Kettle</h3><b>$4</b></div>
    <div class="hit"><h3>Lamp</h3><b>$4</b></div>
    """
    if not (isinstance(first, Element) and isinstance(last, Element)) or first.tag != last.tag:
        return False
    is_marked = first.tag in ("li", "article") or bool(semantic_classes(first) & semantic_classes(last))
    return is_marked and any(len(list(islice(one.iter_elements(), 2))) > 1 for one in (first, last))


def flat_record_start(node: Node) -> Element | None:
    """Return the sibling at which the node's record begins, if its parent holds a list with no element for a record.

    Records begin at the first kind of sibling that comes again, where other kinds come again too.

        <h3>Kettle</h3><p>Leeds</p>
        <h3>Lamp</h3><p>Leeds</p>        the first "Leeds" is not the lamp's
    """
    siblings = list(islice(elements(node.parent or ()), _SIBLINGS))
    if len(siblings) < 4:
        return None
    kinds = Counter(_kind(sibling) for sibling in siblings if any(sibling.stripped_strings))
    repeated = [kind for kind, count in kinds.items() if count > 1]
    if len(repeated) < 2:
        return None
    back = elements(chain([node], islice(node.previous_siblings, _SIBLINGS)))
    return next((sibling for sibling in back if _kind(sibling) == repeated[0]), None)


def _kind(element: Element) -> Hashable:
    return element.tag, class_stems(element)
