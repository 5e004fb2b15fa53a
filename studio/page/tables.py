"""A table as a grid, in which a merged cell stands at every place that it covers."""

import re
from collections.abc import Sequence

from turbohtml import Element

from studio.page.text import visible_text

_WIDEST = 1000  # HTML's own limit on colspan; also bounds a row, so that spans cannot exhaust the memory.
_CELLS = ":scope > td, :scope > th"


class Grid:
    """`rows` gives each `tr` its cells by column; `headings` gives each column its heading."""

    def __init__(self, table: Element) -> None:
        self.rows: dict[Element, Sequence[Element | None]] = {}
        for section in _children(table, "thead", "tbody", "tfoot"):
            rows = _children(section, "tr")
            if section.select_one("[colspan], [rowspan]"):
                self._add_section(rows)
            else:
                self.rows.update((row, row.select(_CELLS)) for row in rows)
        self.heading_rows = self._heading_rows()
        self.headings = self._headings()

    def place_of(self, column: str | int) -> int | None:
        """The index of a column that is given by its heading, or by its place from 1."""
        if isinstance(column, int):
            return column - 1
        # A heading may be given with its hidden parts: "Price (click to sort)".
        place = place_among(self.headings, column)
        return place_among(self._headings(hidden=True), column) if place is None else place

    def _add_section(self, rows: list[Element]) -> None:
        above: dict[int, tuple[Element, int]] = {}  # By column: a cell from above, and the last row that it covers.
        for number, row in enumerate(rows):
            above = {at: held for at, held in above.items() if held[1] >= number}
            placed = {at: cell for at, (cell, _) in above.items()}
            at = 0
            for cell in row.select(_CELLS):
                while at in placed:
                    at += 1
                width, height = _span(cell, "colspan") or 1, _span(cell, "rowspan") or len(rows)
                for place in range(at, min(at + width, _WIDEST)):
                    placed[place] = cell
                    if height > 1:
                        above[place] = (cell, number + height - 1)
                at += width
            self.rows[row] = [placed.get(place) for place in range(max(placed, default=-1) + 1)]

    def _heading_rows(self) -> list[Element]:
        """The leading rows in `thead` or of `th` cells; failing those, the first row with several cells."""
        found: list[Element] = []
        for row, cells in self.rows.items():
            in_head = isinstance(row.parent, Element) and row.parent.tag == "thead"
            filled = [cell for cell in cells if cell and cell.text.strip()]
            if in_head or (filled and all(cell.tag == "th" for cell in filled)):
                found.append(row)
            elif found or len(set(cells)) > 1:
                return found or [row]
        return found

    def _headings(self, hidden: bool = False) -> list[str]:
        """The heading of each column. Stacked ones are joined, top first; a title across the table is left out."""
        rows = [self.rows[row] for row in self.heading_rows]
        rows = [cells for cells in rows if len(set(cells)) > 1] or rows
        stacks = (
            dict.fromkeys(cell for cells in rows for cell in cells[at : at + 1] if cell)
            for at in range(max(map(len, rows), default=0))
        )
        return [" ".join(filter(None, (visible_text(cell, hidden=hidden) for cell in stack))) for stack in stacks]


def grid_of(row: Element, known: dict[Element, Grid]) -> Grid | None:
    """The grid of the table that holds this row. `known` is the page's `grids`."""
    table = row.closest("table")
    if table is not None and table not in known:
        known[table] = Grid(table)
    return None if table is None else known[table]


def place_among(headings: list[str], wanted: str) -> int | None:
    """The index of the first heading that is `wanted`, in any case."""
    return next((at for at, heading in enumerate(headings) if heading.casefold() == wanted.casefold()), None)


def _children(parent: Element, *tags: str) -> list[Element]:
    return [child for child in parent if isinstance(child, Element) and child.tag in tags]


def _span(cell: Element, name: str) -> int:
    written = cell.attr(name)
    digits = re.match(r"\s*([0-9]{1,6})", written) if written else None
    return int(digits[1]) if digits else 1
