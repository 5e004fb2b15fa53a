"""Which of its values' locations an example means: those that lie together, and alike in all examples.

1. Each location of the example's rarest value is tried as the anchor of a record.
2. Each other value takes the location that needs the smallest record around the anchor.
3. The examples choose those of their placements that are most alike.

The order of an example's names counts only between equal values, and only where nothing else tells them apart.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from heapq import nsmallest
from statistics import fmean
from typing import NamedTuple

from rapidfuzz.distance import Indel

from studio.cutting import squashed
from studio.features import line_to
from studio.learn.examples.example_records import ExampleRecord, ExampleValue
from studio.learn.locating.equal_values import by_their_names
from studio.learn.locating.page_index import PageIndex
from studio.learn.locating.record_extent import RecordExtent
from studio.learn.locating.weights import PLACEMENT
from studio.learn.locations import ValueLocation

# One record's locations by name, in the order of the page. A list, or nested records, have several.
Locations = dict[str, list[ValueLocation]]
IsWithin = Callable[[ValueLocation], bool]
_ANCHORS = 40  # Locations of the rarest value that are tried.
_KEPT = 10  # Placements of one example.
_FIRST = 4  # Placements of the first example, to which the others are matched.
_NEAREST = 8  # Locations of a value that are weighed for one anchor.
_COMPARED_EXAMPLES = 20


class Placement(NamedTuple):
    """One way to see an example as a record."""

    cost: float
    locations: Locations


class JointPlacement(NamedTuple):
    """One way to place all the examples, with its mean cost."""

    cost: float
    locations: list[Locations]


def placements(index: PageIndex, example: ExampleRecord, is_within: IsWithin) -> list[Placement]:
    """Return the ways to see the example as one record, likeliest first."""
    values = list(example.every_value())
    rarest = min(values, key=lambda value: _rarity(index, example, value))
    tried = _KEPT if len(values) == 1 else _ANCHORS
    anchors = nsmallest(tried, _preferring(index.locate(rarest), is_within), key=_own_cost)
    in_turn = sorted((value for value in values if value is not rarest), key=lambda value: value.path)
    found: list[Placement] = []
    for anchor in sorted(anchors, key=lambda anchor: index.order[anchor.node]):
        cost, chosen = _around(index, anchor, rarest, in_turn, is_within)
        found += _with_equal_values_in_order(index, example, cost, chosen)
    return sorted(found, key=lambda placement: placement.cost)[:_KEPT]


def joint_placements(of_each: Sequence[list[Placement]]) -> list[JointPlacement]:
    """Return, for the first example's best placements, those of the others that are most like it; likeliest first."""
    found = []
    for first in of_each[0][:_FIRST]:
        chosen, total = [first], first.cost
        for options in of_each[1:]:
            costs = [_cost_beside(option, chosen) for option in options]
            chosen.append(options[costs.index(min(costs))])
            total += min(costs)
        found.append(JointPlacement(total / len(of_each), [placement.locations for placement in chosen]))
    return sorted(found, key=lambda joint: joint.cost)


def tag_path(location: ValueLocation) -> list[str]:
    """Return the tags from the root down to the location."""
    return [element.tag for element in line_to(location.node, None)]


def _rarity(index: PageIndex, example: ExampleRecord, value: ExampleValue) -> tuple[object, ...]:
    """Return a key that sorts the best anchor first: rare, not nested, shown, and long."""
    count = index.count(value.value)
    return count or 1, value.name not in example.values, not count, -len(str(value.value)), value.path


def _preferring(locations: list[ValueLocation], is_within: IsWithin) -> list[ValueLocation]:
    return list(filter(is_within, locations)) or locations


def _own_cost(location: ValueLocation) -> float:
    is_off_page = bool(location.json or location.element.closest("head, script"))
    return location.cost + PLACEMENT["part"] * bool(location.part) + PLACEMENT["off_page"] * is_off_page


