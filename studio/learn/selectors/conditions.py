"""Conditions that keep the wanted elements among a selector's matches, and drop the others."""

import math
import re
from collections.abc import Iterator, Sequence
from itertools import islice, pairwise

from studio.features import elements, line_to, short_text, spread
from studio.learn.selectors.labels import text_step
from studio.learn.selectors.marks import is_generated_mark, marks_of, tag_part
from studio.learn.selectors.risk import feature, risk
from studio.learn.selectors.selector import Selector, SelectorPart
from studio.page import FRAME_TAGS, Element, xpath_finder

_GOOD, _BAD = 6, 5  # Elements of each side from which conditions are drawn.
_DESCENDANTS = 30  # That are looked at in each element.
_DEPTH = 6  # Of a path in `:has()`.
_REGIONS = (*FRAME_TAGS, "form", "thead", "tfoot", "li")
_LAST_COMPOUND = re.compile(
    r"""(?:\[(?:"(?:\\.|[^"\\])*"|[^]"])*]|\((?:[^()]|\([^()]*\))*\)|\\\w{1,2} |\\.|[^\s>+~[(\\])+$"""
)


Facts = dict[Element, set[SelectorPart]]  # The conditions that hold for each element that has been looked at.


def conditions(good: Sequence[Element], bad: Sequence[Element], known: Facts | None = None) -> list[SelectorPart]:
    """Return conditions that may hold for the good elements and not for the bad ones, safest first.

    The caller tries them, since they are drawn from only a few elements of each side. `known` is a cache.

        <li class="hit"><h3>Kettle</h3></li>
        <li class="hit ad">Buy now</li>          :not(.ad)   :has(> h3)
    """
    good_sample, bad_sample = spread(good, _GOOD), spread(bad, _BAD)
    known = {} if known is None else known
    known.update((element, _true_of(element)) for element in (*good_sample, *bad_sample) if element not in known)
    of_good, of_bad = [known[one] for one in good_sample], [known[one] for one in bad_sample]
    required = set.intersection(*of_good) - set.intersection(*of_bad)
    forbidden = set.union(*of_bad) - set.union(*of_good)
    found = [*required, *map(_negated, forbidden), *_by_position(good, bad_sample)]
    return sorted(found, key=lambda part: (part.risk.cost, part.css, part.xpath))


def can_narrow(selector: Selector, condition: SelectorPart) -> bool:
    """Whether both are written in one language. Some selectors have only CSS, and some conditions only XPath."""
    return bool(selector.xpath or (selector.css and condition.css))


def narrowed(selector: Selector, condition: SelectorPart) -> Selector:
    """Return the selector with one more condition on its last step. It must be one that `can_narrow`."""
    css = _with_condition(selector.css, condition.css) if selector.css and condition.css else ""
    xpath = f"{selector.xpath}[{condition.xpath}]" if selector.xpath else ""
    return selector._replace(risk=selector.risk + condition.risk, css=css, xpath=xpath)


def satisfying(found: Sequence[Element], condition: SelectorPart) -> list[Element]:
    """Return the elements for which the condition holds. For a few, this is far quicker than a search of the page."""
    if condition.css:
        return [element for element in found if element.matches(condition.css)]
    holds = xpath_finder(f"self::*[{condition.xpath}]").first
    return [element for element in found if holds(element) is not None]


def _with_condition(css: str, condition: str) -> str:
    """Return `ul > li.hit:nth-of-type(2n)` for `ul > .hit` and `li:nth-of-type(2n)`: a position needs its tag."""
    if not condition[0].isalpha():
        return css + condition
    tag, colon, pseudo_class = condition.partition(":")
    last = _LAST_COMPOUND.search(css)
    if last and not last[0][0].isalpha():
        css = css[: last.start()] + tag + last[0]
    return css + colon + pseudo_class


def _negated(part: SelectorPart) -> SelectorPart:
    features = part.risk + risk(negation=1, negated_class=part.css.startswith("."))
    return SelectorPart(features, f":not({part.css})" if part.css else "", f"not({part.xpath})")


