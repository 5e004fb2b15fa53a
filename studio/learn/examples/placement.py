"""Which of a value's places an example means: those that lie together, and alike in all examples."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from heapq import nsmallest
from itertools import islice
from typing import NamedTuple

from rapidfuzz.distance import Indel

from studio.cutting import squashed
from studio.features import child_towards, line_to, semantic_classes
from studio.learn.examples.example_records import ExampleError, ExampleRecord
from studio.learn.examples.page_index import PageIndex, Scalar
from studio.learn.locations import ValueLocation
from studio.page import Element, Node

Marked = dict[str, list[ValueLocation]]  # One record's places by name; all those of a list, or of nested records.
Within = Callable[[ValueLocation], bool]
_TRIED = 10  # Places of a record's rarest value.
_OPTIONS = 14  # Places of one value from which rules are proposed.
_PLAIN = 1.6  # A place that costs less is surely the one meant, rather than a part of some text.
_OFF_PAGE = 4.0  # A record of a list is hardly in the page's head, or in a script.


class Placing(NamedTuple):
    cost: float
    anchor: ValueLocation
    marked: Marked


def places_of(index: PageIndex, value: Scalar, where: str, near: Node | None = None) -> list[ValueLocation]:
    found = index.find(value, near) or index.find(value)
    if not found:
        nearest = index.nearest(value)
        hint = f"; the nearest text is {nearest[:120]!r}" if nearest else "; it shows no text, so it may need a browser"
        raise ExampleError(
            f"{where}: {value if not isinstance(value, str) else value[:120]!r} is not on the page{hint}"
        )
    return found


def placings(index: PageIndex, example: ExampleRecord, within: Within) -> list[Placing]:
    """Ways to see the example as one record, likeliest first."""
    scalars = list(example.scalars())
    _, rarest, where = min(scalars, key=lambda one: (index.count(one[1]) or 1) - 0.5 * (one[0] in example.values))
    anchors = list(filter(within, places_of(index, rarest, where))) or places_of(index, rarest, where)
    tried = nsmallest(_TRIED if len(scalars) == 1 else 4 * _TRIED, anchors, key=_own_cost)
    found = [_placing(index, scalars, rarest, anchor, within) for anchor in tried]
    return sorted(found, key=lambda placing: (placing.cost, index.order[placing.anchor.node]))[:_TRIED]


def _own_cost(place: ValueLocation) -> float:
    return place.cost + 1.0 * bool(place.part) + _OFF_PAGE * bool(place.json or place.element.closest("head, script"))


def _placing(
    index: PageIndex, scalars: list[tuple[str, Scalar, str]], rarest: Scalar, anchor: ValueLocation, within: Within
) -> Placing:
    line = [anchor.node, *anchor.node.ancestors]
    heights = {node: height for height, node in enumerate(line)}
    at, total, used = index.order[anchor.node], 0.0, set[ValueLocation]()
    marked: Marked = {}
    last, passed, texts = at, False, {squashed(str(value)) for _, value, _ in scalars}

    def cost(place: ValueLocation) -> float:
        height = next(heights[node] for node in (place.node, *place.node.ancestors) if node in heights)
        step = index.order[place.node] - last
        backwards = step < 0 if passed else step > 0
        borrowed = place.part is not None and squashed(place.uncut) in texts
        return (
            3 * (borrowed + _in_next_record(line[height], line[height - 1], place.node))
            + _own_cost(place)
            + 0.3 * height
            + 0.4 * math.log2(1 + abs(step))
            + 0.9 * backwards
            + 3 * (place in used)
        )

    for name, value, where in scalars:
        if value is rarest and not passed:
            chosen, passed, total = anchor, True, total + _own_cost(anchor)
        else:
            found = places_of(index, value, where, anchor.node)
            found = list(filter(within, found)) or found
            chosen = min(
                [*nsmallest(8, found, key=lambda one: abs(index.order[one.node] - last)), *found[:2]], key=cost
            )
            total += cost(chosen)
        used.add(chosen)
        last = index.order[chosen.node] if passed else at
        marked.setdefault(name, []).append(chosen)
    return Placing(total, anchor, marked)


def _in_next_record(parent: Node, own: Node, node: Node) -> bool:
    """Whether the node lies in a sibling that is plainly another of the same kind."""
    other = child_towards(parent, node)
    if not (isinstance(own, Element) and isinstance(other, Element)) or own.tag != other.tag or own.parent != parent:
        return False
    return len(own.select("*")) > 1 and (
        own.tag in ("li", "article") or bool(semantic_classes(own) & semantic_classes(other))
    )


def together(each: Sequence[list[Placing]]) -> list[tuple[float, list[Marked]]]:
    """For each way to place the first example, the others' places that are most like it."""
    found = []
    for first in each[0][:4]:
        chosen = [first]
        total = first.cost
        for options in each[1:]:
            costs = {
                at: one.cost + _unlike(first, one) + 6 * any(one.marked == other.marked for other in chosen[-20:])
                for at, one in enumerate(options)
            }
            best = min(costs, key=costs.__getitem__)
            chosen.append(options[best])
            total += costs[best]
        found.append((total / len(each), [placing.marked for placing in chosen]))
    return sorted(found, key=lambda one: one[0])


