"""The groups of siblings among which a list may be."""

from collections import defaultdict
from collections.abc import Hashable, Iterator

from studio.features import NodeStats, PageStats
from studio.page import BLOCKS
from studio.segment.limits import FEWEST_RECORDS

_SMALLEST = 0.01  # A group with less than this share of the page's text is not looked at.
_LEFT_OPEN = frozenset({"font", "b", "i", "small", "center"})  # Unclosed, these wrap all the records after them.
_INDENTS = frozenset({"blockquote", "p", "div", "dd", "form", "span"})
_PARENTS = 50  # Of many like parents, so many are looked at.
_RECORD_LIKE = 0.6  # The share of their children that must hold more than one bare value.


def sibling_groups(stats: PageStats) -> Iterator[list[NodeStats]]:
    """Yield the children of each parent, then those of like parents together: a grid, or a list that banners cut.

    <ul class=row><li>Cap <li>Hat</ul>
    <ul class=row><li>Bag <li>Tie</ul>      Cap, Hat, Bag and Tie are one group too.
    """
    least = _SMALLEST * stats.root.size
    path_numbers: dict[Hashable, int] = {}
    path_of: dict[NodeStats | None, int] = {}
    like_parents = defaultdict(list)
    for node in stats.elements:
        if node.tags > 1 or len(node.children) >= FEWEST_RECORDS:
            path_of[node] = path_numbers.setdefault((path_of.get(node.parent), node.tag), len(path_numbers))
            if node.size >= least:
                yield from _groups_under(node)
            if len(node.children) > 1 or node.classes:
                is_all_links = node.link_size == node.size
                like_parents[path_of[node], node.classes[:1], is_all_links].append(node)
    for parents in like_parents.values():
        if len(parents) > 1 and sum(parent.size for parent in parents) >= least and _hold_records(parents):
            yield [child for parent in parents for child in parent.children]


def _groups_under(parent: NodeStats) -> Iterator[list[NodeStats]]:
    if len(parent.children) >= FEWEST_RECORDS:
        yield parent.children
    if parent.tag not in _LEFT_OPEN:
        unwrapped = _unwrapped(parent.children)
        if len(unwrapped) >= FEWEST_RECORDS and unwrapped != parent.children:
            yield unwrapped


def _unwrapped(children: list[NodeStats]) -> list[NodeStats]:
    """Return the children, with the content of each wrapper that means nothing in place of that wrapper.

    <p><a>First hit</a></p>
    <blockquote><p><a>Second hit, from the same site</a></p></blockquote>
    """
    kinds = {(child.tag, child.opening) for child in children if child.tags > 1}
    unwrapped, pending = [], children[::-1]
    while pending:
        node = pending.pop()
        if (node.tag in _LEFT_OPEN and _holds_blocks(node)) or (node.tag in _INDENTS and _opens_with(node, kinds)):
            pending += node.children[::-1]
        else:
            unwrapped.append(node)
    return unwrapped


def _holds_blocks(node: NodeStats) -> bool:
    return any(child.tag in BLOCKS or child.tag in _LEFT_OPEN for child in node.children if child.tags > 1)


def _opens_with(node: NodeStats, kinds: set[tuple[str, int]]) -> bool:
    return any((child.tag, child.opening) in kinds and child.tag in BLOCKS for child in node.children[:2])


def _hold_records(parents: list[NodeStats]) -> bool:
    """Return whether some parent has several like children, and these are more than the single values of a row."""
    rows = [[child for child in parent.children if child.leaves] for parent in parents[:_PARENTS]]
    children = [child for row in rows for child in row]
    repeats = any(len({(child.tag, child.opening) for child in row}) < len(row) for row in rows)
    return repeats and sum(child.leaves > 1 or bool(child.links) for child in children) >= _RECORD_LIKE * len(children)
