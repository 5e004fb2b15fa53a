"""Elements that lie deeper than the parser nests.

As in a browser, what would lie deeper is put beside its parent, so a row with no end tag may lose its values.
"""

from itertools import islice

from turbohtml import Document, Node

from studio.errors import PageError
from studio.limits import FLATTENED_ELEMENTS, PAGE_DEPTH
from studio.page.selectors import xpath_finder


def is_flattened(document: Document, name: str) -> bool:
    """Whether the tree reaches the parser's depth limit. Raises a PageError where a great deal of it does."""
    # On the way down to the limit, more than `half` elements in a row lie at half the depth: a sample finds one.
    half = PAGE_DEPTH // 2
    if not any(_lies_below(element, half) for element in islice(document.iter_elements(), half, None, half)):
        return False
    deepest = xpath_finder("/*" * PAGE_DEPTH).every(document)
    if len(deepest) > FLATTENED_ELEMENTS:
        raise PageError(f"{name}: {len(deepest):,} elements are nested deeper than the limit of {PAGE_DEPTH} levels")
    return bool(deepest)


def _lies_below(node: Node, depth: int) -> bool:
    return next(islice(node.ancestors, depth - 1, None), None) is not None
