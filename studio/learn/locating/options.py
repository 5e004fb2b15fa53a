"""The locations from which the rule for one example value may be learnt, once its record is known."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from heapq import nsmallest

from rapidfuzz.distance import Indel

from studio.features import column_heading, mentions_name
from studio.learn.examples.example_records import ExampleValue
from studio.learn.locating.page_index import PageIndex
from studio.learn.locating.placement import IsWithin, tag_path
from studio.learn.locating.weights import OPTION, PLAIN_LOCATION
from studio.learn.locations import ValueLocation
from studio.page import Page

Option = tuple[ValueLocation, ...]  # One location, or one for each item of a list.
_KINDS = 14  # Of location, for one value.
_OF_A_KIND = 4
_NEXT_ITEMS = 6  # Locations that are weighed for a list's next item.


def options_of(
    index: PageIndex, values: Sequence[ExampleValue], is_within: IsWithin, placed: Sequence[ValueLocation] = ()
) -> tuple[Option, ...]:
    """Return the ways to read one value, or the items of one list. `placed` is where the record's placement has it."""
    near = placed[0].node if placed else None
    found = [list(filter(is_within, index.locate(value, near))) for value in values]
    if len(values) == 1:
        ranked = _ranked(index.page, values[0].name, found[0], placed[0], is_within) if placed else found[0]
        return tuple((location,) for location in _some_of_each_kind(ranked))
    lists = tuple(items for first in found[0][:_KINDS] if (items := _list_from(index, first, found[1:])))
    return lists or (tuple(placed or [index.locate(value)[0] for value in values]),)


def _ranked(
    page: Page, name: str, found: list[ValueLocation], placed: ValueLocation, is_within: IsWithin
) -> list[ValueLocation]:
    """Return the placed location, then the others in the record. Parts of texts are left out if a whole one is there.

    In other records, a rule for such a part would give a part of something else.
    """
    is_shown = any(one.is_uncut_element and not (one.attribute or one.json or one.cost) for one in found)
    dearer = [replace(one, cost=one.cost + _further_cost(page, name, one, placed, is_shown)) for one in found]
    if any(not (one.part or one.json) and one.cost < PLAIN_LOCATION for one in dearer):
        dearer = [one for one in dearer if not one.part]
        if placed.part:
            return dearer
    keeps_placed = is_within(placed) or all(one.part or one.attribute for one in dearer)
    return list(dict.fromkeys([placed, *dearer])) if keeps_placed else dearer


def _further_cost(page: Page, name: str, location: ValueLocation, placed: ValueLocation, is_shown: bool) -> float:
    """Return what a location costs beside the placed one. `is_shown` says that some element shows just the value."""
    if location == placed:
        return 0.0
    cell, own = (one.element.closest("td") for one in (location, placed))
    in_other_cell = cell is not None and own is not None and cell != own and cell.parent == own.parent
    features = {
        "not_as_placed": True,
        "stated_beside_shown": is_shown and location.attribute not in (None, "href", "src"),
        "other_column": in_other_cell and not mentions_name(column_heading(page, location.element) or "", name),
    }
    return sum(OPTION[feature] * count for feature, count in features.items())


def _some_of_each_kind(locations: list[ValueLocation]) -> Iterator[ValueLocation]:
    """Yield a few locations of each kind. A value that is shown many times has only a few kinds."""
    kinds: Counter[object] = Counter()
    for one in locations:
        kind = (one.attribute, one.json, bool(one.part), one.element.attr("class"), *tag_path(one)[-3:])
        kinds[kind] += 1
        if kinds[kind] <= _OF_A_KIND and len(kinds) <= _KINDS:
            yield one


def _list_from(index: PageIndex, first: ValueLocation, later: Sequence[list[ValueLocation]]) -> Option | None:
    """Return the list in which each further item is the next one on the page that is most like the first."""
    items, path = [first], tag_path(first)

    def difference(item: ValueLocation) -> float:
        is_cut_differently = bool(item.part) != bool(first.part)
        return Indel.distance(path, tag_path(item)) + OPTION["item_cut_differently"] * is_cut_differently

    for locations in later:
        following = [one for one in locations if _may_follow(index, items[-1], one)]
        if not following:
            return None
        if not first.part:
            following = [one for one in following if not one.part] or following
        items.append(min(nsmallest(_NEXT_ITEMS, following, key=lambda one: index.order[one.node]), key=difference))
    return tuple(items)


def _may_follow(index: PageIndex, previous: ValueLocation, item: ValueLocation) -> bool:
    if (item.json, item.attribute) != (previous.json, previous.attribute):
        return False
    if item.node == previous.node:
        return bool(item.part or item.json)
    return index.order[item.node] > index.order[previous.node]
