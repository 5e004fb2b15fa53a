"""The doubts about a wrapper's lists.

They are sought in what the finished wrapper gives, so examples, clicks and corrections are all checked alike.
"""

from collections.abc import Iterator, Sequence

from studio.learn.doubts.columns import Column
from studio.learn.doubts.doubt import Doubt
from studio.learn.doubts.record_signs import record_doubts
from studio.learn.doubts.value_signs import value_doubts
from studio.learn.doubts.weights import LIMITS
from studio.learn.interactive.matches import WrapperMatches, leaves_of
from studio.learn.manual.mapping import is_unmapped
from studio.model import Property, Trail, Wrapper
from studio.page import Page


def doubts_about(wrapper: Wrapper, pages: Sequence[Page], column: Trail = ()) -> list[Doubt]:
    """Return at most one doubt for each list and column, the weightiest first.

    With a `column`, only that one and its list are checked.
    """
    pages = [page for page in pages if not page.is_data]
    if not pages:
        return []
    matches = WrapperMatches(wrapper, pages)
    lists = (bucket for bucket in wrapper.buckets if bucket.many and not (bucket.grammar or bucket.embedded))
    found = [doubt for bucket in lists for doubt in _of_list(matches, bucket, column) if doubt.sign.weight > 0]
    return sorted(found, key=lambda doubt: -doubt.sign.weight)


def _of_list(matches: WrapperMatches, bucket: Property, only: Trail) -> Iterator[Doubt]:
    trail = (bucket.name,)
    if only and only[:1] != trail:
        return
    records = matches.records(trail)
    if not records:
        return
    leaves = [leaf for leaf in leaves_of(bucket) if not (leaf.json or leaf.embedded or is_unmapped(leaf))]
    columns = [Column(matches, (*trail, leaf.name), leaf, records) for leaf in leaves]
    if doubt := next(record_doubts(matches, bucket, columns), None):
        yield doubt
    if len(records) < LIMITS["fewest_records"]:
        return
    for column in columns:
        if (len(only) < 2 or only == column.trail) and (doubt := next(value_doubts(column, columns), None)):
            yield doubt
