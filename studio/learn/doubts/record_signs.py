"""The signs that a list has too few records, or too many."""

from collections.abc import Iterator, Sequence

from studio.features import elements, holds
from studio.learn.doubts.columns import Column, record_text
from studio.learn.doubts.doubt import Doubt, Sign
from studio.learn.doubts.weights import LIMITS
from studio.learn.interactive.matches import WrapperMatches
from studio.model import Memory, Property, masks
from studio.page import Element, Node
from studio.segment import RecordSimilarity, Seed


def record_doubts(matches: WrapperMatches, bucket: Property, columns: Sequence[Column]) -> Iterator[Doubt]:
    """Yield the doubts about which records the bucket has, except where the user has spoken."""
    if not columns or not columns[0].examples:
        return
    memory = bucket.memory or Memory()
    suspects = {
        Sign.MISSED_RECORD: _missed_records(matches, bucket, columns),
        Sign.ODD_RECORD: _odd_records(columns),
        Sign.CROWDED_RECORD: _crowded_records(columns),
    }
    for sign, records in suspects.items():
        # What the user has said of one suspect holds for its like.
        if records and not _is_any_remembered(memory, [matches.key(record) for record in records]):
            members = matches.tester.members(records[0])
            if start := next(elements(map(matches.tester.ranges.original, members)), None):
                yield Doubt(sign, (bucket.name,), matches.page_of(records[0]), start, record_text(members))


def _is_any_remembered(memory: Memory, keys: Sequence[str]) -> bool:
    return any(masks.matches(known, key) for known in (*memory.values, *memory.excluded) for key in keys)


def _missed_records(matches: WrapperMatches, bucket: Property, columns: Sequence[Column]) -> list[Node]:
    """Return the elements beside the records that resemble the examples, the most similar first.

    <li class=hit><a>Kettle</a></li>
    <li class="hit sold"><s><a>Lamp</a></s></li>      The rule has left this one out.
    """
    seeds = [seed for record, _ in columns[0].examples if (seed := _seed(record, columns))]
    if not seeds or bucket.run or (bucket.memory and bucket.memory.excluded):
        return []
    records = set(matches.records((bucket.name,)))
    around = records.union(*(record.ancestors for record in records))
    weights = RecordSimilarity(seeds).weights(matches.records(()))
    alike = (
        one for one in sorted(weights, key=weights.__getitem__, reverse=True) if weights[one] > LIMITS["missed_record"]
    )
    beside = (one for one in alike if one not in around and records.isdisjoint(one.ancestors))
    rows = (one for one in beside if one.select_one("[role=columnheader]") is None)
    return [one for one in rows if any(column.could_be(column.text_in(one)) for column in columns)]


def _seed(record: Node, columns: Sequence[Column]) -> Seed | None:
    locations = (column.location(record) for column in columns)
    inside = tuple(location for location in locations if location and holds(record, location.node))
    return Seed(record, (record,), inside) if inside and isinstance(record, Element) else None


def _crowded_records(columns: Sequence[Column]) -> list[Node]:
    """Return the records in which several columns have a second value.

    <li><h3>Kettle</h3> <b>$9</b>
    <li>Trending: <h3>Lamp</h3> <b>$7</b> <h3>Desk</h3> <b>$80</b>
    """
    return [record for record in columns[0].records if sum(record in column.second_values for column in columns) > 1]


def _odd_records(columns: Sequence[Column]) -> list[Node]:
    """Return the records that lack many of the columns which the others have.

    <tr><td>Kettle <td>$9 <td>Steel
    <tr><td>Prices include tax <td> <td>
    """
    records = columns[0].records
    expected = [column for column in columns if len(column.filled) >= LIMITS["usual"] * len(records)]
    least = max(LIMITS["lacking"] * len(expected), min(len(columns), 2))
    return [record for record in records if sum(not column.values[record] for column in expected) >= least]
