"""Drops from a candidate what is unlike its other records: headings, adverts and paging rows.

<tr><td><b>Plant</b> <td><b>From</b>
<tr><td><a>Lady fern</a> <td>Bath           Only rows like this one stay.
<tr><td colspan=2><a>2</a> <a>3</a>
"""

from collections import Counter
from math import prod
from typing import NamedTuple

from studio.features import NodeStats, PageStats, Signature, is_heading_row
from studio.segment.limits import FEWEST_RECORDS
from studio.segment.region import Region, SiblingRange, signature_of, size_of
from studio.segment.similarity.sections import is_aside
from studio.segment.similarity.table_rows import DataRow, is_total_row

_TYPICAL = 0.5  # A record has this share of what the others usually have, or half as much and little else.
_ODD_END = 0.6  # An end is odd below this share of the typicality of the oddest record in the middle,
_COMPLETE = 0.8  # unless it has this share of what the others usually have.


class Typicality(NamedTuple):
    """How a record's paths compare with those of the other records. Both run from 0 to 1."""

    recall: float  # How much it has of what they usually have.
    precision: float  # How usual among them its own paths are.

    @property
    def is_enough(self) -> bool:
        return self.recall >= _TYPICAL or (self.recall >= _TYPICAL / 2 and self.precision >= _TYPICAL)


def without_outliers(stats: PageStats, ranges: list[SiblingRange], siblings: list[NodeStats]) -> Region | None:
    """Return the region of the ranges that are like each other, or None if too few are."""
    ranges = _without_repeated_headings(stats, _without_marked(ranges))
    if ranges and ranges[-1][0].tag == "tr" and is_total_row(ranges[-1][0].element):
        ranges = ranges[:-1]
    signatures = list(map(signature_of, ranges))
    typicality = _typicality(Counter(filter(None, signatures)))
    typical = {signature for signature, own in typicality.items() if own.is_enough}
    pairs = list(zip(ranges, signatures, strict=True))
    kept = _without_odd_ends([pair for pair in pairs if pair[1] in typical], typicality)
    rows = _data_rows(ranges)
    if len(rows) >= max(len(kept), FEWEST_RECORDS):
        usual = Counter(map(signature_of, rows)).most_common(1)[0][0]
        return _measured(stats, rows, Counter({usual: len(rows)}), siblings)  # Their cells' markup means nothing.
    if len(kept) < FEWEST_RECORDS:
        return None
    return _measured(stats, [record for record, _ in kept], Counter(signature for _, signature in kept), siblings)


def _without_marked(ranges: list[SiblingRange]) -> list[SiblingRange]:
    """Return the ranges that are not hidden, or marked as boilerplate or a carousel, if those are most of them."""
    unmarked = [nodes for nodes in ranges if not _is_marked(nodes[0])]
    return unmarked if 2 * len(unmarked) > len(ranges) else ranges


def _is_marked(node: NodeStats) -> bool:
    if node.boilerplate or node.hidden:
        return True
    main_parts = (node, *(child for child in node.children if 2 * child.size > node.size))
    return any(part.classes and is_aside(part.element) for part in main_parts)


def _without_repeated_headings(stats: PageStats, ranges: list[SiblingRange]) -> list[SiblingRange]:
    """Return a table's rows without a first one that has only words and stands again further down."""
    if not ranges or ranges[0][0].tag != "tr" or ranges[0][0].parent is None:
        return ranges
    first = ranges[0][0].parent.children[0]
    heading = stats.text_of(first)
    if first.links or first.leaves < 2 or any(map(str.isdigit, heading)):
        return ranges
    others = [row for row in ranges if row[0].size != first.size or stats.text_of(row[0]) != heading]
    return others if len(ranges) - len(others) > 1 else ranges


def _data_rows(ranges: list[SiblingRange]) -> list[SiblingRange]:
    """Return the rows that have the cells of the usual one, if these are single rows of a table with headings."""
    if not ranges or any(len(nodes) > 1 or nodes[0].tag != "tr" for nodes in ranges):
        return []
    outlines = {(row.shape, len(row.children), row.leaves): row for [row] in reversed(ranges)}
    usual = DataRow(sorted(ranges, key=lambda nodes: nodes[0].leaves)[len(ranges) // 2][0].element)
    if not usual.has_headings:
        return []
    data = {key for key, row in outlines.items() if usual.is_like(row.element) and not is_heading_row(row.element)}
    return [[row] for [row] in ranges if (row.shape, len(row.children), row.leaves) in data]


def _without_odd_ends(
    kept: list[tuple[SiblingRange, Signature]], typicality: dict[Signature, Typicality]
) -> list[tuple[SiblingRange, Signature]]:
    """Return the records without a first or last one that is much odder than any between them."""
    if len(kept) <= FEWEST_RECORDS + 1:
        return kept
    least = _ODD_END * min(prod(typicality[signature]) for signature in {signature for _, signature in kept[1:-1]})

    def is_odd(at: int) -> bool:
        own = typicality[kept[at][1]]
        return prod(own) < least and own.recall < _COMPLETE

    return kept[1 if is_odd(0) else 0 : -1 if is_odd(-1) else None]


def _measured(
    stats: PageStats, records: list[SiblingRange], signatures: Counter[Signature], siblings: list[NodeStats]
) -> Region:
    typicality = _typicality(signatures)
    regularity = sum(count * prod(typicality[signature]) ** 0.5 for signature, count in signatures.items())
    paths = sum(count * typicality[signature].precision * len(signature) for signature, count in signatures.items())
    start, end = records[0][0].start, records[-1][-1].end
    spanned = sum(sibling.size for sibling in siblings if start <= sibling.start < end)
    skipped = max(0, spanned - sum(map(size_of, records)))
    return Region(stats, records, regularity / len(records), paths / len(records), skipped)


def _typicality(signatures: Counter[Signature]) -> dict[Signature, Typicality]:
    """Return the typicality of each signature. A path counts by the share of the other records that have it."""
    counts: Counter[int] = Counter()
    for signature, count in signatures.items():
        counts.update(dict.fromkeys(signature, count))
    others = max(1, signatures.total() - 1)
    shares = {path: (count - 1) / others for path, count in counts.items()}
    whole = sum(share**2 for share in shares.values()) or 1
    return {
        signature: Typicality(
            sum(shares[path] ** 2 for path in signature) / whole,
            sum(map(shares.__getitem__, signature)) / len(signature),
        )
        for signature in signatures
    }
