"""Routes to a value outside its record, which several records share: a group's heading, the page's title."""

from collections.abc import Iterator
from itertools import islice

from studio.features import child_towards, common_ancestor, elements, line_to
from studio.learn.selectors.marks import tag_test
from studio.learn.selectors.paths import Selector, Step, descents, own_tests, steps_to
from studio.page import Element, Node


def outward_routes(record: Node, element: Element, many: bool) -> Iterator[Selector]:
    if [record, *record.ancestors][-1] != [element, *element.ancestors][-1]:
        return  # One is in the copy of a run, and no route leads from one tree into another.
    above = common_ancestor([record, element])
    steps, own = steps_to(element, above), child_towards(above, record)
    if not steps and own is not None:
        yield from (
            Selector(0.5 + 0.3 * test.cost, xpath=f"ancestor::{test.xpath}[1]") for test in own_tests(Step.of(element))
        )
    if not steps or own is None or not isinstance(record, Element):
        return
    height = len(line_to(record, above))
    before = steps[0].element in own.previous_siblings
    axis = "../" * (height - 1) + ("preceding-sibling::" if before else "following-sibling::")
    adjacent = next(elements(own.previous_siblings if before else own.next_siblings), None) == steps[0].element
    for path in descents(steps[1:], many):
        for cost, nearest in _nearest_tests(steps[0]):
            yield Selector(0.5 + 0.3 * cost + path.cost + 1.0 * (not before), xpath=f"{axis}{nearest}[1]{path.xpath}")
        if adjacent:
            yield Selector(2.0 + path.cost, xpath=f"{axis}*[1]/self::{steps[0].tag.xpath}{path.xpath}")
    up = "/".join([".."] * height)
    for path in descents(steps, many):
        yield Selector(1.6 + path.cost, xpath=up + path.xpath)
    for test in own_tests(steps[-1])[:3]:
        yield Selector(1.0 + test.cost, xpath=f"{up}//{test.xpath}")
        if before and not many:
            yield Selector(1.4 + test.cost, xpath=f"preceding::{test.xpath}[1]")


def _nearest_tests(step: Step) -> Iterator[tuple[float, str]]:
    """A heading row is often told from the records only by its cell."""
    yield from ((test.cost, test.xpath) for test in own_tests(step))
    for inner in islice(step.element.iter_elements(), 3):
        tag = tag_test(inner.tag).xpath
        yield 2.5, f"{step.tag.xpath}[.//{tag}]"
        if inner.attr("colspan"):
            yield 2.2, f"{step.tag.xpath}[{tag}/@colspan]"
    yield 3.5, f"{step.tag.xpath}[count(*) = {sum(1 for _ in elements(step.element))}]"
