"""The rows of a data table, which are all records however differently their cells are marked up.

<tr><td rowspan=2>North <td><a>Mill</a>            <td>08:10
<tr>                    <td><p><span>Quay</span></p> <td>
"""

import re
from functools import cached_property

from studio.features import elements, short_text
from studio.page import Element
from studio.segment.similarity.sections import column_headings
from studio.segment.weights import SECTION_LIMITS as LIMIT

_TOTAL = re.compile(r"(?:grand |sub-?)?totals?|sum(?:me)?|gesamt|insgesamt|totale|totaal", re.IGNORECASE)


def is_total_row(row: Element) -> bool:
    """Return whether the row's first text is just a word such as "Total"."""
    first = next(filter(None, map(short_text, elements(row))), "")
    return bool(_TOTAL.fullmatch(first.rstrip(": ")))


class DataRow:
    """An example's row, to compare other rows with."""

    def __init__(self, row: Element) -> None:
        self._table = row.closest("table")
        self._width, self._filled = _cell_counts(row)

    def is_like(self, row: Element) -> bool:
        """Return whether the row has the same cells, but for those that span rows, and fills enough of them."""
        if row.tag != "tr" or not self._is_in_data_table:
            return False
        width, filled = _cell_counts(row)
        is_full = filled >= max(2, LIMIT["filled_cells"] * self._filled)
        return is_full and (width == self._width or (self._has_row_spans and row.closest("table") == self._table))

    @cached_property
    def has_headings(self) -> bool:
        """Whether its table has column headings."""
        return self._table is not None and bool(column_headings(self._table))

    @cached_property
    def _is_in_data_table(self) -> bool:
        if self._table is None or self._table.select_one("table") is not None:
            return False
        return self._filled >= LIMIT["unheaded_cells"] or self.has_headings

    @cached_property
    def _has_row_spans(self) -> bool:
        spanning = "tbody > tr > [rowspan]:not([rowspan='1'])"
        return self._table is not None and self.has_headings and self._table.select_one(spanning) is not None


def _cell_counts(row: Element) -> tuple[int, int]:
    """Return how many cells the row has, and how many of them have text."""
    cells = list(elements(row))
    return len(cells), sum(any(map(str.strip, cell.stripped_strings)) for cell in cells)
