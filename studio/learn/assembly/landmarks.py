"""Landmarks by which a wrapper knows its kind of page, with no key set by hand."""

from collections.abc import Iterator, Sequence, Set
from dataclasses import replace
from itertools import islice, zip_longest

from studio.extract import ANY_PAGE, extract, find_obstacle, finder
from studio.features import LIKELY, label_before, line_to
from studio.learn.locations import LocatedRecord, ValueLocation
from studio.learn.selectors.labels import text_step
from studio.learn.selectors.marks import marks_of
from studio.learn.selectors.weights import STRONG_MARK
from studio.model import Property, Rule, Wrapper
from studio.page import Node, Page

_SIGNS = 6
_NEAR = 4  # Elements above a value whose marks count; those further up belong to every page of the site.


def with_signs(bucket: Property, examples: Sequence[LocatedRecord]) -> Property:
    """Return the bucket with the landmarks near the values of its first examples."""
    values = (value for example in examples[:3] for value in example.values.values())
    firsts = (value[0] if isinstance(value, list) else value for value in values if value)
    nodes = [first.node if isinstance(first, ValueLocation) else first.nodes[0] for first in firsts]
    return with_signs_at(bucket, list(dict.fromkeys(example.page for example in examples)), nodes)


def with_signs_at(bucket: Property, pages: Sequence[Page], nodes: Sequence[Node]) -> Property:
    """Return the bucket with the marks and labels nearest to these values that all the pages have."""
    records = {one for page in pages for one in finder(bucket).every(page.document)} if bucket.many else set()
    around = (_around(node, records) for node in nodes[:12])
    nearest_first = (sign for turn in zip_longest(*around) for sign in turn if sign)
    shared = (sign for sign in dict.fromkeys(nearest_first) if all(finder(sign).first(page.document) for page in pages))
    signed = replace(bucket, signs=tuple(islice(shared, _SIGNS)))
    if any(find_obstacle(page) and extract(Wrapper(buckets=(signed,)), page, raw=True).obstacle for page in pages):
        return replace(bucket, signs=(ANY_PAGE,))  # The user has chosen to read a login or error page.
    return signed


def _around(node: Node, records: Set[object]) -> Iterator[Rule]:
    """Yield the landmarks near a value. An id inside one of the `records` names only that record."""
    line = line_to(node, None)
    if len(line) < 2 or line[1].tag != "body" or line[-1].tag == "script":
        return
    for element in line[2:][: -_NEAR - 1 : -1]:
        in_record = not records.isdisjoint((element, *element.ancestors))
        marks = [mark for mark in marks_of(element) if not (in_record and mark.css.startswith("#"))]
        yield from (Rule(css=mark.css) for mark in marks[:1] if mark.cost < STRONG_MARK)
    label = label_before(node, None)
    if label and label.doubt <= LIKELY and (test := text_step(label.node)):
        yield Rule(xpath=f"//{test}")
