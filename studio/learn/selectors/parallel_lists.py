"""Selectors for a value that lies in another list than its record, at the same index.

<tr><th>Model</th><td>Oak</td><td>Elm</td></tr>
<tr><th>Price</th><td>$4</td><td>$5</td></tr>
"""

from collections.abc import Iterator
from itertools import islice

from studio.features import common_ancestor, line_to
from studio.learn.selectors.anchors import cell_selectors
from studio.learn.selectors.labels import text_step
from studio.learn.selectors.marks import tag_part
from studio.learn.selectors.paths import steps_to
from studio.learn.selectors.risk import feature
from studio.learn.selectors.selector import Selector
from studio.learn.selectors.shared_values import outside_selectors
from studio.model import Parallel
from studio.page import Element
from studio.segment import list_label

_SELECTORS = 4  # To the other list.


def parallel_selectors(record: Element, partner: Element, element: Element, many: bool) -> Iterator[Selector]:
    """Yield selectors to the element by way of `partner`, the item of the other list that holds it."""
    own_list, other_list = record.parent, partner.parent
    assert isinstance(own_list, Element) and isinstance(other_list, Element)
    to_lists = _to_other_list(own_list, other_list, partner)
    exact = (selector for selector in to_lists if selector.finder.every(own_list) == [other_list])
    for to_list in islice(exact, _SELECTORS):
        column = Parallel(parallel=f"{to_list.xpath}/{tag_part(partner.tag).xpath}")
        for inner in cell_selectors(steps_to(element, partner), many):
            yield inner.plus(to_list.risk)._replace(column=column)


def _to_other_list(own_list: Element, other_list: Element, partner: Element) -> list[Selector]:
    """Return selectors from one list to the other. A labelled list is best found by its label, as it may be missing."""
    selectors = sorted(outside_selectors(own_list, other_list, many=False), key=Selector.rank)
    label = list_label(partner)
    if label is None or not (label_step := text_step(label)):
        return selectors
    ancestor = common_ancestor([own_list, other_list])
    up = "../" * len(line_to(own_list, ancestor))
    down = "/".join(step.tag.xpath for step in steps_to(other_list, ancestor))
    by_label = Selector(feature("parallel_row_by_label"), xpath=f"{up}{down}[{label_step}]")
    return [by_label, *(selector.plus(feature("parallel_row_ignoring_label")) for selector in selectors)]
