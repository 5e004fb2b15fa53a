"""Records that lie across lists: the columns of a comparison table, or names in one list and prices in another."""

from collections.abc import Sequence

from studio.model import Parallel
from studio.page import Element, Node, Page, grid_of, xpath_finder


def partners(page: Page, parallel: Parallel, records: Sequence[Node | None]) -> list[Node | None]:
    """For each record, the item at its own place in the other list."""
    find = xpath_finder(parallel.parallel).every
    found: dict[Node | None, Element | None] = {}
    for holder, tag in {(one.parent, one.tag) for one in records if isinstance(one, Element)}:
        if isinstance(holder, Element):
            found.update(paired(page, holder, tag, [item for item in find(holder) if isinstance(item, Element)]))
    return [found.get(record) for record in records]


def paired(page: Page, holder: Element, tag: str, items: Sequence[Element]) -> dict[Node | None, Element | None]:
    """Each of the holder's records with its item in the other list.

    Table cells pair by their column. Lists of unequal length do not pair, since it is unknown where the gap is.
    """
    row = items[0].parent if items else None
    grid = grid_of(holder, page.grids) if holder.tag == "tr" else None
    if grid and isinstance(row, Element) and row in grid.rows and holder in grid.rows:
        return dict(reversed(list(zip(grid.rows[holder], grid.rows[row], strict=False))))
    own = [child for child in holder if isinstance(child, Element) and child.tag == tag]
    return dict(zip(own, items, strict=True)) if len(own) == len(items) else {}
