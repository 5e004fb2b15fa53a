"""What shows that a page without records is the right one."""

from collections.abc import Iterator, Sequence

from studio.features import HEADINGS, common_ancestor, elements
from studio.learn.selectors.labels import text_step
from studio.learn.selectors.paths import PathStep, steps_to
from studio.learn.selectors.tables import ROWS, heading_selectors
from studio.learn.selectors.weights import LASTING_MARK, MEANINGFUL_MARK
from studio.model import Rule
from studio.page import Element, Node, Page


def holder_for(page: Page, records: Sequence[Sequence[Node]]) -> Rule | None:
    """The table with their headings, or the nearest marked element around them."""
    own = (
        [record[0] for record in records if page.document in record[0].ancestors]
        if len(records) < 50
        else [records[0][0]]
    )
    if not own:
        return None
    steps = steps_to(common_ancestor(node.parent or node for node in (own[0], own[-1])), page.document)[2:]
    for route in heading_selectors(steps_to(own[0], page.document), many=True) if isinstance(own[0], Element) else ():
        if route.xpath.endswith(ROWS):
            return Rule(xpath=route.xpath.removesuffix(ROWS))
    for step in steps[:-4:-1]:
        for mark in step.marks:
            if mark.cost < MEANINGFUL_MARK and page.document.select_one(mark.css) == step.element:
                return Rule(css=mark.css)
    xpath = " | ".join(_unmarked(page, steps[-1])) if steps else ""
    return Rule(xpath=xpath) if xpath else None


def _unmarked(page: Page, step: PathStep) -> Iterator[str]:
    """Any page may have such an element, so it must follow the same heading, or be the only one and hold nothing."""
    before = next(elements(step.element.previous_siblings), None)
    if before is not None and before.tag in HEADINGS and (test := text_step(before)):
        yield f"//{test}/following-sibling::*[1]/self::{step.tag.xpath}"
    tests = [step.tag] * (step.element.tag != "div") + [mark for mark in step.marks if mark.cost < LASTING_MARK]
    only = next((test for test in tests if page.document.select(test.css) == [step.element]), None)
    if only:
        yield f"//{only.xpath}[not(*)]"
