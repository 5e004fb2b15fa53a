"""Records around a column of values, one value in each: as elements, or as ranges of siblings.

<img> <h3>[Cap]</h3> <p>$5</p>
<img> <h3>[Hat]</h3> <p>$6</p>      Ranges are tried from the `h3`, and from each of the siblings before it.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, pairwise, takewhile

from studio.features import is_blank
from studio.page import Element, Node
from studio.segment.segmentation import Record, Segmentation

RecordGroups = tuple[tuple[Record, ...], ...]  # For each record of the outer list, or the page, the records inside.
_LEAD = 3  # Siblings of a range that may come before the one with the value.
_LONGEST_RANGE = 60  # Nodes.
_MOST_VALUES = 4  # Records may be so few that each holds this many of the values.


class GroupedSegmentation(Segmentation):
    """Records that are given as nodes, grouped by the outer record that holds them."""

    def __init__(self, groups: RecordGroups) -> None:
        super().__init__()
        self.groups = groups

    @property
    def records(self) -> list[Record]:
        return [record for group in self.groups for record in group]


def groups_around_values(values: list[list[Node]], outer: Sequence[Record]) -> Iterator[RecordGroups]:
    """Yield the ways to give each value a record. `values` has the nodes in each of the `outer` records."""
    for anchors in _levels(values, outer):
        if all(isinstance(node, Element) for group in anchors for node in group):
            yield tuple(tuple((node,) for node in group) for group in anchors)
        if gap := _usual_gap(anchors):
            for lead in range(min(gap, _LEAD) + 1):
                yield tuple(_ranges(group, lead, gap) for group in anchors)


def _levels(values: list[list[Node]], outer: Sequence[Record]) -> Iterator[list[list[Node]]]:
    """Yield the values' highest ancestors that keep them apart, then higher ones of which some hold several."""
    tops = {record[0].parent if len(record) > 1 else record[0] for record in outer}
    level, fewest = values, max(sum(map(len, values)) / _MOST_VALUES, 1)
    while (count := sum(map(len, level))) > fewest:
        above: list[list[Node]] = [
            list(dict.fromkeys(node.parent for node in group if node.parent and node.parent not in tops))
            for group in level
        ]
        if sum(map(len, above)) < count:
            yield level
        level = above


def _usual_gap(anchors: list[list[Node]]) -> int:
    """Return the commonest number of filled siblings between one anchor and the next."""
    pairs = (pair for group in anchors for pair in pairwise(group))
    gaps = Counter(len(_filled(_siblings_until(one, {after}))) for one, after in pairs if one.parent == after.parent)
    return max(gaps, key=gaps.__getitem__, default=0)


def _ranges(anchors: Sequence[Node], lead: int, gap: int) -> tuple[Record, ...]:
    """Return ranges from `lead` siblings before each anchor up to the next. A parent's last is of usual length."""
    starts = [_sibling_before(anchor, lead) for anchor in anchors]
    stops, ranges = set(starts), []
    for start, following in zip(starts, [*starts[1:], None], strict=False):
        nodes = [start, *_siblings_until(start, stops)]
        filled = _filled(nodes)
        is_last = not following or following.parent != start.parent
        last = filled[: gap + 1][-1] if is_last else filled[-1]
        ranges.append(tuple(nodes[: nodes.index(last) + 1]))
    return tuple(ranges)


def _sibling_before(node: Node, steps: int) -> Node:
    """Return the filled sibling that is so many before the node, or the first if there are fewer."""
    before = (sibling for sibling in node.previous_siblings if not is_blank(sibling))
    return [node, *islice(before, steps)][-1]


def _siblings_until(start: Node, stops: set[Node]) -> Iterator[Node]:
    return takewhile(lambda node: node not in stops, islice(start.next_siblings, _LONGEST_RANGE))


def _filled(nodes: Iterable[Node]) -> list[Node]:
    return [node for node in nodes if not is_blank(node)]
