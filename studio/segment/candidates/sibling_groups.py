"""The groups of siblings among which a list may be."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence

from studio.features import NodeStats, PageStats
from studio.page import BLOCKS
from studio.segment.limits import FEWEST_RECORDS
from studio.segment.similarity.ancestors import id_stem
from studio.segment.similarity.sections import (
    are_same_columns,
    column_headings,
    heading_before,
    heading_rank,
    heads_an_aside,
    is_aside,
    is_jump_link,
)

_SMALLEST = 0.01  # A group with less than this share of the page's text is not looked at.
_LEFT_OPEN = frozenset({"font", "b", "i", "small", "center"})  # Unclosed, these wrap all the records after them.
_INDENTS = frozenset({"blockquote", "p", "div", "dd", "form", "span"})
_LISTS = frozenset({"ul", "ol"})
_RICH = 3  # Values of a record that is known by its own markup.
_PARENTS = 50  # Of many like parents, so many are looked at.
_RECORD_LIKE = 0.6  # The share of their children that must hold more than one bare value.


def sibling_groups(stats: PageStats) -> Iterator[list[NodeStats]]:
    """Yield the children of each parent, then those of like parents together: a grid, or a list that banners cut.

    <ul class=row><li>Cap <li>Hat</ul>
    <ul class=row><li>Bag <li>Tie</ul>      Cap, Hat, Bag and Tie are one group too.
    """
    least = _SMALLEST * stats.root.size
    parents = [node for node in stats.elements if node.tags > 1 or len(node.children) >= FEWEST_RECORDS]
    for parent in parents:
        if parent.size >= least:
            yield from _groups_under(parent)
    for alike in dict.fromkeys(map(tuple, _like_parents(parents))):
        if len(alike) > 1 and sum(parent.size for parent in alike) >= least and _hold_records(alike):
            originals = {
                stats.text_of(parent) or parent: parent for parent in sorted(alike, key=lambda one: not one.hidden)
            }
            kept = set(originals.values())  # A list may stand twice, for phones and for desktops.
            yield [child for parent in alike if parent in kept for child in parent.children]


def _like_parents(parents: list[NodeStats]) -> Iterable[list[NodeStats]]:
    """Return the parents in groups: by their paths, as siblings, and by what they hold. Carousels stay apart."""
    path_numbers: dict[Hashable, int] = {}
    path_of: dict[NodeStats | None, int] = {}
    asides: set[NodeStats | None] = set()
    tables: list[tuple[str, ...]] = []
    groups: dict[Hashable, list[NodeStats]] = defaultdict(list)
    for node in parents:
        if node.parent in asides or _is_set_apart(node):
            asides.add(node)
        path_of[node] = path_numbers.setdefault((path_of.get(node.parent), _step(node)), len(path_numbers))
        if columns := _columns_of(node, tables):
            groups[columns, node in asides].append(node)
        elif len(node.children) > 1 or node.classes or node.tag in _LISTS or node.tag == "tbody":
            is_all_links = node.link_size == node.size
            is_index = is_all_links and node.tag in _LISTS and is_jump_link(node.children[0].node)
            for place in (path_of[node], (node.parent, node.tag)):
                groups[place, node.classes[:1], is_all_links, is_index, node in asides].append(node)
        if node not in asides and (kind := _kind_of_records(node)):
            groups[kind].append(node)
    return groups.values()


def _is_set_apart(node: NodeStats) -> bool:
    heading = heading_before(node.element) if node.tag in _LISTS else None
    return is_aside(node.element) or (heading is not None and heads_an_aside(heading))


def _step(node: NodeStats) -> Hashable:
    """Return the node's tag. The page's top blocks have their ids too: its header and footer hold no records."""
    is_top_block = node.tag == "div" and node.parent is not None and node.parent.parent is None
    return (node.tag, id_stem(node.element)) if is_top_block else node.tag


def _columns_of(node: NodeStats, known: list[tuple[str, ...]]) -> tuple[str, ...]:
    """Return the headings over a table's body, as the first table with those columns words them."""
    if node.tag != "tbody" or node.parent is None or not (headings := column_headings(node.parent.element)):
        return ()
    same = next((other for other in known[:_PARENTS] if are_same_columns(headings, other)), None)
    if same is None:
        known.append(headings)
    return same or headings


def _kind_of_records(parent: NodeStats) -> Hashable:
    """Return the markup of the parent's first children, if they are alike and rich enough to be known by it."""
    if len(parent.children) < 2 or parent.boilerplate:
        return None
    first, second = parent.children[:2]
    is_rich = first.links and min(first.leaves, second.leaves) >= _RICH and first.tag not in ("tr", "td")
    kinds = {(child.tag, child.classes[:1], child.opening) for child in (first, second)}
    return (parent.tag, heading_rank(parent.element), *kinds) if is_rich and len(kinds) == 1 else None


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
        if (node.tag in _LEFT_OPEN and _holds_blocks(node)) or _is_indent(node, kinds):
            pending += node.children[::-1]
        else:
            unwrapped.append(node)
    return unwrapped


def _holds_blocks(node: NodeStats) -> bool:
    return any(child.tag in BLOCKS or child.tag in _LEFT_OPEN for child in node.children if child.tags > 1)


def _is_indent(node: NodeStats, kinds: set[tuple[str, int]]) -> bool:
    if node.tag not in _INDENTS or is_aside(node.element):
        return False
    return any((child.tag, child.opening) in kinds and child.tag in BLOCKS for child in node.children[:2])


def _hold_records(parents: Sequence[NodeStats]) -> bool:
    """Return whether some parent has several like children, and these are more than the single values of a row."""
    rows = [[child for child in parent.children if child.leaves] for parent in parents[:_PARENTS]]
    children = [child for row in rows for child in row if child.tag != "dd"]
    repeats = any(len({(child.tag, child.opening) for child in row}) < len(row) for row in rows)
    record_like = sum(child.leaves > 1 or bool(child.links) or child.tag == "dt" for child in children)
    return repeats and record_like >= _RECORD_LIKE * len(children)
