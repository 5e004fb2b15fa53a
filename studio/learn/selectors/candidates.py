"""Every rule that might read a value, likeliest first. Each is a route to a node, and ways to read that node."""

import heapq
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from itertools import count, islice
from typing import NamedTuple

from studio.features import EMPHASIS, UNLIKELY, elements, holds, mentions_name, split_words
from studio.learn.locations import ValueLocation
from studio.learn.ranking.rule_tester import ExpectedValue, RuleTester
from studio.learn.records.transposed import parallel_routes
from studio.learn.selectors.labels import labelled_routes, telling_routes
from studio.learn.selectors.marks import attribute_test, marks_of
from studio.learn.selectors.paths import (
    Selector,
    anchored_routes,
    direct_routes,
    first_block_routes,
    page_routes,
    steps_to,
)
from studio.learn.selectors.readings import Reading, Readings
from studio.learn.selectors.shared_values import outward_routes
from studio.learn.selectors.sources import Source, sources
from studio.learn.selectors.tables import column_routes, headed_routes
from studio.learn.selectors.text_ranges import span_routes
from studio.model import Property
from studio.page import Element, Node
from studio.segment import partner_of

_NAMED = 0.35  # What a route gains by holding a word of the property's name.
_MARKS = re.compile(r"""(?<![/(])[.#"][\w-]+|(?:@id=|\)\), ' '\), )'[^']*'""")
Group = tuple[float, Callable[[], Iterable[Selector]]]  # The least cost of some routes, and how to get them.


class RuleCandidate(NamedTuple):
    cost: float
    route: Selector
    readings: Readings
    place: ValueLocation

    def by(self, route: Selector) -> "RuleCandidate":
        return self._replace(route=route, cost=self.cost + route.cost - self.route.cost)

    def with_reading(self, reading: Reading) -> Property:
        route, prop = self.route, reading.prop
        if not (route.css or route.xpath or route.column or prop.attribute or prop.json):
            return replace(prop, xpath=".") if prop.type == "image" else replace(prop, block="text")
        xpath = None if route.css else route.xpath or None
        return replace(prop, css=route.css or None, xpath=xpath, column=route.column, join=route.join)


def proposals(
    tester: RuleTester,
    cell: ExpectedValue,
    name: str,
    many: bool,
    worth: Callable[[float, ValueLocation], bool] = lambda cost, place: True,
) -> Iterator[RuleCandidate]:
    """In order of cost. Each kind is made only when its turn comes, and if its place is still `worth` that cost."""
    queue: list[tuple[float, int, ValueLocation, RuleCandidate | Callable[[], Iterable[RuleCandidate]]]] = []
    order = count()
    for source in sources(tester, cell, name, many):
        groups = partial(_groups, tester, cell, source, name)
        queue.append((source.place.cost - _NAMED, next(order), source.place, groups))  # type: ignore[arg-type]
    heapq.heapify(queue)
    while queue:
        cost, _, place, entry = heapq.heappop(queue)
        if not worth(cost, place):
            continue
        if isinstance(entry, RuleCandidate):
            yield entry
            continue
        for made in entry():
            heapq.heappush(queue, (made[0], next(order), place, made if isinstance(made, RuleCandidate) else made[1]))


def _groups(
    tester: RuleTester, cell: ExpectedValue, source: Source, name: str
) -> Iterator[tuple[float, Callable[[], object]]]:
    place, many, context = source.place, source.readings.many, cell.context
    scripted = place.json and not place.attribute
    groups: list[Group] = (
        [(0.6, partial(_json_routes, place))] if scripted else _element_groups(tester, context, place, name, many)
    )
    if not place.is_whole:
        groups = [(0.3, partial(_span_routes, tester, context, place, groups, name, many))]
    for floor, routes in groups:
        yield place.cost + floor - _NAMED, partial(_priced, routes, source, cell, name)


