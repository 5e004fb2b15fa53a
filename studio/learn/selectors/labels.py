"""Selectors that find a value by its label, its icon or its unit."""

import re
from collections.abc import Iterator, Sequence

from studio.features import (
    LIKELY,
    LONGEST_LABEL,
    SURE,
    UNLIKELY,
    Label,
    elements,
    ends_with_colon,
    icons_before,
    is_blank,
    is_figure,
    label_before,
    leading_label,
    mentions_name,
    short_text,
)
from studio.learn.selectors.marks import STYLING, SelectorPart, marks_of, tag_test
from studio.learn.selectors.paths import XPATH, Selector, Step, descents, own_tests
from studio.page import Element, Node, Text, tidy, xpath_literal


def icon_of(node: Node) -> SelectorPart | None:
    """The most telling mark of the icon that labels a value."""
    for icon in icons_before(node):
        if marks := marks_of(icon):
            return max(marks, key=lambda mark: (mark.cost < STYLING, mark.css.startswith("."), len(mark.css)))
    return None


def text_test(node: Node) -> str | None:
    """An XPath step for a node with this text. A count or a date in it is left open."""
    step = tag_test(node.tag).xpath if isinstance(node, Element) else "text()"
    text = re.sub(r"[ \t\r\n]+", " ", node.data if isinstance(node, Text) else node.text).strip(" ")
    if len(text) > 3 * LONGEST_LABEL:
        return None
    start = re.match(r"\D*[^\W\d]{3}\D*?(?=[\s(]+\d)", text)
    if start and not ends_with_colon(text):
        return f"{step}[starts-with(normalize-space(), {xpath_literal(start[0])})]"
    return f"{step}[normalize-space()={xpath_literal(text)}]"


def labelled_routes(steps: Sequence[Step], within: Node, name: str, many: bool = False) -> Iterator[Selector]:
    """By the text before the element, or after it."""
    label = label_before(steps[-1].element, within)
    at = next((at for at, step in enumerate(steps) if label and step.element == label.beside), None)
    test = text_test(label.node) if label else None
    if label and test and at is not None:
        doubt = SURE if mentions_name(label.text, name) else label.doubt
        for cost, hop in _hops(label, steps[at], test, many):
            for start, risk in _scopes(steps[:at]):
                yield from _onward(
                    Selector(cost + risk, xpath=f"{start}{test}/{hop}", doubt=doubt), steps[at + 1 :], many
                )
    after = next((node for node in steps[-1].element.next_siblings if not is_blank(node)), None)
    if not many and after is not None and re.fullmatch(r"[^\W\d][^:\d]{1,24}", text := short_text(after)):
        hop = f"preceding-sibling::*[1]/self::{steps[-1].tag.xpath}"
        counted = LIKELY / 2 if is_figure(short_text(steps[-1].element)) and text.islower() else UNLIKELY
        if test := text_test(after):
            yield Selector(1.8, xpath=f".//{test}/{hop}", doubt=SURE if mentions_name(text, name) else counted)


def _scopes(above: Sequence[Step]) -> Iterator[tuple[str, float]]:
    """The same label may stand in a menu too."""
    yield ".//", 0.0
    for step in [step for step in above if step.best is not step.tag][-2:]:
        yield f".//{step.marks[0].xpath}//", 0.4 * step.marks[0].cost


def _hops(label: Label, step: Step, test: str, many: bool) -> Iterator[tuple[float, str]]:
    """From the label to its sibling. Only the very next one counts, so that a label with no value takes no other's."""
    tag = step.tag.xpath
    if many:
        if isinstance(label.node, Element):
            kind = tag_test(label.node.tag).xpath
            yield 0.6, f"following-sibling::{tag}[preceding-sibling::{kind}[1]/self::{test}]"
        yield 1.4, f"following-sibling::{tag}"
    if next(elements(label.node.next_siblings), None) == step.element:
        yield 0.7 + XPATH, f"following-sibling::*[1]/self::{tag}"
    else:
        yield 0.8 + XPATH, f"following-sibling::*[normalize-space()][1]/self::{tag}"
        yield 1.5 + XPATH, f"following-sibling::{tag}[normalize-space()][1]"


def _onward(route: Selector, steps: Sequence[Step], many: bool) -> Iterator[Selector]:
    for path in descents(steps, many):
        yield route._replace(cost=route.cost + 0.7 * path.cost, xpath=route.xpath + path.xpath)
    for test in own_tests(steps[-1])[:2] if len(steps) > 1 else ():
        yield route._replace(cost=route.cost + 0.2 * test.cost, xpath=f"{route.xpath}//{test.xpath}")


def telling_routes(steps: Sequence[Step], text: str, part: str | None, name: str) -> Iterator[Selector]:
    """By what the element's own text always has: a label at its start, a unit, a currency sign."""
    above = [f".//{step.marks[0].xpath}" for step in steps[:-1] if step.best is not step.tag][-1:]
    tag, leaf = steps[-1].best.xpath, f"[not(.//{steps[-1].tag.xpath})]"
    if icon := icon_of(steps[-1].element):
        yield Selector(
            icon.cost + 0.3, f"{steps[-1].tag.css}:has(> {icon.css})", f".//{steps[-1].tag.xpath}[{icon.xpath}]"
        )
    for cost, condition, doubt in text_conditions(text, part, name):
        for start in (*above, "."):
            yield Selector(cost + 0.2 * (start == "."), xpath=f"{start}//{tag}[{condition}]{leaf}", doubt=doubt)


def text_conditions(text: str, part: str | None, name: str) -> Iterator[tuple[float, str, float]]:
    before = text[: max(text.find(part), 0)] if part else ""
    if label := leading_label(text):
        yield 0.8, f"starts-with(normalize-space(), {xpath_literal(label.split(' :')[0])})", SURE if part else LIKELY
    if near := re.search(r"[^\W\d][\w-]+\W{0,4}$", before[-40:]):
        word = tidy(near[0]).split(" ")[0]
        yield 1.8, f"contains(., {xpath_literal(word)})", SURE if mentions_name(word, name) or ":" in word else LIKELY
    value = text[len(before) :]
    if unit := re.match(r"[\d.,]*\d\s?([^\W\d]{1,12}|[%€£$])", value[:40]):
        stem = unit[1].removesuffix("s") if len(unit[1]) > 3 else unit[1]
        yield 2.0, f"contains(., {xpath_literal(stem)})", SURE if mentions_name(stem, name) else LIKELY
    if sign := re.match(r"[$€£¥₹#@]", value):
        yield 2.2, f"contains(., {xpath_literal(sign[0])})", 0.5
    if part is None and len(text) <= LONGEST_LABEL:
        digits = "!=" if re.search(r"\d", text) else "="
        yield 3.6, f"translate(., '0123456789', '') {digits} .", 2.0
