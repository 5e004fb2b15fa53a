"""Where a property's rule leads, from each of many nodes."""

import re
from collections.abc import Sequence
from typing import Any

from studio.extract.embedded import data_starts
from studio.extract.gaps import around_gaps
from studio.extract.sibling_ranges import SiblingRangeCopies
from studio.extract.transposed import partners
from studio.model import GridColumn, Parallel, Property, Rule
from studio.page import Element, Finder, Grid, Match, Node, Page, css_finder, div_grid_of, grid_of, xpath_finder

_ITSELF = Finder(lambda node: node, lambda node: [node])
_NOWHERE = Finder(lambda node: None, lambda node: [])
OUTWARD = re.compile(r"\(*\s*(?:/|\.\.|(?:parent|ancestor|preceding|following)[\w-]*::)")


def finder(rule: Rule) -> Finder:
    """The compiled rule. Raises a WrapperError where it is invalid."""
    return css_finder(rule.css) if rule.css else xpath_finder(rule.xpath) if rule.xpath else _NOWHERE


def locate(prop: Property, page: Page, context: Node | None = None) -> list[Match]:
    """Every match of the property's own rule and column, as if it repeated; of a sibling range, its first element."""
    locator = Locator(page)
    found = locator.every(prop, [context or page.document])[0]
    return [match if isinstance(match, str) else locator.ranges.original(match) for match in found]


class Locator:
    """Gives one answer for each context, so that a gap shifts nothing. A context of None has no matches."""

    def __init__(self, page: Page) -> None:
        self.page = page
        self.ranges = SiblingRangeCopies()

    def first(self, prop: Property, contexts: Sequence[Node | None]) -> list[Match | None]:
        """The property's first match in each context, or None."""
        if prop.run:
            return [found[0] if found else None for found in self.every(prop, contexts, many=False)]
        return around_gaps(_finder_of(prop).firsts, self.starts(prop, contexts))

    def every(self, prop: Property, contexts: Sequence[Node | None], many: bool = True) -> list[list[Match]]:
        """The property's matches in each context. Without `many`, only the first sibling range is made."""
        find = _finder_of(prop).every
        found = [[] if context is None else find(context) for context in self.starts(prop, contexts)]
        return [self.ranges.stretch(prop.run, matches, many) for matches in found] if prop.run else found

    def starts(self, prop: Property, contexts: Sequence[Node | None]) -> Sequence[Node | None]:
        """The nodes that the rule is relative to."""
        if prop.embedded or prop.html:
            return data_starts(self.page, prop, contexts)
        leaves_the_range = self.ranges.members and (prop.column or OUTWARD.match(prop.xpath or ""))
        if leaves_the_range:
            contexts = [context and self.ranges.original(context) for context in contexts]
        if isinstance(prop.column, Parallel):
            return partners(self.page, prop.column, contexts)
        if isinstance(prop.column, GridColumn):
            return self._grid_cells(prop.column.heading, contexts)
        return self._cells(prop.column, contexts) if prop.column else contexts

    def _grid_cells(self, heading: str, rows: Sequence[Node | None]) -> list[Node | None]:
        """The cell under this heading in each row of an ARIA grid or a table of `div`s."""
        grids = [div_grid_of(row, self.page.div_grids) if isinstance(row, Element) else None for row in rows]
        places = {grid: grid.place_of(heading) for grid in set(grids) if grid}
        return [
            grid.cells(row).get(at) if grid and isinstance(row, Element) and (at := places[grid]) is not None else None
            for row, grid in zip(rows, grids, strict=True)
        ]

    def _cells(self, column: str | int, contexts: Sequence[Node | None]) -> list[Node | None]:
        """The cell under this heading, or at this place, in each context's table row."""
        places: dict[Grid, int | None] = {}
        cells: list[Node | None] = []
        rows: dict[Any, Sequence[Element | None]] = {}
        at = None
        for context in contexts:
            in_row = rows.get(context)  # Mostly it is a row of the same table as the one before.
            if in_row is None:
                row = context.closest("tr") if isinstance(context, Element) else None
                grid = grid_of(row, self.page.grids) if row else None
                if grid and grid not in places:
                    places[grid] = grid.place_of(column)
                rows = grid.rows if grid else {}
                at = places[grid] if grid else None
                in_row = rows.get(row, ()) if row else ()
            cells.append(in_row[at] if at is not None and at < len(in_row) else None)
        return cells


def _finder_of(prop: Property) -> Finder:
    """The property's compiled rule.

    Without a rule, a property that says what to read reads its parent's node; any other is not mapped yet.
    """
    if prop.expression:
        return finder(prop)
    says_what_to_read = prop.attribute or prop.column or prop.block or prop.json or prop.template or prop.html
    return _ITSELF if prop.children or says_what_to_read else _NOWHERE
