"""The ways to cut a page into a list's records."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice, pairwise, takewhile

from studio.features import is_blank
from studio.fields import FIELD_FEATURES, Target, weigh
from studio.page import Element, Node
from studio.repair.candidates.cells import Record
from studio.repair.candidates.columns import Candidate, RecordSet

Cut = tuple[tuple[Record, ...], ...]  # For each record of the parent, the records inside it.
_ANCHORING = 3  # Properties whose likely columns suggest records,
_COLUMNS = 3  # and the columns of each.
_LEAD = 3  # Elements of a run that may come before the anchor's.
_RUN = 60  # Nodes of a run.
# What a column is judged by before its records are known.
_SIGNS = {
    "shape": 3,
    "length": 1,
    "variety": 2,
    "vocabulary": 3,
    "spelling": 1,
    "own_marks": 1,
    "named": 1,
    "aside": -1,
}


def cuts_around_values(leaves: Sequence[Target], record_set: RecordSet) -> Iterator[Cut]:
    """A column that looks like one of the properties has one value in each record."""
    telling = sorted(
        leaves, key=lambda one: (one.prop.is_list, -round(one.fingerprint.filled, 1), -one.fingerprint.variety)
    )
    for target in telling[:_ANCHORING]:
        columns = [
            column
            for column in record_set.lists
            if column.is_address == target.is_address and len(column.every) > 1 and column.origin == "page"
        ]
        for column in sorted(columns, key=lambda one: -_promise(target, one))[:_COLUMNS]:
            yield from _cuts(column)


def _promise(target: Target, column: Candidate) -> float:
    size = math.sqrt(min(len(column.every) / max(target.records, 3), 1))
    return 2 * size + weigh(FIELD_FEATURES, _SIGNS, target, column)


def _cuts(column: Candidate) -> Iterator[Cut]:
    parents = column.record_set.records
    anchors = [[place.node for place in column.places.get(at, ())] for at in range(len(parents))]
    for starts in _widest(anchors, parents):
        if all(isinstance(node, Element) for group in starts for node in group):
            yield tuple(tuple((node,) for node in group) for group in starts)
        gaps = Counter(_gap(*pair) for group in starts for pair in pairwise(group) if pair[0].parent == pair[1].parent)
        for gap, _ in gaps.most_common(1):
            for lead in range(min(gap, _LEAD) + 1) if gap else ():
                yield tuple(_runs(group, lead, gap) for group in starts)


def _widest(anchors: list[list[Node]], parents: Sequence[Record]) -> Iterator[list[list[Node]]]:
    """The anchors' highest ancestors that keep them apart; also higher ones, where some records hold two anchors."""
    level, tops = anchors, {record[0].parent if len(record) > 1 else record[0] for record in parents}
    total = sum(map(len, anchors))
    while (size := sum(map(len, level))) > max(total / 4, 1):
        above: list[list[Node]] = [
            list(dict.fromkeys(n.parent for n in group if n.parent and n.parent not in tops)) for group in level
        ]
        if sum(map(len, above)) < size:
            yield level
        level = above


def _gap(start: Node, end: Node) -> int:
    return sum(not is_blank(node) for node in takewhile(lambda node: node != end, islice(start.next_siblings, _RUN)))


def _runs(anchors: Sequence[Node], lead: int, gap: int) -> tuple[Record, ...]:
    """Each from so many nodes before its anchor up to the next run; the last is as long as the others."""
    starts = [[anchor, *islice(_filled(anchor.previous_siblings), lead)][-1] for anchor in anchors]
    stops, runs = set(starts), []
    for start, following in zip(starts, [*starts[1:], None], strict=False):
        nodes = [start, *takewhile(lambda node: node not in stops, islice(start.next_siblings, _RUN))]
        ends = list(_filled(iter(nodes)))
        last = ends[-1] if following and following.parent == start.parent else ends[: gap + 1][-1]
        runs.append(tuple(nodes[: nodes.index(last) + 1]))
    return tuple(runs)


def _filled(nodes: Iterator[Node]) -> Iterator[Node]:
    return (node for node in nodes if not is_blank(node))


def without_strays(cut: Cut, strays: set[Record]) -> Cut:
    return tuple(tuple(record for record in group if record not in strays) for group in cut)
