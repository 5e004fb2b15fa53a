"""The selectors of a value that lies in another list than its record, at the same index."""

from collections.abc import Iterator
from itertools import islice

from studio.features import common_ancestor, line_to
from studio.learn.selectors.labels import text_test
from studio.learn.selectors.marks import tag_test
from studio.learn.selectors.paths import Selector, routes_inside, steps_to
from studio.learn.selectors.shared_values import outward_routes
from studio.model import Parallel
from studio.page import Element, xpath_finder
from studio.segment import list_label

_ROUTES = 4  # To the other list.


def parallel_routes(record: Element, item: Element, element: Element, many: bool) -> Iterator[Selector]:
    """`item` is the record's partner, and holds the element."""
    own, other, tag = record.parent, item.parent, tag_test(item.tag).xpath
    assert isinstance(own, Element) and isinstance(other, Element)
    routes = sorted(outward_routes(own, other, False), key=Selector.rank)
    if (label := list_label(item)) and (test := text_test(label)):  # Then by nothing else: the row may be missing.
        up = "../" * len(line_to(own, common_ancestor([own, other])))
        down = "/".join(step.tag.xpath for step in steps_to(other, common_ancestor([own, other])))
        routes = [Selector(0.3, xpath=f"{up}{down}[{test}]"), *(one._replace(cost=one.cost + 3) for one in routes)]
    leading = (route for route in routes if xpath_finder(route.xpath).every(own) == [other])
    for route in islice(leading, _ROUTES):
        for inner in routes_inside(steps_to(element, item), many):
            yield inner._replace(cost=route.cost + inner.cost, column=Parallel(parallel=f"{route.xpath}/{tag}"))
