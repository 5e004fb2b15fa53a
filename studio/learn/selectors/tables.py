"""Values found by their column, and tables found by their headings."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice

from studio.learn.locations import elements
from studio.learn.selectors.labels import LIKELY, SURE, text_test
from studio.learn.selectors.marks import tag_test
from studio.learn.selectors.paths import Selector, Step, descents, routes_inside, steps_to
from studio.page import Element, Grid, Node, Page, grid_of, visible_text

ROWS = "/tbody/tr[td[not(@colspan)]]"  # Neither headings nor notes across the table.
_HEADING_LENGTH = 40


def heading_of(page: Page, element: Element) -> str | None:
    """The heading of the table column that holds the element."""
    cell = element.closest("td, th")
    row = cell.parent if cell else None
    if cell is None or not isinstance(row, Element) or not _may_have_headings(row):
        return None
    grid = grid_of(row, page.grids)
    return _heading(grid, row, grid.rows[row].index(cell)) if grid and cell in grid.rows.get(row, ()) else None


def _may_have_headings(row: Element) -> bool:
    table = row.closest("table")
    return table is not None and any(map(is_heading_row, islice(table.iter_elements("tr"), 4)))


def is_heading_row(row: Element) -> bool:
    """By its markup, or because it is a table's first and all its cells are short words that stand out."""
    cells = [cell for cell in elements(row) if cell.text.strip()]
    if row.tag != "tr" or not cells:
        return False
    if all(cell.tag == "th" for cell in cells) or (isinstance(row.parent, Element) and row.parent.tag == "thead"):
        return True
    below = next(elements(row.next_siblings), None)
    if len(cells) < 2 or below is None or any(len(list(elements(above))) > 1 for above in _near_above(row)):
        return False
    if any(len(text := visible_text(cell)) > _HEADING_LENGTH or re.search(r"\d", text) for cell in cells):
        return False
    return (_is_bold(row) and not _is_bold(below)) or bool(re.search("head", row.attr("class") or "", re.IGNORECASE))


def _near_above(row: Element) -> Iterator[Element]:
    return islice(elements(row.previous_siblings), 3)


def _is_bold(row: Element) -> bool:
    return all(cell.select_one("b, strong") for cell in elements(row) if cell.text.strip())


def _heading(grid: Grid, row: Element, at: int) -> str | None:
    if row in grid.heading_rows or not any(map(is_heading_row, grid.heading_rows)) or at >= len(grid.headings):
        return None
    heading = grid.headings[at]
    alone = len(set(grid.headings)) > 1 and grid.place_of(heading) == at
    return heading if alone and 0 < len(heading) <= 2 * _HEADING_LENGTH else None


def column_routes(page: Page, row: Node, element: Element, many: bool) -> Iterator[Selector]:
    """From a record that is a table row. The cell may be a merged one from a row above."""
    if not isinstance(row, Element) or row.tag != "tr" or (table := row.closest("table")) is None:
        return
    merged = table.select_one(":scope > * > tr > [rowspan]:not([rowspan='1'])") is not None
    spread = table.select_one(":scope > * > tr > [colspan]:not([colspan='1'], :only-child)") is not None
    grid = grid_of(row, page.grids) if merged or spread or _may_have_headings(row) else None
    line = {element, *element.ancestors}
    at = next((at for at, cell in enumerate(grid.rows.get(row, ())) if cell in line), None) if grid else None
    if grid is None or at is None:
        return
    heading, steps = _heading(grid, row, at), steps_to(element, grid.rows[row][at])
    for route in routes_inside(steps, many):
        if heading:
            yield route._replace(cost=route.cost + (0.3 if merged or spread else 1.15), column=heading)
        if merged or spread:
            yield route._replace(cost=route.cost + (0.9 if merged else 2.5), column=at + 1)


def headed_routes(page: Page, steps: Sequence[Step], many: bool) -> Iterator[Selector]:
    """From outside a table: its rows by one of its headings, or the cell under a heading."""
    at = next((at for at in range(len(steps) - 1, 1, -1) if steps[at].element.tag == "tr"), None)
    if at is None or not _may_have_headings(row := steps[at].element):
        return
    table = row.closest("table")
    top = next(filter(is_heading_row, table.iter_elements("tr"))) if table else row
    if top == row:
        return
    heads = list(elements(top))
    if at == len(steps) - 1:
        tests = [f"*/tr/{test}" for head in heads if head.text.strip() and (test := text_test(head))][:4]
        for number, test in enumerate([" or ".join(tests[:2]), *tests] if tests else []):
            yield Selector(1.5 + 0.02 * number, xpath=f".//table[{test}]{ROWS}")
        return
    cells = list(elements(row))
    if len(cells) == len(heads) and (test := text_test(heads[cells.index(steps[at + 1].element)])):
        cell = f"{tag_test('td').xpath if row.select_one(':scope > th') is None else '*'}"
        place = f"count(ancestor::table[1]/*/tr/{test}/preceding-sibling::*) + 1"
        rows = f".//table[*/tr/{test}]/tbody/tr[not({test})]"
        for path in descents(steps[at + 2 :], many):
            xpath = f"{rows}/{cell}[position() = {place}]{path.xpath}"
            yield Selector(1.1 + path.cost, xpath=xpath, doubt=SURE if top.select_one("th") else LIKELY)
