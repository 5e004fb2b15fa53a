"""Selectors that find a value by its label, its icon or its unit."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from studio.cutting import singular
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
from studio.learn.selectors.marks import marks_of, tag_part
from studio.learn.selectors.paths import PathStep, child_paths
from studio.learn.selectors.risk import NO_RISK, Risk, feature, risk
from studio.learn.selectors.selector import Selector, SelectorPart
from studio.learn.selectors.weights import DOUBTS, MEANINGFUL_MARK
from studio.page import Element, Node, Text, tidy, xpath_literal
from studio.values import CURRENCY_SIGNS, DATE


class TextCondition(NamedTuple):
    """An XPath condition on a node's own text."""

    risk: Risk
    xpath: str
    doubt: float
    is_label: bool = False


def text_step(node: Node) -> str | None:
    """Return an XPath step for a node with this text, unless it is long. The count in "Reviews (12)" is left open."""
    step = tag_part(node.tag).xpath if isinstance(node, Element) else "text()"
    text = re.sub(r"[ \t\r\n]+", " ", node.data if isinstance(node, Text) else node.text).strip(" ")
    if len(text) > 3 * LONGEST_LABEL:
        return None
    start = re.match(r"\D*[^\W\d]{3}\D*?(?=[\s(]+\d)", text)
    if start and not ends_with_colon(text):
        return f"{step}[starts-with(normalize-space(), {xpath_literal(start[0])})]"
    return f"{step}[normalize-space()={xpath_literal(text)}]"


def label_doubt(label: Label, name: str) -> float:
    """Return the doubt that the text is a label. There is none if it holds the property's name."""
    return SURE if mentions_name(label.text, name) else label.doubt


def icon_of(node: Node) -> SelectorPart | None:
    """Return the most telling mark of the icon that labels a value."""
    for icon in icons_before(node):
        if marks := marks_of(icon):
            return max(marks, key=lambda mark: (mark.cost < MEANINGFUL_MARK, mark.css.startswith("."), len(mark.css)))
    return None


def label_selectors(steps: Sequence[PathStep], within: Node, name: str, many: bool = False) -> Iterator[Selector]:
    """Yield selectors by the text before the element, or after it.

    <dt>Weight</dt><dd>3 kg</dd>
    <b>4</b><span>bedrooms</span>
    """
    if label := label_before(steps[-1].element, within):
        yield from _after_label(label, steps, name, many)
    if not many:
        yield from _before_label(steps[-1], name)


def _after_label(label: Label, steps: Sequence[PathStep], name: str, many: bool) -> Iterator[Selector]:
    at = next((at for at, step in enumerate(steps) if step.element == label.beside), None)
    label_step = text_step(label.node)
    if at is None or label_step is None:
        return
    doubt, rests = label_doubt(label, name), list(_paths_to_value(steps[at + 1 :], many))
    for hop_risk, hop in _hops(label, label_step, steps[at], many):
        for scope_risk, scope in _scopes(steps[:at]):
            start = hop_risk + scope_risk
            for rest_risk, rest in rests:
                yield Selector(start + rest_risk, xpath=f"{scope}{label_step}/{hop}{rest}", doubt=doubt)


def _scopes(above: Sequence[PathStep]) -> Iterator[tuple[Risk, str]]:
    """Yield where to seek the label: anywhere, or in a marked ancestor, since the same text may be in a menu too."""
    yield NO_RISK, ".//"
    for mark in [step.best for step in above if step.is_marked][-2:]:
        yield mark.risk.share("scope_of_label"), f".//{mark.xpath}//"


def _hops(label: Label, label_step: str, sibling: PathStep, many: bool) -> Iterator[tuple[Risk, str]]:
    """Yield steps from the label to its sibling. The very next is safest: a label with no value takes no other's."""
    tag = sibling.tag.xpath
    if many:
        if isinstance(label.node, Element):
            nearest_label = f"preceding-sibling::{tag_part(label.node.tag).xpath}[1]/self::{label_step}"
            yield feature("until_next_label"), f"following-sibling::{tag}[{nearest_label}]"
        yield feature("all_after_label"), f"following-sibling::{tag}"
    if next(elements(label.node.next_siblings), None) == sibling.element:
        yield feature("next_to_label"), f"following-sibling::*[1]/self::{tag}"
    else:
        yield feature("next_text_after_label"), f"following-sibling::*[normalize-space()][1]/self::{tag}"
        yield feature("next_tag_after_label"), f"following-sibling::{tag}[normalize-space()][1]"


