"""Selectors for a value outside its record, which several records share: a group's heading, the page's title.

<h2>Monday</h2>                   preceding-sibling::h2[1]
<p class="event">Choir</p>
<p class="event">Chess</p>
"""

from collections.abc import Hashable, Iterator, Sequence
from itertools import groupby, islice

from studio.features import HEADINGS, child_towards, class_stems, common_ancestor, elements, line_to
from studio.learn.selectors.marks import tag_part
from studio.learn.selectors.paths import PathStep, child_paths, steps_to
from studio.learn.selectors.risk import Risk, feature, risk
from studio.learn.selectors.selector import Selector
from studio.page import Element, Node

_SIBLINGS = 500  # Among which a like heading is sought.
_OUTLINE = 4  # Inner elements, by which headings are compared.


def outside_selectors(record: Node, element: Element, many: bool) -> Iterator[Selector]:
    """Yield the selectors that lead from a record to an element around it, before it or after it."""
    if [record, *record.ancestors][-1] != [element, *element.ancestors][-1]:
        return  # One is in the copy of a run, and no selector leads from one tree into another.
    ancestor = common_ancestor([record, element])
    steps, branch = steps_to(element, ancestor), child_towards(ancestor, record)
    if branch is None:
        return
    if not steps:
        for part in PathStep.of(element).parts():
            features = feature("outside_record") + part.risk.share("nearest_outside")
            yield Selector(features, xpath=f"ancestor::{part.xpath}[1]")
    elif isinstance(record, Element):
        height = len(line_to(record, ancestor))
        is_before = steps[0].element in branch.previous_siblings
        yield from _by_nearest_sibling(branch, height, steps, is_before, many)
        yield from carried_heading_selectors(record, element)
        yield from _from_ancestor(height, steps, is_before, many)


def carried_heading_selectors(record: Node, element: Element) -> Iterator[Selector]:
    """Yield a selector for a heading that opens the first record of each group, and holds for those that follow.

    <li><h3>Monday</h3> <a>Choir</a></li>
    <li><a>Chess</a></li>
    """
    heading = element.closest(", ".join(sorted(HEADINGS)))
    if heading is None or not isinstance(record, Element) or record.parent is None:
        return
    siblings = [one for one in islice(elements(record.parent), _SIBLINGS) if one.tag == record.tag]
    headed = [one for one in siblings if one.select_one(heading.tag)]
    opens_its_record = any(next(elements(one), None) == heading for one in headed)
    if opens_its_record and headed[0] == siblings[0] and 2 <= len(headed) <= len(siblings) / 2:
        step = tag_part(heading.tag).xpath
        nearest = f"(preceding-sibling::{tag_part(record.tag).xpath}[{step}][1]/{step} | {step})[last()]"
        for path in child_paths(steps_to(element, heading)):
            yield Selector(feature("carried_heading") + path.risk, xpath=nearest + path.xpath)


def _by_nearest_sibling(
    branch: Node, height: int, steps: Sequence[PathStep], is_before: bool, many: bool
) -> Iterator[Selector]:
    """Yield selectors that go up to `branch`, which is the record or holds it, and on to a sibling of that."""
    axis = "../" * (height - 1) + ("preceding-sibling::" if is_before else "following-sibling::")
    neighbour = next(elements(branch.previous_siblings if is_before else branch.next_siblings), None)
    start = risk(outside_record=1, after_record=not is_before)
    for path in child_paths(steps[1:], many):
        for features, step in _sibling_steps(steps[0]):
            yield Selector(start + features.share("nearest_outside") + path.risk, xpath=f"{axis}{step}[1]{path.xpath}")
        if neighbour == steps[0].element:
            xpath = f"{axis}*[1]/self::{steps[0].tag.xpath}{path.xpath}"
            yield Selector(feature("adjacent_to_record") + path.risk, xpath=xpath)


def _sibling_steps(step: PathStep) -> Iterator[tuple[Risk, str]]:
    """Yield XPath steps for the sibling. A heading row is often told from the records only by its cell."""
    yield from ((part.risk, part.xpath) for part in step.parts())
    for inner in islice(step.element.iter_elements(), 3):
        tag = tag_part(inner.tag).xpath
        yield feature("row_by_inner_tag"), f"{step.tag.xpath}[.//{tag}]"
        if inner.attr("colspan"):
            yield feature("row_by_colspan"), f"{step.tag.xpath}[{tag}/@colspan]"
    yield feature("row_by_cell_count"), f"{step.tag.xpath}[count(*) = {sum(1 for _ in elements(step.element))}]"


def _from_ancestor(height: int, steps: Sequence[PathStep], is_before: bool, many: bool) -> Iterator[Selector]:
    up = "/".join([".."] * height)
    fixed = risk(fixed_heading=is_before and _is_one_of_several(steps))
    for path in child_paths(steps, many):
        yield Selector(feature("path_from_ancestor") + fixed + path.risk, xpath=up + path.xpath)
    for part in steps[-1].parts()[:3]:
        yield Selector(feature("anywhere_in_ancestor") + fixed + part.risk, xpath=f"{up}//{part.xpath}")
        if is_before and not many:
            yield Selector(feature("anywhere_before") + part.risk, xpath=f"preceding::{part.xpath}[1]")


def _is_one_of_several(steps: Sequence[PathStep]) -> bool:
    """Whether a like heading stands further on or back, with something else between: each heads a group."""
    top = steps[0].element
    is_like = [_outline(one) == _outline(top) for one in islice(elements(top.parent or ()), _SIBLINGS)]
    return sum(key for key, _ in groupby(is_like)) > 1


def _outline(element: Element) -> Hashable:
    inner = islice(element.iter_elements(), _OUTLINE)
    return element.tag, class_stems(element), tuple(one.tag for one in inner)
