"""What shows that a page without records is the right one."""

from collections.abc import Iterator, Sequence

from studio.features import HEADINGS, common_ancestor, elements
from studio.learn.selectors.labels import text_step
from studio.learn.selectors.paths import PathStep, steps_to
from studio.learn.selectors.tables import ROWS, heading_selectors
from studio.learn.selectors.weights import LASTING_MARK, MEANINGFUL_MARK
from studio.model import Rule
from studio.page import Element, Node, Page

_LONG_LIST = 50  # Records. The holder of a longer list is sought from its first.


def holder_for(page: Page, records: Sequence[Sequence[Node]]) -> Rule | None:
    """Return a rule for what holds the records: the table with their headings, or the nearest marked element."""
    if page.is_data:  # There, the path of the records names it.
        return None
    if len(records) < _LONG_LIST:
        own = [record[0] for record in records if page.document in record[0].ancestors]
    else:
        own = [records[0][0]]
    if not own:
        return None
    steps = steps_to(common_ancestor(node.parent or node for node in (own[0], own[-1])), page.document)[2:]
    if isinstance(own[0], Element):
        for selector in heading_selectors(steps_to(own[0], page.document), many=True):
            if selector.xpath.endswith(ROWS):
                return Rule(xpath=selector.xpath.removesuffix(ROWS))
    for step in steps[:-4:-1]:
        for mark in step.marks:
            if mark.cost < MEANINGFUL_MARK and page.document.select_one(mark.css) == step.element:
                return Rule(css=mark.css)
    xpath = " | ".join(_unmarked(page, steps[-1])) if steps else ""
    return Rule(xpath=xpath) if xpath else None


def _unmarked(page: Page, step: PathStep) -> Iterator[str]:
    """Yield XPaths for a holder with no mark: after the same heading, or the only one of its kind and empty."""
    before = next(elements(step.element.previous_siblings), None)
    if before is not None and before.tag in HEADINGS and (test := text_step(before)):
        yield f"//{test}/following-sibling::*[1]/self::{step.tag.xpath}"
    tests = [mark for mark in step.marks if mark.cost < LASTING_MARK]
    if step.element.tag != "div":
        tests.insert(0, step.tag)
    only = next((test for test in tests if page.document.select(test.css) == [step.element]), None)
    if only:
        yield f"//{only.xpath}[not(*)]"