def _paths_to_value(steps: Sequence[PathStep], many: bool) -> Iterator[tuple[Risk, str]]:
    """Yield the paths from the label's sibling down to the value."""
    for path in child_paths(steps, many):
        yield path.risk.share("path_after_label"), path.xpath
    if len(steps) > 1:
        for part in steps[-1].parts()[:2]:
            yield part.risk.share("mark_after_label"), f"//{part.xpath}"


def _before_label(value: PathStep, name: str) -> Iterator[Selector]:
    after = next((node for node in value.element.next_siblings if not is_blank(node)), None)
    if after is None or not re.fullmatch(r"[^\W\d][^:\d]{1,24}", text := short_text(after)):
        return
    doubt = UNLIKELY
    if mentions_name(text, name):
        doubt = SURE
    elif is_figure(short_text(value.element)) and text.islower():
        doubt = DOUBTS["unit"]
    if label_step := text_step(after):
        xpath = f".//{label_step}/preceding-sibling::*[1]/self::{value.tag.xpath}"
        yield Selector(feature("label_follows"), xpath=xpath, doubt=doubt)


def own_text_selectors(steps: Sequence[PathStep], text: str, part: str | None, name: str) -> Iterator[Selector]:
    """Yield selectors by what the element itself always holds: an icon, a label, a unit or a currency sign.

    <li><i class="icon-bed"></i> 4</li>
    <li>Floor: 2</li>
    <li>85 m²</li>
    """
    last = steps[-1]
    if icon := icon_of(last.element):
        css, xpath = f"{last.tag.css}:has(> {icon.css})", f".//{last.tag.xpath}[{icon.xpath}]"
        yield Selector(icon.risk + feature("icon"), css, xpath)
    nearest_scope = [f".//{step.best.xpath}" for step in steps[:-1] if step.is_marked][-1:]
    for condition in text_conditions(text, part, name):
        innermost = f"{last.best.xpath}[{condition.xpath}][not(.//{last.tag.xpath})]"
        for scope in (*nearest_scope, "."):
            features = condition.risk + risk(unscoped_text=scope == ".")
            yield Selector(features, xpath=f"{scope}//{innermost}", doubt=condition.doubt)


def text_conditions(text: str, part: str | None, name: str) -> Iterator[TextCondition]:
    """Yield conditions that this text meets, and the same field's text in other records may. `part` is the value."""
    before = text[: max(text.find(part), 0)] if part else ""
    value = text[len(before) :]
    if label := leading_label(text):
        xpath = f"starts-with(normalize-space(), {xpath_literal(label.split(' :')[0])})"
        yield TextCondition(feature("starts_with_label"), xpath, SURE if part else LIKELY, is_label=True)
    if last_word := re.search(r"[^\W\d][\w-]+\W{0,4}$", before[-40:]):
        word = tidy(last_word[0]).split(" ")[0]
        doubt = SURE if mentions_name(word, name) or ":" in word else LIKELY
        yield TextCondition(feature("contains_word"), _contains(word), doubt, is_label=True)
    if DATE.match(value) and re.search(r"\d{4}", value):
        has_year = "contains(translate(., '123456789', '000000000'), '0000')"
        yield TextCondition(feature("has_year"), has_year, DOUBTS["sign"])
    elif unit := re.match(rf"[\d.,]*\d\s?([^\W\d]{{1,12}}|[%{CURRENCY_SIGNS}])", value[:40]):
        stem = singular(unit[1])
        yield TextCondition(feature("contains_unit"), _contains(stem), SURE if mentions_name(stem, name) else LIKELY)
    if sign := re.match(f"[{CURRENCY_SIGNS}#@]", value):
        yield TextCondition(feature("contains_sign"), _contains(sign[0]), DOUBTS["sign"])
    if part is None and re.fullmatch(r"\d[\d.,]*", text):
        is_number = "normalize-space() and translate(normalize-space(), '0123456789.,', '') = ''"
        yield TextCondition(feature("is_number"), is_number, DOUBTS["digits"])
    if part is None and len(text) <= LONGEST_LABEL:
        operator = "!=" if re.search(r"\d", text) else "="
        yield TextCondition(feature("has_digits"), f"translate(., '0123456789', '') {operator} .", DOUBTS["digits"])


def _contains(text: str) -> str:
    return f"contains(., {xpath_literal(text)})"
