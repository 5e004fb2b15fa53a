"""A robust rule for one element: a button to press, a link to follow."""

from collections.abc import Iterator

from studio.features import SURE, UNLIKELY, is_generated, mentions_name, short_text
from studio.learn.data.rules import value_rules
from studio.learn.selectors.anchors import anchored_selectors, direct_selectors
from studio.learn.selectors.labels import label_selectors, text_step
from studio.learn.selectors.marks import attribute_part
from studio.learn.selectors.paths import steps_to
from studio.learn.selectors.risk import feature, risk
from studio.learn.selectors.selector import Selector
from studio.model import Rule
from studio.page import Element, Node, is_data

_CONTROLS = ("a", "button", "summary", "label", "option")  # What these say is the site's wording, not data.
_FIXED_VALUE = "[type=submit], [type=button], [type=radio], [type=checkbox]"  # Any other field's value is typed in.
_LONGEST_TEXT = 40


def rule_for(element: Element, within: Node | None = None) -> Rule:
    """Return the safest rule whose first match, on the page or `within` a node, is the element."""
    context = within or [element, *element.ancestors][-1]
    if context == element:
        return Rule(xpath=".")
    if is_data(element):
        return next(value_rules(element, context, many=False))[0]
    best: Selector | None = None
    for selector in sorted(set(_selectors(element, context)), key=Selector.rank):
        if best and best.unconfirmed_cost <= selector.unconfirmed_cost:
            break
        matches = selector.finder.every(context)
        if matches and matches[0] == element:
            selector = selector.plus(risk(matches_other_elements=len(matches) > 1))
            best = min(best or selector, selector, key=Selector.rank)
    if best is None:  # The tree is too deep for a path.
        return Rule(xpath=f"(.//*)[{context.select('*').index(element) + 1}]")
    return best.rule


def _selectors(element: Element, context: Node) -> Iterator[Selector]:
    steps, text = steps_to(element, context), short_text(element)
    for selector in direct_selectors(steps):
        yield selector.plus(risk(mark_repeats_text=element.tag in _CONTROLS and mentions_name(selector.css, text)))
    yield from anchored_selectors(steps, isinstance(context, Element))
    yield from label_selectors(steps, context, "")
    yield from _by_wording(element, text)


def _by_wording(element: Element, text: str) -> Iterator[Selector]:
    """Yield selectors by what the element says, in an attribute or in its text."""
    for name in ("title", "placeholder", "alt", "value"):
        value = element.attr(name)
        is_fixed = name != "value" or element.matches(_FIXED_VALUE)
        if value and is_fixed and len(value) <= _LONGEST_TEXT and not is_generated(value):
            part = attribute_part(feature("control_attribute"), element.tag, name, value)
            yield Selector(part.risk, part.css)
    if 0 < len(text) <= _LONGEST_TEXT and (step := text_step(element)):
        is_wording = element.tag in _CONTROLS and not text.isdigit()
        yield Selector(feature("control_text"), xpath=f".//{step}", doubt=SURE if is_wording else UNLIKELY)
