"""Every rule that might read a value, likeliest first. Each is a route to a node, and a reading of that node."""

import heapq
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import count, islice
from typing import NamedTuple

from studio.learn.bench import Bench, Cell
from studio.learn.cuts import cuts, splits
from studio.learn.labels import UNLIKELY, is_named, labelled_routes, telling_routes
from studio.learn.marks import words
from studio.learn.outward import outward_routes
from studio.learn.places import Place, common_ancestor, is_blank, line_to, squashed
from studio.learn.routes import Route, anchored_routes, direct_routes, steps_to
from studio.learn.spans import span_routes
from studio.learn.tables import column_routes, headed_routes
from studio.model import Property, Step
from studio.page import Element, Node, Text, visible_text
from studio.values import pattern

_NAMED = 0.35  # What a route gains by holding a word of the property's name.
_CUTS = 24
_LARGEST = r"(?:^|[\s,])([^\s,]\S*)\s+[\d.]+[wx]\s*,?\s*$"  # Source sets run from small to large.


class Reading(NamedTuple):
    cost: float
    prop: Property  # With no rule yet.
    doubt: float = 0.0


class Proposal(NamedTuple):
    cost: float
    route: Route
    readings: tuple[Reading, ...]
    place: Place

    def with_reading(self, reading: Reading) -> Property:
        route, prop = self.route, reading.prop
        itself = not (route.css or route.xpath or route.column or prop.attribute or prop.json)
        rule = (
            {"css": route.css}
            if route.css
            else {"xpath": route.xpath or ("." if itself and prop.type == "image" else None)}
        )
        block = "text" if itself and prop.type != "image" else None
        return replace(prop, **rule, column=route.column, join=route.join, block=block)  # type: ignore[arg-type]


Group = tuple[float, Callable[[], Iterable[Route]]]  # The least cost of some routes, and how to get them.


def proposals(bench: Bench, cell: Cell, name: str, many: bool) -> Iterator[Proposal]:
    """In order of cost. Costly kinds are made only when their turn comes."""
    queue: list[tuple[float, int, Proposal | Callable[[], Iterable[Proposal]]]] = []
    order = count()
    for place, read, repeated in _sources(bench, cell, name, many):
        for floor, routes in _groups(bench, cell.context, place, name, repeated):
            queue.append((place.cost + floor - _NAMED, next(order), partial(_priced, routes, read, place, name)))
    heapq.heapify(queue)
    while queue:
        entry = heapq.heappop(queue)[2]
        if isinstance(entry, Proposal):
            yield entry
        else:
            for proposal in entry():
                heapq.heappush(queue, (proposal.cost, next(order), proposal))


def _priced(routes: Callable[[], Iterable[Route]], read: "_Readings", place: Place, name: str) -> Iterator[Proposal]:
    if not (readings := read()):
        return
    own = set(words(place.text[:60])) - set(words(name)) if len(place.text) <= 60 and not place.attribute else set()
    for route in routes():
        marks = " ".join(re.findall(r"""[.#"][\w-]+""", route.css) or re.findall(r"(?:@id=|\), )'[^']*'", route.xpath))
        if own and any(len(word) > 2 for word in own.intersection(words(marks))):
            route = route._replace(doubt=route.doubt + UNLIKELY / 2)
        named = is_named(route.css or route.xpath.replace("normalize-space", ""), name)
        yield Proposal(place.cost + route.cost - _NAMED * named, route, readings, place)


class _Readings:
    """Made once, and only if some route gets its turn."""

    def __init__(self, make: Callable[[], Iterable[Reading]]) -> None:
        self.make = make
        self.made: tuple[Reading, ...] | None = None

    def __call__(self) -> tuple[Reading, ...]:
        if self.made is None:
            self.made = tuple(self.make())
        return self.made


def _sources(bench: Bench, cell: Cell, name: str, many: bool) -> Iterator[tuple[Place, _Readings, bool]]:
    """The places to make routes to, how each is read, and whether the route must match several nodes."""
    seen: set[Place] = set()
    for option in cell.options:
        places = [bench.inside(place, cell.context) or place for place in option]
        apart = len({place.node for place in places}) == len(places)
        for place in _equivalents(places[0], cell.context) if apart or places[0].json else ():
            if place not in seen and not (bench.quick and place.part and not places[0].part):
                seen.add(place)
                yield place, _Readings(partial(_readings, place, name, many)), many
        holder = common_ancestor(place.node for place in places)
        holder = holder.parent or holder if isinstance(holder, Text) else holder
        if len(places) > 1 and not places[0].json and not (bench.quick and apart) and isinstance(holder, Element):
            whole = Place(holder, places[0].attribute, cost=places[0].cost + 0.8 * apart - 1.5 * (not apart))
            yield whole, _Readings(partial(_split_readings, whole, [place.text for place in places], name)), False


