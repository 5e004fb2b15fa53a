"""Values found by their column, and tables found by their headings."""

from collections.abc import Iterator, Sequence

from studio.features import LIKELY, SURE, elements, heading_at, is_heading_row, may_have_headings
from studio.learn.selectors.labels import text_test
from studio.learn.selectors.marks import tag_test
from studio.learn.selectors.paths import Selector, Step, descents, routes_inside, steps_to
from studio.page import Element, Node, Page, grid_of

ROWS = "/tbody/tr[td[not(@colspan)]]"  # Neither headings nor notes across the table.


def column_routes(page: Page, row: Node, element: Element, many: bool) -> Iterator[Selector]:
    """From a record that is a table row. The cell may be a merged one from a row above."""
    if not isinstance(row, Element) or row.tag != "tr" or (table := row.closest("table")) is None:
        return
    merged = table.select_one(":scope > * > tr > [rowspan]:not([rowspan='1'])") is not None
    spread = table.select_one(":scope > * > tr > [colspan]:not([colspan='1'], :only-child)") is not None
    grid = grid_of(row, page.grids) if merged or spread or may_have_headings(row) else None
    line = {element, *element.ancestors}
    at = next((at for at, cell in enumerate(grid.rows.get(row, ())) if cell in line), None) if grid else None
    if grid is None or at is None:
        return
    heading, steps = heading_at(grid, row, at), steps_to(element, grid.rows[row][at])
    for route in routes_inside(steps, many):
        if heading:
            yield route._replace(cost=route.cost + (0.3 if merged or spread else 1.15), column=heading)
        if merged or spread:
            yield route._replace(cost=route.cost + (0.9 if merged else 2.5), column=at + 1)


def headed_routes(page: Page, steps: Sequence[Step], many: bool) -> Iterator[Selector]:
    """From outside a table: its rows by one of its headings, or the cell under a heading."""
    at = next((at for at in range(len(steps) - 1, 1, -1) if steps[at].element.tag == "tr"), None)
    if at is None or not may_have_headings(row := steps[at].element):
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
