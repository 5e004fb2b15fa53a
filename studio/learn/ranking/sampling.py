"""A sample of a long list's records, on which rules are tried."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import islice, zip_longest
from typing import TypeVar

from studio.learn.limits import CHECKED_RECORDS
from studio.page import Node

T = TypeVar("T")
_TAGS = 40  # By which a record's markup is told.


def varied(records: Sequence[T], nodes: Iterable[Node], limit: int = CHECKED_RECORDS) -> list[T]:
    """Return at most `limit` records in their order, taken in turn from each kind of markup. Each has one node."""
    if len(records) <= limit:
        return list(records)
    kinds: dict[tuple[str, ...], list[int]] = defaultdict(list)
    for at, node in enumerate(nodes):
        kinds[tuple(inner.tag for inner in islice(node.iter_elements(), _TAGS))].append(at)
    thinned = (indexes[:: max(len(indexes) // limit, 1)] for indexes in kinds.values())
    in_turn = (at for turn in zip_longest(*thinned) for at in turn if at is not None)
    return [records[at] for at in sorted(islice(in_turn, limit))]
