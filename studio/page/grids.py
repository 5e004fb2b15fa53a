"""Tables that are not made of `<table>`: ARIA grids, and rows of `div`s under a row that is marked as their head.

<div role="row"><div role="columnheader">Ship</div> …</div>      <div class="head"><b>Ship</b> …</div>
<div role="row"><div role="gridcell">Marta</div> …</div>         <div class="ship"><p>Marta</p> …</div>
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import islice

from turbohtml import Element

from studio.lazy import lazy_regex
from studio.page.tables import place_among
from studio.page.text import visible_text

_ARIA_CELLS = "[role=cell], [role=gridcell], [role=rowheader], [role=columnheader]"
_ARIA_TABLES = "[role=grid], [role=table], [role=treegrid]"
_HEAD_CLASS = lazy_regex(r"head(?!line)|hdr|(?<![a-z])(?:th|titles|labels|legend)(?![a-z])", re.IGNORECASE)
_FEWEST_COLUMNS = 3  # Without roles, fewer are as likely a title and a link above a list of cards.
_LONGEST_HEADING = 40  # Characters.
_NEAR = 3  # Siblings, and levels of elements, in which the row of headings is sought.

Cells = dict[int, Element]  # By column, from 0.


class DivGrid:
    """The headings of one table. It has none where its rows turn out to be no table."""

    def __init__(self, holder: Element) -> None:
        self._has_roles = holder.matches(_ARIA_TABLES) or holder.select_one(":scope > [role=row]") is not None
        self._rows = _aria_rows(holder) if self._has_roles else {}
        self.heading_cells = self._aria_headings() if self._has_roles else _marked_headings(holder)
        width = max(self.heading_cells, default=-1) + 1
        self.headings = [visible_text(cell) if (cell := self.heading_cells.get(at)) else "" for at in range(width)]

    def cells(self, row: Element) -> Cells:
        """The row's cells. Without roles, a row with too few or too many has none, as its values would shift."""
        if self._has_roles:
            return self._rows.get(row, {})
        cells = _children(row)
        return cells if len(cells) == len(self.headings) else {}

    def place_of(self, heading: str) -> int | None:
        """The index of the column with this heading."""
        return place_among(self.headings, heading)

    def _aria_headings(self) -> Cells:
        """The lowest of the leading rows of headings; those above it head groups of columns."""
        found: Cells = {}
        for cells in self._rows.values():
            if any(cell.attr("role") == "columnheader" for cell in cells.values()):
                found = cells
            elif found:
                break
        return found


def div_grid_of(row: Element, known: dict[Element, DivGrid]) -> DivGrid | None:
    """The table with headings in which this is a row. `known` is the page's `div_grids`."""
    holder = (row.attr("role") == "row" and row.closest(_ARIA_TABLES)) or row.parent
    if not isinstance(holder, Element):
        return None
    if holder not in known:
        known[holder] = DivGrid(holder)
    return known[holder] if known[holder].headings else None


def _aria_rows(table: Element) -> dict[Element, Cells]:
    """Each row's cells. A grid with pinned columns has several elements for one row, with one `aria-rowindex`."""
    by_index: dict[object, Cells] = defaultdict(dict)
    rows = {row: by_index[row.attr("aria-rowindex") or row] for row in table.select("[role=row]")}
    for row, cells in rows.items():
        at = max(cells, default=-1) + 1
        for cell in row.select(_ARIA_CELLS):
            if cell.closest("[role=row]") == row:
                at = _number(cell, "aria-colindex", at + 1) - 1
                cells[at] = cell
                at += _number(cell, "aria-colspan", 1)
    return rows


def _number(cell: Element, attribute: str, default: int) -> int:
    written = cell.attr(attribute) or ""
    return int(written) if re.fullmatch(r"[1-9][0-9]{0,2}", written) else default


def _marked_headings(holder: Element) -> Cells:
    """The cells of a row of short words above the holder's rows, if it has as many as most of them."""
    rows = [child for child in holder if isinstance(child, Element)]
    for head in _rows_above(holder, rows):
        cells = _children(head)
        if len(cells) >= _FEWEST_COLUMNS and _is_marked(head, cells, rows[-1]) and _are_headings(head, cells):
            alike = sum(len(_children(row)) == len(cells) for row in rows if row != head)
            if 2 * alike >= len(rows):
                return cells
    return {}


def _rows_above(holder: Element, rows: list[Element]) -> Iterator[Element]:
    if rows:
        yield from rows[:_NEAR]
        for level in islice((holder, *holder.ancestors), _NEAR):
            yield from islice((one for one in level.previous_siblings if isinstance(one, Element)), 1)


def _is_marked(head: Element, cells: Cells, row: Element) -> bool:
    """Whether a tag or class calls it a head, and does not call the last row one too."""
    if _is_head(row):
        return False
    return _is_head(head) or (all(map(_is_head, cells.values())) and not all(map(_is_head, _children(row).values())))


def _is_head(element: Element) -> bool:
    return element.tag == "header" or bool(_HEAD_CLASS.search(element.attr("class") or ""))


def _are_headings(head: Element, cells: Cells) -> bool:
    if head.select_one("select, nav, h1"):  # It is the title bar of a list.
        return False
    texts = [text for text in map(visible_text, cells.values()) if text]
    are_short = all(len(text) <= _LONGEST_HEADING and not text[0].isdigit() for text in texts)
    return len(set(texts)) == len(texts) >= _FEWEST_COLUMNS and are_short


def _children(row: Element) -> Cells:
    """The row's child elements, below any that only wrap the whole row."""
    children = [row]
    while len(children) == 1:
        children = [child for child in children[0] if isinstance(child, Element)]
    return dict(enumerate(children))
