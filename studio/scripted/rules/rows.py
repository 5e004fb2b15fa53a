"""The rows that a recorded list showed, each once."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from studio.extract import Record, extract
from studio.model import Wrapper
from studio.page import Page


class Row(NamedTuple):
    texts: Record  # As the page spells them.
    values: Record  # As a run gives them.


def shown_rows(wrapper: Wrapper, views: Sequence[Page]) -> list[Row]:
    """The rows in the order in which they appeared. One that stays on screen from view to view counts once."""
    rows: list[Row] = []
    before: Counter[str] = Counter()
    for view in views:
        texts, values = (extract(wrapper, view, raw).records for raw in (True, False))
        shown = [Row(*pair) for pair in zip(texts, values, strict=False)]
        for row in shown:
            if before[repr(row.texts)] > 0:
                before[repr(row.texts)] -= 1
            else:
                rows.append(row)
        before = Counter(repr(row.texts) for row in shown)
    return rows