def _priced(
    routes: Callable[[], Iterable[Selector]], source: Source, cell: ExpectedValue, name: str
) -> Iterator[RuleCandidate]:
    place, text = source.place, source.place.text
    own = {word for word in split_words(text) if len(word) > 2} - set(split_words(name)) if len(text) <= 60 else set()
    data = [f"='{text}{end}'" for one in (place, *cell.rivals) if len(text := one.text) < 60 for end in ("", ":")]
    for route in routes():
        rule = route.css or route.xpath
        if not route.css and any(text in rule for text in data):  # Another of the record's values is no label.
            continue
        if not place.attribute and any(word in rule.lower() for word in own) and _names_any(rule, own):
            route = route._replace(doubt=route.doubt + UNLIKELY / 2)  # `.brand-casio` will not find the next brand.
        if source.readings.many:  # Items may come in groups, each under a heading of its own.
            route = route._replace(
                cost=route.cost + 0.9 * ("following-sibling" in rule or " + " in rule) + 0.3 * route.css.count(">")
            )
            route = route._replace(cost=route.cost - 0.5 * ((place.json or "").count(".") == 1))
        named = mentions_name(place.json or rule.replace("normalize-space", ""), name)
        yield RuleCandidate(place.cost + route.cost - _NAMED * named, route, source.readings, place)


def _names_any(rule: str, wanted: set[str]) -> bool:
    return not wanted.isdisjoint(split_words(" ".join(_MARKS.findall(rule))))


def _element_groups(tester: RuleTester, context: Node, place: ValueLocation, name: str, many: bool) -> list[Group]:
    element, record = place.element, tester.runs.original(context)
    if element == context:
        inner = (one.tag not in EMPHASIS for one in islice(element.iter_elements(), 3))
        only_wraps = place.is_whole and not place.attribute and not place.part and any(inner)
        return [(0.3, lambda: [Selector(1.9 if only_wraps else 0.3)])]
    [original] = elements([tester.runs.original(element)])
    columns = partial(column_routes, tester.page, record, original, many)
    if not holds(context, element):
        if isinstance(record, Element) and record == context and (item := partner_of(tester.page, record, element)):
            return [(0.3, partial(parallel_routes, record, item, element, many))]
        return [(0.3, columns), (0.5, partial(outward_routes, record, element, many))]
    steps = steps_to(element, context)
    groups: list[Group] = [
        (0.5, partial(direct_routes if isinstance(context, Element) or many else page_routes, steps)),
        (0.3, columns),
        (0.7, partial(labelled_routes, steps, context, name, many)),
        (1.1, partial(anchored_routes, steps, isinstance(context, Element), many)),
        (1.1, partial(headed_routes, tester.page, steps, many)),
    ]
    if many:
        groups.append((1.5, partial(first_block_routes, steps)))
    elif place.is_whole and not (place.attribute or place.is_image):
        groups.append((0.8, lambda: telling_routes(steps, place.uncut, place.part, name)))
    return groups


def _json_routes(place: ValueLocation) -> list[Selector]:
    kind = attribute_test(1.0, "script", "type", place.element.attr("type") or "")
    marks = marks_of(place.element)[:1] if "ld+json" not in kind.css else ()
    return [Selector(test.cost, test.css) for test in (kind, *marks)]


def _span_routes(
    tester: RuleTester, context: Node, place: ValueLocation, groups: list[Group], name: str, many: bool
) -> Iterator[Selector]:
    routes = sorted({route for _, group in groups for route in group()}, key=Selector.rank)
    usable = (route for route in routes if route.xpath or not route.css)
    holders = list(islice((route for route in usable if _leads_to(tester, route, context, place.element)), 5))
    if not many:
        yield from span_routes(place, holders, name)
    for holder in holders if many else ():
        yield holder._replace(css="", xpath=f"{holder.xpath or '.'}/text()[normalize-space()]", cost=holder.cost + 0.6)


def _leads_to(tester: RuleTester, route: Selector, context: Node, element: Element) -> bool:
    start = tester.locator.starts(Property(xpath=route.xpath, column=route.column), [context])[0]
    return start is not None and route.finder.first(start) in (element, tester.runs.original(element))
