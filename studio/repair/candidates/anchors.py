"""The columns of the changed page that look like a list's properties, and so suggest where its records are."""

import math
from collections.abc import Iterator, Sequence
from functools import partial
from heapq import nlargest

from studio.fields import FIELD_FEATURES, Target, weigh
from studio.repair.candidates.columns import Candidate, RecordSet
from studio.segment import ANCHOR_COLUMN, RecordGroups, groups_around_values

_PROPERTIES = 3  # So many properties suggest records,
_COLUMNS = 3  # each by so many columns.
_STUDIED = 120  # Columns of the page that get the whole score.
_ROUGH = {name: FIELD_FEATURES[name] for name in ("length", "variety")}
_FEWEST_EXPECTED = 3  # Values of a column, even if the list had fewer records.


def anchored_groups(leaves: Sequence[Target], outer: RecordSet) -> Iterator[RecordGroups]:
    """Yield the records around the columns that look most like the single, well-filled and varied properties."""
    telling = sorted(
        leaves, key=lambda one: (one.prop.is_list, -round(one.fingerprint.filled, 1), -one.fingerprint.variety)
    )
    for target in telling[:_PROPERTIES]:
        columns = [
            column
            for column in outer.lists
            if column.is_address == target.is_address and len(column.every) > 1 and column.origin == "page"
        ]
        columns = nlargest(_STUDIED, columns, key=partial(_rough_score, target))
        for column in sorted(columns, key=lambda one: -_anchor_score(target, one))[:_COLUMNS]:
            values = [[place.node for place in column.places.get(at, ())] for at in range(len(outer.records))]
            yield from groups_around_values(values, outer.records)


def _anchor_score(target: Target, column: Candidate) -> float:
    """Return how much the column looks like the property, as far as that can be told before its records are known."""
    return _size_score(target, column) + weigh(FIELD_FEATURES, ANCHOR_COLUMN, target, column)


def _rough_score(target: Target, column: Candidate) -> float:
    return _size_score(target, column) + weigh(_ROUGH, ANCHOR_COLUMN, target, column)


def _size_score(target: Target, column: Candidate) -> float:
    return ANCHOR_COLUMN["enough_values"] * math.sqrt(min(len(column.every) / max(target.records, _FEWEST_EXPECTED), 1))
