"""A robust rule for one element: a button to press, a link to follow."""

from collections.abc import Iterator

from studio.features import UNLIKELY, is_generated, mentions_name, short_text
from studio.learn.selectors.labels import labelled_routes, text_test
from studio.learn.selectors.marks import attribute_test
from studio.learn.selectors.paths import Selector, anchored_routes, direct_routes, steps_to
from studio.model import Rule
from studio.page import Element, Node

_CONTROLS = ("a", "button", "summary", "label", "option")  # What these say is the site's wording, not data.
_SHARED = 1.5  # The cost of also matching other elements.


def rule_for(element: Element, within: Node | None = None) -> Rule:
    """The safest rule whose first match is the element."""
    return rules_for(element, within, 1)[0]


def rules_for(element: Element, within: Node | None = None, limit: int = 5) -> list[Rule]:
    """Rules whose first match is the element, safest first."""
    context = within or [element, *element.ancestors][-1]
    if context == element:
        return [Rule(xpath=".")]
    ranked: list[tuple[float, Selector]] = []
    for route in sorted(set(_routes(element, context)), key=Selector.rank):
        if len(ranked) >= limit and sorted(ranked)[limit - 1][0] <= route.cost + route.doubt:
            break
        found = route.finder.every(context)
        if found and found[0] == element:
            ranked.append((route.cost + route.doubt + _SHARED * (len(found) > 1), route))
    rules = [Rule(css=route.css) if route.css else route.rule for _, route in sorted(ranked)]
    return list(dict.fromkeys(rules))[:limit] or [Rule(xpath=_counted(element, context))]


def _routes(element: Element, context: Node) -> Iterator[Selector]:
    steps = steps_to(element, context)
    for route in direct_routes(steps):
        yield route._replace(
            cost=route.cost - 0.2 * (element.tag in _CONTROLS and mentions_name(route.css, short_text(element)))
        )
    yield from anchored_routes(steps, isinstance(context, Element))
    yield from labelled_routes(steps, context, "")
    for name in ("title", "placeholder", "alt", "value"):
        value = element.attr(name)
        pressed = name != "value" or element.matches("[type=submit], [type=button], [type=radio], [type=checkbox]")
        if value and pressed and len(value) <= 40 and not is_generated(value):
            yield Selector(1.7, attribute_test(0, element.tag, name, value).css)
    if (text := short_text(element)) and len(text) <= 40 and (test := text_test(element)):
        worded = element.tag in _CONTROLS and not text.isdigit()
        yield Selector(1.6, xpath=f".//{test}", doubt=0.0 if worded else UNLIKELY)


def _counted(element: Element, context: Node) -> str:
    """The last resort, in a tree too deep for a path."""
    return f"(.//*)[{context.select('*').index(element) + 1}]"