def _true_of(element: Element) -> set[SelectorPart]:
    """Return the conditions that hold for the element: on its marks, descendants, ancestors and text."""
    found = {*_on_marks(element), *_on_ancestors(element)}
    for inner in islice(element.iter_elements(), _DESCENDANTS):
        found.update(_on_descendant(element, inner))
    if 0 < len(short_text(element)) <= 30 and (step := text_step(element)):
        found.add(SelectorPart(feature("has_own_text"), "", f"self::{step}"))
    return found


def _on_marks(element: Element) -> Iterator[SelectorPart]:
    tag = tag_part(element.tag).css
    for mark in marks_of(element):
        features = mark.risk.share("in_condition") + risk(generated_class_in_condition=is_generated_mark(mark))
        yield SelectorPart(features, mark.css.removeprefix(tag), f"self::{mark.xpath}")
    for name in ("class", "id", "href"):
        if element.attr(name) is not None:
            yield SelectorPart(feature("has_attribute"), f"[{name}]", f"@{name}")


def _on_ancestors(element: Element) -> Iterator[SelectorPart]:
    for above in line_to(element, None)[-6:-1]:
        parts = list(marks_of(above)[:2])
        if above.tag in _REGIONS:
            parts.append(tag_part(above.tag))
        for part in parts:
            yield SelectorPart(feature("has_ancestor") + part.risk.share("in_condition"), "", f"ancestor::{part.xpath}")


def _on_descendant(element: Element, inner: Element) -> Iterator[SelectorPart]:
    tags = [tag_part(step.tag) for step in line_to(inner, element)]
    if len(tags) <= _DEPTH:
        css, xpath = " > ".join(tag.css for tag in tags), "/".join(tag.xpath for tag in tags)
        yield SelectorPart(risk(has_path=1, has_path_step=len(tags)), f":has(> {css})", xpath)
    tag = tags[-1]
    yield SelectorPart(feature("has_tag"), f":has({tag.css})", f".//{tag.xpath}")
    for mark in marks_of(inner)[:3]:
        features = mark.risk.share("inner_mark") + risk(has_mark=1, has_generated_class=is_generated_mark(mark))
        yield SelectorPart(features, f":has({mark.css})", f".//{mark.xpath}")
    if len(tags) == 1 and 1 < (nth := _position(inner)) <= 6:
        yield SelectorPart(feature("has_nth_child"), f":has(> {tag.css}:nth-of-type({nth}))", f"{tag.xpath}[{nth}]")
    if inner.select_one("*") is None and 0 < len(short_text(inner)) <= 20 and (step := text_step(inner)):
        yield SelectorPart(feature("has_text"), "", f".//{step}")


def _position(element: Element) -> int:
    return 1 + sum(sibling.tag == element.tag for sibling in elements(element.previous_siblings))


def _by_position(good: Sequence[Element], bad: Sequence[Element]) -> Iterator[SelectorPart]:
    """Yield conditions for all but the first few, all but the last few, every so many, and all but one."""
    _, css, step = tag_part(good[0].tag)
    before, after = f"count(preceding-sibling::{step})", f"count(following-sibling::{step})"
    positions = [_position(element) for element in good[:4] if element.parent == good[0].parent]
    first = positions[0]
    if 1 < first <= 12:
        yield SelectorPart(feature("skips_first"), f"{css}:nth-of-type(n+{first})", f"{before} >= {first - 1}")
    trailing = sum(sibling.tag == good[-1].tag for sibling in islice(elements(good[-1].next_siblings), 12))
    if 0 < trailing <= 6:
        yield SelectorPart(feature("skips_last"), f"{css}:nth-last-of-type(n+{trailing + 1})", f"{after} >= {trailing}")
    period = math.gcd(*(later - earlier for earlier, later in pairwise(positions)))
    if period > 1:
        xpath = f"{before} mod {period} = {(first - 1) % period}"
        yield SelectorPart(feature("every_nth"), f"{css}:nth-of-type({period}n+{first})", xpath)
    for position in map(_position, bad):
        yield SelectorPart(feature("skips_one"), "", f"{before} != {position - 1}")