def _around(
    index: PageIndex, anchor: ValueLocation, rarest: ExampleValue, others: Sequence[ExampleValue], is_within: IsWithin
) -> tuple[float, dict[ExampleValue, ValueLocation]]:
    """Return the cost of the record around this anchor, and the location of each value in it."""
    extent, texts = RecordExtent(index, anchor.node), {squashed(str(one.value)) for one in (rarest, *others)}
    chosen, taken, total = {rarest: anchor}, {anchor}, _own_cost(anchor)
    last_items: dict[str, ValueLocation] = {}  # Of each list.
    for value in others:
        previous = last_items.get(value.name) if value.is_item else None
        near = index.order[(previous or anchor).node]
        found = _preferring(index.locate(value, anchor.node), is_within)
        costs = {}
        for location in (*nsmallest(_NEAREST, found, key=lambda one: abs(index.order[one.node] - near)), *found[:2]):
            reach = extent.reach_to(location.node)
            features = {
                "height": reach.height,
                "record_size": math.log2(reach.size),
                "in_other_record": reach.crosses_records,
                "part_of_other_value": location.part is not None and squashed(location.uncut) in texts,
                "taken": location in taken,
                "before_previous_item": previous is not None and index.order[location.node] < near,
            }
            costs[location] = _own_cost(location) + _weighed(features)
        best = min(costs, key=lambda one: (costs[one], index.order[one.node]))
        chosen[value] = last_items[value.name] = best
        taken.add(best)
        total += costs[best]
    return total, chosen


def _weighed(features: Mapping[str, float]) -> float:
    return sum(PLACEMENT[name] * count for name, count in features.items())


def _with_equal_values_in_order(
    index: PageIndex, example: ExampleRecord, cost: float, chosen: Mapping[ExampleValue, ValueLocation]
) -> Iterator[Placement]:
    """Yield the placement in which equal values stand in the order of their names, then the reverse one.

    Headings, labels and classes that repeat the names count for more than the order.

    <td>Leeds</td><td>2</td><td>2</td><td>Hull</td>        home goals, away goals
    """
    equal: dict[object, list[ExampleValue]] = defaultdict(list)
    for value in example.every_value():
        equal[value.value].append(value)
    for is_swapped in (False, True):
        placed: dict[ExampleValue, ValueLocation] = {}
        for values in equal.values():
            locations = sorted(map(chosen.__getitem__, values), key=lambda one: index.order[one.node])
            if len(values) > 1 and not any(value.is_item or value.name in example.nested for value in values):
                named = by_their_names(index.page, [value.name for value in values], locations)
                locations = named or (locations[::-1] if is_swapped else locations)
            placed.update(zip(values, locations, strict=True))
        by_name = _by_name(index, example, placed)
        if not is_swapped:
            in_order = by_name
            yield Placement(cost, by_name)
        elif by_name != in_order:
            yield Placement(cost + PLACEMENT["equal_values_swapped"], by_name)


def _by_name(index: PageIndex, example: ExampleRecord, placed: Mapping[ExampleValue, ValueLocation]) -> Locations:
    def page_order(location: ValueLocation) -> tuple[int, str, int]:
        offset = location.uncut.find(location.part) if location.part else 0
        return index.order[location.node], location.attribute or "", offset

    locations: Locations = defaultdict(list)
    for value in example.every_value():
        locations[value.name].append(placed[value])
    for name in example.nested.keys() & locations.keys():
        locations[name].sort(key=page_order)
    return dict(sorted(locations.items(), key=lambda pair: page_order(pair[1][0])))


def _cost_beside(placement: Placement, earlier: Sequence[Placement]) -> float:
    """Return the cost of an example's placement, given those of the examples before it."""
    mine, first = placement.locations, earlier[0].locations
    features = {"same_record": float(any(mine == other.locations for other in earlier[-_COMPARED_EXAMPLES:]))}
    if names := [name for name in first if name in mine]:
        pairs = [(first[name][0], mine[name][0]) for name in names]
        features["path_difference"] = fmean(Indel.distance(tag_path(one), tag_path(other)) for one, other in pairs)
        features["other_attribute"] = fmean(one.attribute != other.attribute for one, other in pairs)
        features["order_difference"] = Indel.distance(names, [name for name in mine if name in first]) / 2
    return placement.cost + _weighed(features)
