"""Records that begin at a kind of sibling that recurs: as elements, as ranges, or between separators.

<h3>Flood</h3> <p>Wet.</p> <hr>
<h3>Fair</h3>  <p>Fun.</p> <hr>      Each of `h3`, `p` and `hr` is tried.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator
from itertools import dropwhile, pairwise
from operator import itemgetter

from studio.features import TEXT, NodeStats, PageStats
from studio.segment.candidates.outliers import without_outliers
from studio.segment.limits import FEWEST_RECORDS
from studio.segment.region import Region, SiblingRange, signature_of

_MOST_KINDS = 10  # By each way of telling kinds, only the commonest are tried as the start of a record.
_RANGES = 5  # Ranges are tried if one in so many would hold more than its start.
_USUAL = 6  # A path is usual if one record in so many has it.

# The ways to tell a sibling's kind, given the sibling before it.
_KINDS: dict[str, Callable[[NodeStats | None, NodeStats], Hashable]] = {
    "tag": lambda _, node: node.tag,
    "first class": lambda _, node: (node.tag, node.classes[:1]),
    "path to the first value": lambda _, node: (node.tag, node.opening),
    "content": lambda _, node: (node.tag, len(node.children), bool(node.links), bool(node.leaves)),
    "neighbour": lambda before, node: (node.tag, bool(node.leaves), before and (before.tag, bool(before.leaves))),
}


def recurring_regions(stats: PageStats, siblings: list[NodeStats]) -> Iterator[Region]:
    """Yield each distinct way to divide the siblings into like records."""
    tried: set[Hashable] = set()
    given: set[Hashable] = set()
    for starts in _recurring(siblings):
        for ranges in _divisions(siblings, starts):
            region = without_outliers(stats, ranges, siblings) if _add_if_new(ranges, tried) else None
            if region and _add_if_new(region.ranges, given):
                yield region


def _add_if_new(ranges: list[SiblingRange], seen: set[Hashable]) -> bool:
    count = len(seen)
    seen.add((*map(itemgetter(0), ranges), *map(itemgetter(-1), ranges)))
    return len(seen) > count


def _recurring(siblings: list[NodeStats]) -> Iterable[tuple[int, ...]]:
    """Return the indexes of each kind of element that recurs."""
    found: dict[tuple[int, ...], None] = {}
    for kind_of in _KINDS.values():
        indexes = defaultdict(list)
        for at, kind in enumerate(map(kind_of, [None, *siblings], siblings)):
            indexes[kind].append(at)
        for starts in sorted(indexes.values(), key=len, reverse=True)[:_MOST_KINDS]:
            if len(starts) >= FEWEST_RECORDS - 1 and siblings[starts[0]].tag is not TEXT:
                found[tuple(starts)] = None
    return found


def _divisions(siblings: list[NodeStats], starts: tuple[int, ...]) -> Iterator[list[SiblingRange]]:
    """Yield the starts as whole records, then as the heads of ranges. Empty starts are separators instead."""
    are_separators = not siblings[starts[0]].leaves
    if not are_separators:
        yield [[siblings[at]] for at in starts if siblings[at].leaves]
    ranges = [_within_parent(siblings[start:end]) for start, end in pairwise((*starts, len(siblings)))]
    if sum(any(node.leaves for node in nodes[1:]) for nodes in ranges) < max(2, len(ranges) / _RANGES):
        return
    ranges = _trimmed(ranges, are_separators)
    if are_separators and ranges and (first := _before_first_separator(siblings[: starts[0]], ranges[0])):
        ranges.insert(0, first)
    yield ranges


def _within_parent(nodes: SiblingRange) -> SiblingRange:
    parent = nodes[0].parent
    return nodes if nodes[-1].parent is parent else [node for node in nodes if node.parent is parent]


def _trimmed(ranges: list[SiblingRange], are_separated: bool) -> list[SiblingRange]:
    """Return the ranges without the banner, heading or footer that follows a record or its separator."""
    ranges = [nodes for nodes in ranges if any(node.leaves for node in nodes)]
    counts = Counter(path for nodes in ranges for path in signature_of(nodes))
    usual = {path for path, count in counts.items() if count >= max(2, len(ranges) / _USUAL)}
    longest = max(map(len, ranges[:-1]), default=1)
    if are_separated:
        longest -= 1
        ranges = [list(dropwhile(lambda node: not node.leaves or _is_foreign(node, usual), one)) for one in ranges]
    if ranges:
        ranges[-1] = _last_record(ranges[-1], longest, usual)
    return [_without_tail(nodes, usual) for nodes in ranges if nodes]


def _last_record(nodes: SiblingRange, longest: int, usual: set[int]) -> SiblingRange:
    """Return the last range up to its first foreign block, and no longer than the others. No start ends it."""
    ends = (at for at in range(1, len(nodes)) if at >= longest or _is_foreign(nodes[at], usual))
    return nodes[: next(ends, None)]


def _without_tail(nodes: SiblingRange, usual: set[int]) -> SiblingRange:
    end = len(nodes)
    while end > 1:
        last = nodes[end - 1]
        if last.leaves and not last.boilerplate and not (last.tags and _is_unusual(last, usual)):
            break
        end -= 1
    return nodes[:end]


def _is_unusual(node: NodeStats, usual: set[int]) -> bool:
    return 2 * len(node.shape & usual) < len(node.shape)


def _is_foreign(node: NodeStats, usual: set[int]) -> bool:
    """Return whether the node is a block of several elements that is built like nothing in the records."""
    return node.tags > 1 and _is_unusual(node, usual)


def _before_first_separator(before: SiblingRange, second: SiblingRange) -> SiblingRange:
    """Return the first record: as many filled siblings as the second has."""
    wanted = sum(1 for node in second if node.leaves)
    filled = [at for at, node in enumerate(before) if node.leaves and node.parent is second[0].parent][-wanted:]
    return before[filled[0] : filled[-1] + 1] if filled else []
