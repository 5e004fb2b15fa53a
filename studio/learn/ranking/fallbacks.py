"""Fallback rules for a single-record page, which may state a value twice where the next page states it once.

<h1>Oak desk</h1>
<meta property="og:title" content="Oak desk">

A fallback must surely mean the same thing: a missing value must not become another that was equal on the sample.
"""

from collections.abc import Iterator, Sequence

from studio.features import holds, is_figure, label_before, line_to
from studio.learn.candidates.rules import RuleCandidate, is_named_by
from studio.learn.locations import ValueLocation
from studio.learn.ranking.fit import Fit
from studio.learn.selectors.weights import MARGINS
from studio.page import Node

_RULES = 3  # Of one property, with its fallbacks.
_UNMISTAKABLE = 12  # A text this long is not in two places by chance.
_NAMING_ATTRIBUTES = ("class", "id", "itemprop", "property", "name", "data-testid")


def fallbacks(layouts: Sequence[Fit], fits: Sequence[Fit], name: str) -> Iterator[Fit]:
    """Yield the best rules that read the same value at another place than the layouts do."""
    taken = list(layouts)
    for fit in sorted(fits, key=lambda fit: fit.cost):
        if len(taken) >= _RULES or fit.cost > layouts[0].cost + MARGINS["fallback"]:
            return
        is_exact = not fit.wrong and fit.alone and not any(step.do == "split" for step in fit.prop.steps)
        is_sure = is_exact and _means_the_property(fit.prop.expression, fit.location, name)
        if is_sure and all(_is_elsewhere(fit, other) for other in taken):
            taken.append(fit)
            yield fit


def may_have_fallback(location: ValueLocation, name: str, served: set[Node]) -> bool:
    """Whether any rule for this location could be a fallback. The nodes `served` have a rule already."""
    if location.json:
        return _means_the_property("", location, name)
    line = line_to(location.node, None)[-4:]
    if any(holds(location.node, node) or node in line for node in served):
        return False
    words = [element.attr(attribute) or "" for element in line for attribute in _NAMING_ATTRIBUTES]
    if label := label_before(location.node, None):
        words.append(label.text)
    if line[-1].attr("itemprop"):
        words.append("itemprop")
    return _means_the_property(" ".join([*words, line[-1].tag]), location, name)


def may_be_fallback(candidate: RuleCandidate, name: str) -> bool:
    """Whether the candidate could be a fallback, before it is run."""
    return _means_the_property(candidate.selector.css or candidate.selector.xpath, candidate.location, name)


def _means_the_property(expression: str, location: ValueLocation, name: str) -> bool:
    """Whether a selector names the property, or reads a long text that the page declares."""
    if "nth-" in expression or expression.count(">") > 2:
        return False
    if is_named_by(expression, location, name):
        return True
    is_main_heading = expression.split()[-1:] == ["h1"]
    is_declared = bool(location.json) or location.attribute == "content" or "itemprop" in expression or is_main_heading
    return is_declared and not location.part and len(text := location.text) >= _UNMISTAKABLE and not is_figure(text)


def _is_elsewhere(fit: Fit, other: Fit) -> bool:
    first, second = fit.location, other.location
    if first.json and second.json:  # Only a list may move in JSON, as into a section of its own.
        return fit.prop.many and first.json != second.json and first.json.split(".")[-1] == second.json.split(".")[-1]
    return fit.prop != other.prop and not (holds(first.node, second.node) or holds(second.node, first.node))
