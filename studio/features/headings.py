"""The heading of a value: that of its table column, or of the section that it stands in."""

import re
from itertools import islice, takewhile
from typing import NamedTuple

from studio.features.nodes import elements, nodes_beside
from studio.features.tags import TITLE_TAGS
from studio.page import Element, Grid, Node, Page, div_grid_of, grid_of, visible_text

_PLAIN_HEADING = 40  # Characters of a heading that no `th` marks as one.
_LONGEST_HEADING = 80
_TOP_ROWS = 4  # Where a table's headings may be.
_NODES_ABOVE = 180  # Passed in search of a section's heading.
_CELL_DEPTH = 8  # Elements from a value up to its row.


class GridCell(NamedTuple):
    row: Element
    cell: Element
    heading: str


def column_heading(page: Page, element: Element) -> str | None:
    """The heading of the table column that holds the element."""
    if in_grid := grid_cell(page, element):
        return in_grid.heading
    cell = element.closest("td, th")
    row = cell.parent if cell else None
    if cell is None or not isinstance(row, Element) or not may_have_headings(row):
        return None
    grid = grid_of(row, page.grids)
    if grid is None or cell not in grid.rows.get(row, ()):
        return None
    return heading_at(grid, row, grid.rows[row].index(cell))


def grid_cell(page: Page, element: Element) -> GridCell | None:
    """The cell that holds the element, in an ARIA grid or a table of `div`s, if it has a heading of its own."""
    line = list(elements(islice((element, *element.ancestors), _CELL_DEPTH)))
    for row in takewhile(lambda row: row.tag not in ("td", "tr", "body"), line[1:]):
        if (grid := div_grid_of(row, page.div_grids)) is None:
            continue
        for at, cell in grid.cells(row).items():
            if cell in line and at < len(grid.headings) and cell != grid.heading_cells.get(at):
                heading = grid.headings[at]
                return GridCell(row, cell, heading) if heading and grid.place_of(heading) == at else None
    return None


def heading_at(grid: Grid, row: Element, column: int) -> str | None:
    """The heading over this column of a data row, if no column before it has the same.

    A cell that spans its whole row has none:

    <tr><th>msg2</th><th>Ann</th></tr>
    <tr><td colspan=2>The message</td></tr>
    """
    if len(slots := grid.rows.get(row, ())) > 1 and len(set(slots)) == 1:
        return None
    if row in grid.heading_rows or not any(map(is_heading_row, grid.heading_rows)) or column >= len(grid.headings):
        return None
    heading = grid.headings[column]
    is_distinct = len(set(grid.headings)) > 1 and grid.place_of(heading) == column
    return heading if is_distinct and 0 < len(heading) <= _LONGEST_HEADING else None


def heading_above(node: Node) -> Element | None:
    """The nearest heading, caption or term before the node."""
    nearby = elements(islice(nodes_beside(node, forward=False), _NODES_ABOVE))
    return next((element for element in nearby if element.tag in TITLE_TAGS), None)


def is_heading_row(row: Element) -> bool:
    """Whether a table row holds headings: by its markup, or as a first row of short words that stand out.

    <tr><td><b>Title</b></td><td><b>Year</b></td></tr>
    <tr><td>Tides</td><td>1998</td></tr>
    """
    cells = [cell for cell in elements(row) if cell.text.strip()]
    if row.tag != "tr" or not cells:
        return False
    if all(cell.tag == "th" for cell in cells) or (isinstance(row.parent, Element) and row.parent.tag == "thead"):
        return True
    below = next(elements(row.next_siblings), None)
    if len(cells) < 2 or below is None or not _is_first_of_several_cells(row):
        return False
    if any(len(text := visible_text(cell)) > _PLAIN_HEADING or re.search(r"\d", text) for cell in cells):
        return False
    return (_is_bold(row) and not _is_bold(below)) or "head" in (row.attr("class") or "").lower()


def may_have_headings(row: Element) -> bool:
    """Whether one of the top rows of this row's table is a heading row. Much cheaper than building its grid."""
    table = row.closest("table")
    return table is not None and any(map(is_heading_row, islice(table.iter_elements("tr"), _TOP_ROWS)))


def _is_first_of_several_cells(row: Element) -> bool:
    rows_above = islice(elements(row.previous_siblings), _TOP_ROWS - 1)
    return all(len(list(elements(above))) <= 1 for above in rows_above)


def _is_bold(row: Element) -> bool:
    return all(cell.select_one("b, strong") for cell in elements(row) if cell.text.strip())
