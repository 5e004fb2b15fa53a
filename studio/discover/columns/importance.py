"""Which columns matter, and which are offered only behind "more". Each has a score, by the weights of `IMPORTANCE`."""

import re
from collections.abc import Sequence
from dataclasses import replace

from studio.discover.columns.column import TableColumn
from studio.discover.columns.naming import is_group
from studio.learn import is_fallback_name, is_known_field

IMPORTANCE: dict[str, float] = {
    "main": 3.0,  # The title, price, link or image.
    "cell": 3.0,  # The page gives it a column of its table.
    "known_field": 1.5,  # Its name is one that many sites have: author, rating.
    "filled": 1.5,  # The share of the records that have it.
    "varies": 1.0,
    "long": 1.0,  # It is a paragraph.
    "fallback_name": -0.5,  # Nothing says what it is.
    "numbered": -0.3,  # Another column has a better claim to its name.
    "inner_records": -1.5,  # A list of several values each, which multiplies a sheet's rows.
    "other_address": -3.0,
    "other_reading": -4.0,  # Other columns give its parts.
}
LEAST_IMPORTANCE = 1.6
_FEW = 6  # So many columns are all offered.
_MOST = 10  # Offered at first, besides a table's cells.
_MAIN_NAMES = ("title", "name", "price", "link", "image")
_PARAGRAPH = 80  # Characters.


def by_importance(columns: Sequence[TableColumn], records: int) -> list[TableColumn]:
    """The columns that matter, and then the others as minor ones, each in their former order. Lists stay last."""
    if len(columns) <= _FEW:
        return [replace(column, is_minor=column.is_other_reading) for column in columns]
    scores = {column: _score(column, records) for column in columns}
    ranked = sorted(columns, key=scores.__getitem__, reverse=True)
    best = [column for at, column in enumerate(ranked) if at < _MOST or column.in_cell]
    main = {column for column in best if scores[column] >= LEAST_IMPORTANCE} or set(best)
    marked = (replace(column, is_minor=column not in main) for column in columns)
    return sorted(marked, key=lambda column: (bool(column.inner), column.is_minor))


def _score(column: TableColumn, records: int) -> float:
    name, texts = re.sub(r"_\d+$", "", column.name), column.values.texts.values()
    features = {
        "main": column.name in _MAIN_NAMES or is_group(column),
        "cell": column.in_cell and not column.is_address,
        "known_field": is_known_field(name),
        "filled": column.count / records,
        "varies": len(set(texts)) > 1,
        "long": not column.is_address and sum(map(len, texts)) > _PARAGRAPH * len(texts),
        "fallback_name": is_fallback_name(name),
        "numbered": name != column.name,
        "inner_records": len(column.inner) > 1,
        "other_address": column.is_address and column.name not in _MAIN_NAMES,
        "other_reading": column.is_other_reading,
    }
    return sum(IMPORTANCE[feature] * value for feature, value in features.items())
