"""Selectors that find a value by its column, and a table by its headings."""

from collections.abc import Iterator, Sequence

from studio.features import LIKELY, SURE, elements, grid_cell, heading_at, is_heading_row, may_have_headings
from studio.learn.selectors.anchors import cell_selectors
from studio.learn.selectors.labels import text_step
from studio.learn.selectors.paths import PathStep, child_paths, steps_to
from studio.learn.selectors.risk import feature, risk
from studio.learn.selectors.selector import Selector
from studio.model import GridColumn
from studio.page import Element, Node, Page, div_grid_of, grid_of

ROWS = "/tbody/tr[td[not(@colspan)]]"  # Neither headings nor notes across the table.
_ROWSPAN = ":scope > * > tr > [rowspan]:not([rowspan='1'])"
_COLSPAN = ":scope > * > tr > [colspan]:not([colspan='1'], :only-child)"
_HEADINGS_TRIED = 4


def column_selectors(page: Page, row: Node, element: Element, many: bool) -> Iterator[Selector]:
    """Yield selectors from a record that is a table row: by the column's heading, or by its number.

    The number counts only where cells are merged, as a plain position is then wrong. The cell may be in a row above.
    """
    if not isinstance(row, Element):
        return
    if row.tag != "tr" or (table := row.closest("table")) is None:
        yield from _grid_selectors(page, row, element, many)
        return
    has_rowspans = table.select_one(_ROWSPAN) is not None
    has_spans = has_rowspans or table.select_one(_COLSPAN) is not None
    grid = grid_of(row, page.grids) if has_spans or may_have_headings(row) else None
    if grid is None:
        return
    holders = {element, *element.ancestors}
    at = next((at for at, cell in enumerate(grid.rows.get(row, ())) if cell in holders), None)
    if at is None:
        return
    heading = heading_at(grid, row, at)
    by_heading = feature("column_heading_with_spans" if has_spans else "column_heading")
    by_number = feature("column_number_with_rowspans" if has_rowspans else "column_number_with_colspans")
    for selector in cell_selectors(steps_to(element, grid.rows[row][at]), many):
        if heading:
            yield selector.plus(by_heading)._replace(column=heading)
        if has_spans:
            yield selector.plus(by_number)._replace(column=at + 1)


def _grid_selectors(page: Page, row: Element, element: Element, many: bool) -> Iterator[Selector]:
    """Yield selectors by the column's heading, from a row of an ARIA grid or of a table of `div`s."""
    found = grid_cell(page, element)
    grid = div_grid_of(row, page.div_grids) if found else None
    if found and grid and found.cell in grid.cells(row).values():
        for selector in cell_selectors(steps_to(element, found.cell), many):
            yield selector.plus(feature("column_heading"))._replace(column=GridColumn(heading=found.heading))


def heading_selectors(steps: Sequence[PathStep], many: bool) -> Iterator[Selector]:
    """Yield selectors from outside a table, by its headings: to its rows, or to the cell under one heading.

    <tr><th>Size</th><th>Weight</th></tr>
    <tr><td>M</td><td>3 kg</td></tr>
    """
    at = next((at for at in range(len(steps) - 1, 1, -1) if steps[at].element.tag == "tr"), None)
    if at is None or not may_have_headings(row := steps[at].element):
        return
    table = row.closest("table")
    heading_row = next(filter(is_heading_row, table.iter_elements("tr"))) if table else row
    if heading_row == row:
        return
    if at == len(steps) - 1:
        yield from _rows_by_heading(heading_row)
    else:
        yield from _cell_under_heading(heading_row, row, steps[at + 1 :], many)


def _rows_by_heading(heading_row: Element) -> Iterator[Selector]:
    """Yield first the selector that takes either of two headings, which outlasts the renaming of one."""
    steps = (text_step(heading) for heading in elements(heading_row) if heading.text.strip())
    tests = [f"*/tr/{step}" for step in steps if step][:_HEADINGS_TRIED]
    if tests:
        for number, test in enumerate([" or ".join(tests[:2]), *tests]):
            yield Selector(risk(rows_by_heading=1, later_heading=number), xpath=f".//table[{test}]{ROWS}")


def _cell_under_heading(
    heading_row: Element, row: Element, steps: Sequence[PathStep], many: bool
) -> Iterator[Selector]:
    """`steps` start at the row's cell."""
    headings, cells = list(elements(heading_row)), list(elements(row))
    if len(cells) != len(headings) or not (heading := text_step(headings[cells.index(steps[0].element)])):
        return
    tag = "*" if row.select_one(":scope > th") else "td"
    number = f"count(ancestor::table[1]/*/tr/{heading}/preceding-sibling::*) + 1"
    cell = f".//table[*/tr/{heading}]/tbody/tr[not({heading})]/{tag}[position() = {number}]"
    doubt = SURE if heading_row.select_one("th") else LIKELY
    for path in child_paths(steps[1:], many):
        yield Selector(feature("cell_under_heading") + path.risk, xpath=cell + path.xpath, doubt=doubt)