def _unlike(one: Placing, other: Placing) -> float:
    pairs = [(one.marked[name][0], other.marked[name][0]) for name in one.marked.keys() & other.marked.keys()]
    return sum(Indel.distance(_path(a), _path(b)) * 0.5 + (a.attribute != b.attribute) for a, b in pairs) / max(
        len(pairs), 1
    )


def _path(place: ValueLocation) -> list[str]:
    return [element.tag for element in line_to(place.node, None)]


def options_of(
    index: PageIndex, values: Sequence[Scalar], where: str, within: Within, meant: Sequence[ValueLocation] = ()
) -> tuple[tuple[ValueLocation, ...], ...]:
    """The ways to read one value, or one list, in its record. `meant` is where the record's placing put it."""
    near = meant[0].node if meant else None
    found = [list(filter(within, places_of(index, value, where, near))) for value in values]
    if len(values) > 1:
        chains = [chain for first in found[0][:_OPTIONS] for chain in islice(_chains(index, first, found[1:]), 1)]
        return tuple(chains) or (tuple(meant or [places_of(index, value, where)[0] for value in values]),)
    places = [place if not meant or place == meant[0] else replace(place, cost=place.cost + 0.25) for place in found[0]]
    if meant and any(not (place.part or place.json) and place.cost < _PLAIN for place in places):
        places = [place for place in places if not place.part]  # Other records would lend a part of something else.
        meant = [place for place in meant if not place.part]
    own = not meant or within(meant[0]) or all(place.part or place.attribute for place in places)
    ranked = list(dict.fromkeys([*(meant[:1] if own else ()), *places]))
    return tuple((place,) for place in _varied(ranked))


def _varied(places: list[ValueLocation]) -> Iterator[ValueLocation]:
    """A value that is shown many times has only a few kinds of place."""
    kinds: dict[object, int] = {}
    for place in places:
        kind = (place.attribute, place.json, bool(place.part), place.element.attr("class"), *_path(place)[-3:])
        kinds[kind] = kinds.get(kind, 0) + 1
        if kinds[kind] <= 4 and len(kinds) <= _OPTIONS:
            yield place


def _chains(
    index: PageIndex, first: ValueLocation, later: Sequence[list[ValueLocation]]
) -> Iterator[tuple[ValueLocation, ...]]:
    """Each further item is the next one on the page that is most like the first."""
    chain, path = [first], _path(first)
    for places in later:
        at = index.order[chain[-1].node]
        same = [one for one in places if (one.json, one.attribute) == (first.json, first.attribute)]
        after = [
            one
            for one in same
            if index.order[one.node] > at or (index.order[one.node] == at and (one.part or one.json))
        ]
        if not after:
            return
        after = [one for one in after if not one.part] * (not first.part) or after
        near = nsmallest(6, after, key=lambda one: index.order[one.node])
        chain.append(
            min(near, key=lambda one: Indel.distance(path, _path(one)) + 2 * (bool(one.part) != bool(first.part)))
        )
    yield tuple(chain)


def inside(nodes: Sequence[Node]) -> Within:
    members = set(nodes)
    if not isinstance(nodes[0], Element) and nodes[0].parent is None:
        return lambda place: True
    return lambda place: place.node in members or not members.isdisjoint(place.node.ancestors)
