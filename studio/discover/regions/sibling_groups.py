"""The sets of siblings among which a list may be."""

from collections import defaultdict
from collections.abc import Hashable, Iterator

from studio.discover.limits import FEWEST_RECORDS
from studio.features import NodeStats, PageStats
from studio.page import BLOCKS

_SMALLEST = 0.01  # A list with less than this share of the page's text is not looked at.
_LEFT_OPEN = frozenset({"font", "b", "i", "small", "center"})  # Unclosed, these wrap all the records after them.
_INDENTS = frozenset({"blockquote", "p", "div", "dd", "form", "span"})


def families(outline: PageStats) -> Iterator[list[NodeStats]]:
    """The children of each parent, then of like parents together: a grid's rows, or a list that banners cut."""
    least = _SMALLEST * outline.root.size
    paths: dict[Hashable, int] = {}
    path_of: dict[NodeStats | None, int] = {}
    cousins = defaultdict(list)
    for twig in outline.elements:
        if twig.tags > 1 or len(twig.children) >= FEWEST_RECORDS:
            path = path_of[twig] = paths.setdefault((path_of.get(twig.parent), twig.tag), len(paths))
            if twig.size >= least:
                yield from _of_parent(twig)
            if len(twig.children) > 1 or twig.classes:
                cousins[path, twig.classes[:1], twig.link_size == twig.size].append(twig)
    for parents in cousins.values():
        if len(parents) > 1 and sum(twig.size for twig in parents) >= least and _hold_records(parents):
            yield [child for parent in parents for child in parent.children]


def _of_parent(parent: NodeStats) -> Iterator[list[NodeStats]]:
    if len(parent.children) >= FEWEST_RECORDS:
        yield parent.children
    if (
        parent.tag not in _LEFT_OPEN
        and len(opened := _opened(parent.children)) >= FEWEST_RECORDS
        and opened != parent.children
    ):
        yield opened


def _opened(children: list[NodeStats]) -> list[NodeStats]:
    """With the records that sit a level deeper than their like, in a wrapper that means nothing."""
    kinds = {(child.tag, child.opening) for child in children if child.tags > 1}
    opened, pending = [], children[::-1]
    while pending:
        twig = pending.pop()
        is_open = twig.tag in _LEFT_OPEN and any(
            child.tag in BLOCKS or child.tag in _LEFT_OPEN for child in twig.children if child.tags > 1
        )
        is_indent = twig.tag in _INDENTS and any(
            (c.tag, c.opening) in kinds and c.tag in BLOCKS for c in twig.children[:2]
        )
        if is_open or is_indent:
            pending += twig.children[::-1]
        else:
            opened.append(twig)
    return opened


def _hold_records(parents: list[NodeStats]) -> bool:
    """Some have several like children, and these are more than the single values of a row."""
    rows = [[child for child in parent.children if child.leaves] for parent in parents[:50]]
    children = [child for row in rows for child in row]
    repeats = any(len({(child.tag, child.opening) for child in row}) < len(row) for row in rows)
    return repeats and sum(child.leaves > 1 or bool(child.links) for child in children) >= 0.6 * len(children)