def _equivalents(place: Place, context: Node) -> Iterator[Place]:
    """The same text is also that of the elements that only wrap it, and a part of the element around it."""
    yield place
    if place.attribute or place.json or place.is_image:
        return
    size, inner = len(squashed(place.uncut)), place.node
    if place.is_whole and size:
        while len(solid := [node for node in islice(inner, 8) if not is_blank(node)]) == 1 and isinstance(
            solid[0], Element
        ):
            yield replace(place, node=(inner := solid[0]), cost=place.cost + 0.02)
    above = line_to(place.node.parent or place.node, context.parent) if place.node != context else []
    for height, element in enumerate(above[:-5:-1]):
        if len(element.text) > 40 * size + 2000:
            return
        if len(squashed(visible_text(element))) == size:
            yield Place(element, part=place.part, cost=place.cost - 0.1 * (not place.is_whole))
        else:
            if height < 2:
                yield Place(
                    element,
                    part=place.text,
                    cost=place.cost + (2.0 if place.is_whole else 0.7 - 0.5 * bool(place.part)),
                )
            return


def _readings(place: Place, name: str, many: bool) -> Iterator[Reading]:
    base = Property(name=name, many=many, attribute=place.attribute, json=place.json)
    if place.is_image:
        base = replace(base, type="image")
    if place.part is None:
        yield Reading(0.0, base)
        return
    if "srcset" in (place.attribute or "") and pattern(_LARGEST).cut(place.uncut) == place.part:
        yield Reading(-0.5, replace(base, steps=(Step(do="cut", pattern=_LARGEST),)))
    for lines, text in _spellings(place):
        fitting = (cut for cut in cuts(text, place.part, name) if _gives(cut.pattern, text, place.part))
        for cut in islice(fitting, _CUTS):
            yield Reading(cut.cost, replace(base, lines=lines, steps=(Step(do="cut", pattern=cut.pattern),)), cut.doubt)


def _gives(source: str, text: str, part: str) -> bool:
    found = re.search(source, text)
    return found is not None and squashed(found[1]) == squashed(part)


def _spellings(place: Place) -> Iterator[tuple[bool, str]]:
    """A line's end is the best bound that a part can have."""
    lined = visible_text(place.node, lines=True) if place.is_whole and not (place.attribute or place.json) else ""
    keeps_lines = "\n" in lined and squashed(place.part or "") in "\n".join(map(squashed, lined.split("\n")))
    yield (True, lined) if keeps_lines else (False, place.uncut)


def _split_readings(place: Place, items: Sequence[str], name: str) -> Iterator[Reading]:
    if len(place.node.text) < 4 * sum(map(len, items)) + 2000:
        for lines, text in _spellings(place):
            for cut, steps in splits(text, items, name):
                yield Reading(
                    cut.cost, Property(name=name, attribute=place.attribute, lines=lines, steps=steps), cut.doubt
                )


def _groups(bench: Bench, context: Node, place: Place, name: str, many: bool) -> list[Group]:
    groups = _element_groups(bench, context, place, name, many and not place.json)
    if place.is_whole:
        return groups[:1] if place.json else groups
    return [(0.3, lambda: _span_routes(bench, context, place, groups, name, many))]


def _element_groups(bench: Bench, context: Node, place: Place, name: str, many: bool) -> list[Group]:
    element, record = place.element, bench.runs.original(context)
    columns = partial(column_routes, bench.page, record, bench.runs.original(element), many)
    if element == context:
        return [(0.0, lambda: [Route(0.3)])]
    if context not in element.ancestors:
        return [(0.3, columns), (0.5, partial(outward_routes, record, element, many))]
    steps = steps_to(element, context)
    groups: list[Group] = [
        (0.5, partial(direct_routes, steps)),
        (0.3, columns),
        (0.8, partial(labelled_routes, steps, context, name, many)),
        (1.0, partial(anchored_routes, steps, isinstance(context, Element), many)),
        (1.1, partial(headed_routes, bench.page, steps, many)),
    ]
    if place.is_whole and not (place.attribute or place.is_image or many):
        groups.append((0.8, lambda: telling_routes(steps, place.uncut, place.part, name)))
    return groups


def _span_routes(
    bench: Bench, context: Node, place: Place, groups: list[Group], name: str, many: bool
) -> Iterator[Route]:
    routes = sorted(
        {route for _, group in groups for route in group()}, key=lambda r: (r.cost + r.doubt, r.css, r.xpath)
    )
    usable = (route for route in routes if route.xpath or not route.css)
    holders = list(islice((route for route in usable if _leads_to(bench, route, context, place.element)), 5))
    if many:
        for holder in holders:
            yield holder._replace(
                css="", xpath=f"{holder.xpath or '.'}/text()[normalize-space()]", cost=holder.cost + 0.6
            )
    else:
        yield from span_routes(place, holders, name)


def _leads_to(bench: Bench, route: Route, context: Node, element: Element) -> bool:
    start = bench.locator.starts(Property(xpath=route.xpath, column=route.column), [context])[0]
    return start is not None and route.finder.first(start) in (element, bench.runs.original(element))
