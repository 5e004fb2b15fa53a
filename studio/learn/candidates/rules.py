"""Every rule that might give a value, cheapest first.

A value has several sources, and each source has several generators of selectors. Most are never needed, so they wait in
one priority queue at the least cost that they can reach, and are called only when they come to its head.
"""

import heapq
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import count
from typing import NamedTuple

from studio.features import mentions_name, split_words
from studio.learn.candidates.generators import Generator, generators_for
from studio.learn.candidates.readings import Reading
from studio.learn.candidates.sources import Source, sources
from studio.learn.locations import ValueLocation
from studio.learn.ranking.rule_tester import ExpectedValue, RuleTester
from studio.learn.selectors.risk import Risk, feature, risk
from studio.learn.selectors.selector import Selector
from studio.learn.selectors.weights import DOUBTS, LEAST_COSTS, SELECTOR
from studio.model import Property

_MARKS = re.compile(r"""(?<![/(])[.#"][\w-]+|(?:@id=|\)\), ' '\), )'[^']*'""")  # Classes and ids, in CSS or XPath.
_SHORT = 60  # Characters. A longer value is neither a label nor part of a class name.
IsWorthTrying = Callable[[float, ValueLocation], bool]


class RuleCandidate(NamedTuple):
    """A selector for one source. `risk` has the features of both."""

    risk: Risk
    selector: Selector
    source: Source

    @property
    def cost(self) -> float:
        return self.risk.cost

    @property
    def location(self) -> ValueLocation:
        return self.source.location

    def refined(self, selector: Selector, more: Risk) -> "RuleCandidate":
        """Return the candidate with a selector that was made from its own, and has `more` features."""
        return RuleCandidate(self.risk + more, selector, self.source)

    def as_property(self, reading: Reading) -> Property:
        selector, prop = self.selector, reading.prop
        if not (selector.css or selector.xpath or selector.column or prop.attribute or prop.json):
            return replace(prop, xpath=".") if prop.type == "image" else replace(prop, block="text")
        xpath = None if selector.css else selector.xpath or None
        return replace(prop, css=selector.css or None, xpath=xpath, column=selector.column, join=selector.join)


def rule_candidates(
    tester: RuleTester, example: ExpectedValue, name: str, many: bool, is_worth_trying: IsWorthTrying | None = None
) -> Iterator[RuleCandidate]:
    """Yield the candidates for the property `name` in order of cost, less those no longer worth trying at that cost."""
    queue: list[tuple[float, int, Source, Generator | RuleCandidate | None]] = []
    order = count()
    for source in sources(tester, example, name, many):
        heapq.heappush(queue, (_least_cost(source), next(order), source, None))
    while queue:
        cost, _, source, entry = heapq.heappop(queue)
        if is_worth_trying and not is_worth_trying(cost, source.location):
            continue
        if entry is None:
            for generator in generators_for(tester, example.context, source, name):
                least = _least_cost(source) + LEAST_COSTS[generator.kind]
                heapq.heappush(queue, (least, next(order), source, generator))
        elif isinstance(entry, Generator):
            for candidate in _candidates(entry.selectors(), source, example, name):
                heapq.heappush(queue, (candidate.cost, next(order), source, candidate))
        else:
            yield entry


def is_named_by(expression: str, location: ValueLocation, name: str) -> bool:
    """Whether a selector, or else the location's JSON path, holds a word of the property's name."""
    return mentions_name(location.json or expression.replace("normalize-space", ""), name)


def _least_cost(source: Source) -> float:
    return source.risk.cost + SELECTOR["mentions_name"]


def _candidates(
    selectors: Iterable[Selector], source: Source, example: ExpectedValue, name: str
) -> Iterator[RuleCandidate]:
    """Yield a candidate for each selector, with the features that depend on the value and on the property's name."""
    location = source.location
    value_words, data_tests = _value_words(location, name), _tests_for_data([location, *example.rivals])
    for selector in selectors:
        expression = selector.css or selector.xpath
        if not selector.css and any(test in expression for test in data_tests):
            continue
        if value_words and _has_mark_with(value_words, expression):
            selector = selector._replace(doubt=selector.doubt + DOUBTS["mark_names_value"])
        features = source.risk + selector.risk
        if source.readings.many:
            features += list_risk(selector, location)
        if is_named_by(expression, location, name):
            features += feature("mentions_name")
        elif isinstance(selector.column, str) and mentions_name(selector.column, name):
            features += feature("heading_is_name")
        yield RuleCandidate(features, selector, source)


def _value_words(location: ValueLocation, name: str) -> set[str]:
    """Return the words of a shown value that a class should not hold, as in `<b class="brand-casio">Casio</b>`."""
    if location.attribute or len(text := location.text) > _SHORT:
        return set()
    return {word for word in split_words(text) if len(word) > 2} - set(split_words(name))


def _has_mark_with(words: set[str], expression: str) -> bool:
    lowered = expression.lower()
    if not any(word in lowered for word in words):  # Much cheaper than finding the marks.
        return False
    return not words.isdisjoint(split_words(" ".join(_MARKS.findall(expression))))


def _tests_for_data(locations: Iterable[ValueLocation]) -> list[str]:
    """Return how an XPath would compare with these values. They differ in the next record, so they are no labels."""
    texts = (location.text for location in locations)
    return [f"='{text}{colon}'" for text in texts if len(text) < _SHORT for colon in ("", ":")]


def list_risk(selector: Selector, location: ValueLocation) -> Risk:
    """Return the further features of a selector whose matches are the items of a list."""
    expression = selector.css or selector.xpath
    return risk(
        items_by_sibling="following-sibling" in expression or " + " in expression,
        items_child_step=selector.css.count(">"),
        items_at_json_top=(location.json or "").count(".") == 1,
    )
