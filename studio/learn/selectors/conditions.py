"""Conditions that keep the wanted elements among a rule's matches, and drop the others."""

import math
import re
from collections.abc import Iterator, Sequence
from itertools import islice, pairwise

from studio.features import elements, line_to, short_text
from studio.learn.selectors.labels import text_test
from studio.learn.selectors.marks import GENERATED, SelectorPart, marks_of, tag_test
from studio.learn.selectors.paths import Selector
from studio.page import Element

_LOOKED_AT = 30  # Descendants of each element.
_DEPTH = 6
_LAST_STEP = re.compile(
    r"""(?:\[(?:"(?:\\.|[^"\\])*"|[^]"])*]|\((?:[^()]|\([^()]*\))*\)|\\\w{1,2} |\\.|[^\s>+~[(\\])+$"""
)


def narrowed(route: Selector, condition: SelectorPart) -> Selector:
    """The route with one more condition on its last step. A position counts among one tag, which CSS must name."""
    tag, colon, test = condition.css.partition(":") if condition.css[:1].isalpha() else ("", "", condition.css)
    last = _LAST_STEP.search(route.css)
    start = route.css if not last or last[0][0].isalpha() else route.css[: last.start()] + tag + last[0]
    css = start + colon + test if route.css and condition.css else ""
    return route._replace(cost=route.cost + condition.cost, css=css, xpath=f"{route.xpath}[{condition.xpath}]")


def conditions(good: Sequence[Element], bad: Sequence[Element]) -> list[SelectorPart]:
    """Safest first. The caller tries them: they are drawn from a few elements of each side."""
    good_sample, bad_sample = _spread(good, 6), _spread(bad, 5)
    of_good, of_bad = list(map(_features, good_sample)), list(map(_features, bad_sample))
    shared = set.intersection(*of_good) - set.intersection(*of_bad)
    foreign = set.union(*of_bad) - set.union(*of_good)
    found = [*shared, *map(_negated, foreign), *_positions(good, bad_sample)]
    return sorted(found)


def _spread(found: Sequence[Element], count: int) -> list[Element]:
    return list(found) if len(found) <= count else [found[at * (len(found) - 1) // (count - 1)] for at in range(count)]


def _negated(test: SelectorPart) -> SelectorPart:
    return SelectorPart(
        test.cost + 0.1 - 0.3 * test.css.startswith("."), test.css and f":not({test.css})", f"not({test.xpath})"
    )


def _features(element: Element) -> set[SelectorPart]:
    tag = tag_test(element.tag).css
    found = {
        SelectorPart(0.5 * mark.cost + 2 * (mark.cost >= GENERATED), mark.css.removeprefix(tag), f"self::{mark.xpath}")
        for mark in marks_of(element)
    }
    found |= {
        SelectorPart(1.1, f"[{name}]", f"@{name}") for name in ("class", "id", "href") if element.attr(name) is not None
    }
    for inner in islice(element.iter_elements(), _LOOKED_AT):
        found.update(_having(element, inner))
    for above in line_to(element, None)[-6:-1]:
        tests = [*marks_of(above)[:2], *([tag_test(above.tag)] if above.tag in _REGIONS else [])]
        found |= {SelectorPart(0.9 + 0.5 * test.cost, "", f"ancestor::{test.xpath}") for test in tests}
    if 0 < len(short_text(element)) <= 30 and (worded := text_test(element)):
        found.add(SelectorPart(3.2, "", f"self::{worded}"))
    return found


_REGIONS = ("nav", "aside", "header", "footer", "form", "thead", "tfoot", "li")


def _having(element: Element, inner: Element) -> Iterator[SelectorPart]:
    line = [tag_test(step.tag) for step in line_to(inner, element)]
    if len(line) <= _DEPTH:
        css, xpath = " > ".join(test.css for test in line), "/".join(test.xpath for test in line)
        yield SelectorPart(0.8 + 0.15 * len(line), f":has(> {css})", xpath)
    yield SelectorPart(1.2, f":has({line[-1].css})", f".//{line[-1].xpath}")
    for mark in marks_of(inner)[:3]:
        yield SelectorPart(
            0.5 + 0.4 * mark.cost + 3 * (mark.cost >= GENERATED), f":has({mark.css})", f".//{mark.xpath}"
        )
    if len(line) == 1 and 1 < (place := _place(inner)) <= 6:
        yield SelectorPart(1.4, f":has(> {line[0].css}:nth-of-type({place}))", f"{line[0].xpath}[{place}]")
    if not len(inner.select("*")) and 0 < len(short_text(inner)) <= 20 and (worded := text_test(inner)):
        yield SelectorPart(2.6, "", f".//{worded}")


def _place(element: Element) -> int:
    return 1 + sum(sibling.tag == element.tag for sibling in elements(element.previous_siblings))


def _positions(good: Sequence[Element], bad: Sequence[Element]) -> Iterator[SelectorPart]:
    """All but the first few, all but the last few, or every so many."""
    _, css, tag = tag_test(good[0].tag)
    before, after = f"count(preceding-sibling::{tag})", f"count(following-sibling::{tag})"
    own = [element for element in good[:4] if element.parent == good[0].parent]
    places = list(map(_place, own))
    if 1 < places[0] <= 12:
        yield SelectorPart(1.7, f"{css}:nth-of-type(n+{places[0]})", f"{before} >= {places[0] - 1}")
    trailing = sum(sibling.tag == good[-1].tag for sibling in islice(elements(good[-1].next_siblings), 12))
    if 0 < trailing <= 6:
        yield SelectorPart(2.1, f"{css}:nth-last-of-type(n+{trailing + 1})", f"{after} >= {trailing}")
    period = math.gcd(*(later - earlier for earlier, later in pairwise(places)))
    if period > 1:
        yield SelectorPart(
            1.8, f"{css}:nth-of-type({period}n+{places[0]})", f"{before} mod {period} = {(places[0] - 1) % period}"
        )
    for place in map(_place, bad):
        yield SelectorPart(4.0, "", f"{before} != {place - 1}")
