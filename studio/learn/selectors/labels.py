"""The texts that name values, and the routes that go by them."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from studio.learn.locations import elements, is_blank, short_text
from studio.learn.ranking.shapes import is_figure
from studio.learn.selectors.marks import STYLING, SelectorPart, marks_of, tag_test, words
from studio.learn.selectors.paths import XPATH, Selector, Step, descents, own_tests
from studio.page import UNSEEN, Element, Node, Text, tidy, xpath_literal

HEADINGS = frozenset({"h1", "h2", "h3", "h4", "h5", "h6"})
SURE, LIKELY, UNLIKELY = 0.0, 1.0, 4.0  # The doubt that a text is a label, and not one record's data.
_LONGEST = 48
_LABELLING = {"label", "lbl", "key", "term", "caption", "legend"}
_INSIDE = re.compile(r"\s*([^\W\d][^:：\d]{0,38}[:：])(?!//)\s*\S")
_LEVELS = 5


class Label(NamedTuple):
    node: Node  # A sibling of the value, or of one of its ancestors.
    beside: Node  # The value, or that ancestor.
    text: str
    doubt: float


def label_of(node: Node, within: Node | None = None) -> str | None:
    """ "Weight" for the value after `<th>Weight:</th>`, and for "Weight: 3 kg"."""
    label = label_before(node, within)
    if label and label.doubt < UNLIKELY and not (isinstance(label.node, Element) and label.node.tag in HEADINGS):
        return label.text.strip(" :：")
    inside = label_inside(short_text(node))
    return inside.strip(" :：") if inside else None


def icon_of(node: Node) -> SelectorPart | None:
    """The mark of an empty element that opens the value, or stands just before it: a label in pictures."""
    first = next((one for one in (node if isinstance(node, Element) else ()) if not is_blank(one)), None)
    for icon in elements(
        filter(None, (first, next((one for one in node.previous_siblings if not is_blank(one)), None)))
    ):
        if icon.tag in ("i", "span", "svg") and not icon.text.strip() and (marks := marks_of(icon)):
            return max(marks, key=lambda mark: (mark.cost < STYLING, mark.css.startswith("."), len(mark.css)))
    return None


def label_inside(text: str) -> str | None:
    found = _INSIDE.match(text)
    return found[1] if found else None


def label_before(node: Node, within: Node | None) -> Label | None:
    """The nearest text before the node, if it is short enough to be a label."""
    for step in islice((node, *node.ancestors), _LEVELS):
        if step == within:
            break
        for sibling in islice(step.previous_siblings, 8):
            if not _is_silent(sibling) and (text := short_text(sibling)).strip(" :："):
                fits = len(text) <= _LONGEST and re.search(r"[^\W\d]", text)
                return Label(sibling, step, text, _doubt(sibling, text)) if fits else None
    return None


def _is_silent(node: Node) -> bool:
    return is_blank(node) or (isinstance(node, Element) and node.tag in UNSEEN)


def _doubt(node: Node, text: str) -> float:
    if text.endswith((":", "：")):
        return SURE
    if not isinstance(node, Element) or node.tag == "h1":
        return UNLIKELY
    inner = node.select_one("th:not([colspan]), dt, label")
    if (
        node.tag in ("th", "dt", "label")
        or (inner and short_text(inner) == text)
        or _LABELLING.intersection(words(node.attr("class") or ""))
    ):
        return SURE
    if len(text.split()) > 4 or node.tag == "a" or node.select_one("a") or re.search(r"\d", text):
        return UNLIKELY
    if node.tag in HEADINGS:
        return UNLIKELY - 1.5
    return LIKELY if _is_one_of_pairs(node) else UNLIKELY - 1.0 if node.tag in ("b", "strong") else UNLIKELY


def _is_one_of_pairs(node: Element) -> bool:
    """It opens a row of two things, and so does its counterpart in the next row."""
    row = node.parent
    if not isinstance(row, Element) or not _opens_pair(row, node.tag):
        return False
    around = (next(elements(side), None) for side in (row.previous_siblings, row.next_siblings))
    return any(other is not None and other.tag == row.tag and _opens_pair(other, node.tag) for other in around)


def _opens_pair(row: Element, tag: str) -> bool:
    parts = [child for child in islice(row, 8) if not is_blank(child) and short_text(child).strip(" :")]
    return len(parts) == 2 and isinstance(parts[0], Element) and parts[0].tag == tag


def text_test(node: Node) -> str | None:
    """An XPath step for a node with this text. A count or a date in it is left open."""
    step = tag_test(node.tag).xpath if isinstance(node, Element) else "text()"
    text = re.sub(r"[ \t\r\n]+", " ", node.data if isinstance(node, Text) else node.text).strip(" ")
    if len(text) > 3 * _LONGEST:
        return None
    start = re.match(r"\D*[^\W\d]{3}\D*?(?=[\s(]+\d)", text)
    if start and not text.endswith(":"):
        return f"{step}[starts-with(normalize-space(), {xpath_literal(start[0])})]"
    return f"{step}[normalize-space()={xpath_literal(text)}]"


def labelled_routes(steps: Sequence[Step], within: Node, name: str, many: bool = False) -> Iterator[Selector]:
    """By the text before the element, or after it."""
    label = label_before(steps[-1].element, within)
    at = next((at for at, step in enumerate(steps) if label and step.element == label.beside), None)
    test = text_test(label.node) if label else None
    if label and test and at is not None:
        doubt = SURE if is_named(label.text, name) else label.doubt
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
            yield Selector(1.8, xpath=f".//{test}/{hop}", doubt=SURE if is_named(text, name) else counted)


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


@lru_cache(maxsize=4096)
def is_named(text: str, name: str) -> bool:
    """Whether the text holds a word of the property's name: `Price:` or `.product-price` for `price`."""
    own = {word.removesuffix("s") for word in words(name) if len(word) > 2}
    lowered = text.lower()
    return any(word in lowered for word in own) and any(word.removesuffix("s") in own for word in words(text))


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
    if label := label_inside(text):
        yield 0.8, f"starts-with(normalize-space(), {xpath_literal(label.split(' :')[0])})", SURE if part else LIKELY
    if near := re.search(r"[^\W\d][\w-]+\W{0,4}$", before[-40:]):
        word = tidy(near[0]).split(" ")[0]
        yield 1.8, f"contains(., {xpath_literal(word)})", SURE if is_named(word, name) or ":" in word else LIKELY
    value = text[len(before) :]
    if unit := re.match(r"[\d.,]*\d\s?([^\W\d]{1,12}|[%€£$])", value[:40]):
        stem = unit[1].removesuffix("s") if len(unit[1]) > 3 else unit[1]
        yield 2.0, f"contains(., {xpath_literal(stem)})", SURE if is_named(stem, name) else LIKELY
    if sign := re.match(r"[$€£¥₹#@]", value):
        yield 2.2, f"contains(., {xpath_literal(sign[0])})", 0.5
    if part is None and len(text) <= _LONGEST:
        digits = "!=" if re.search(r"\d", text) else "="
        yield 3.6, f"translate(., '0123456789', '') {digits} .", 2.0
