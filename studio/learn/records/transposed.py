"""Records that lie across lists: each value is the item at the same place of another row or list."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from studio.extract.transposed import paired
from studio.features import (
    ValueShape,
    class_stems,
    common_ancestor,
    elements,
    holds,
    is_figure,
    line_to,
    position,
    short_text,
)
from studio.learn.examples.placement import Marked
from studio.learn.locations import ValueLocation
from studio.learn.records.boundaries import Boundary
from studio.learn.records.signature import Seed
from studio.learn.records.similarity import Likeness
from studio.learn.selectors.labels import text_test
from studio.learn.selectors.marks import tag_test
from studio.learn.selectors.paths import Selector, routes_inside, steps_to
from studio.learn.selectors.shared_values import outward_routes
from studio.model import Parallel
from studio.page import Element, Node, Page, xpath_finder

_LEVELS = 4  # How far above a value its item may be.
_LOOKED_AT = 30  # Items of each list.
_COLUMNS = 3  # With fewer, a row is a label and its values.
_ROUTES = 4  # To the other list.


class Lanes(NamedTuple):
    """One example as a record across lists."""

    seed: Seed
    partners: dict[str, Element]  # By name: the item of another list that holds the value.

    @property
    def holders(self) -> list[Element]:
        return list(elements(item.parent or item for item in (self.seed.start, *self.partners.values())))

    @property
    def is_labelled(self) -> bool:
        """Its rows are named, as a table's columns usually are."""
        return all(_label(item) for item in self.partners.values())

    @property
    def is_gallery(self) -> bool:
        """A row of pictures, each with its values below."""
        return all(item.select_one("img") for item in _items(self.seed.start)[:_LOOKED_AT])


def lanes_of(page: Page, examples: Sequence[Marked]) -> list[Lanes]:
    """One for each example, or none."""
    found = []
    for example in examples:
        if not (lanes := _lanes(page, example)):
            return []
        found.append(lanes)
    return found if len({lanes.seed.start for lanes in found}) == len(found) else []


def _lanes(page: Page, example: Marked) -> Lanes | None:
    first = min((places[0] for places in example.values()), key=lambda place: position(place.node))
    for start in line_to(first.node, None)[: -_LEVELS - 1 : -1]:
        own = {name: places[0] for name, places in example.items() if holds(start, places[0].node)}
        partners = {
            name: partner
            for name, places in example.items()
            if name not in own and (partner := partner_of(page, start, places[0].element))
        }
        whole = len(own) + len(partners) == len(example)
        if whole and (partners or _heads_a_column(start)) and _is_uniform(start):
            places: tuple[ValueLocation, ...] = tuple(dict.fromkeys((first, *own.values())))
            return Lanes(Seed(start, (start,), places, tuple(own)), partners)
    return None


def _heads_a_column(cell: Element) -> bool:
    """One value can show it too: the top row is named and holds like things, and the next row holds others."""
    row = cell.parent
    if cell.tag != "td" or not isinstance(row, Element) or next(elements(row.previous_siblings), None) is not None:
        return False
    below = next(elements(row.next_siblings), None)
    if below is None or not all(one.select_one(":scope > th:first-child") for one in (row, below)):
        return False
    shape, rows = ValueShape.of([short_text(cell)]), (_items(cell), below.select(":scope > td"))
    beside, under = ([shape.likeness(short_text(one)) >= 0.4 for one in side[:_LOOKED_AT]] for side in rows)
    return len(beside) >= _COLUMNS and all(beside) and not any(under) and not cell.closest("thead + *")


def partner_of(page: Page, record: Element, element: Element) -> Element | None:
    """The item that holds the element, where it stands at the record's place in another list of like things."""
    holder = record.parent
    if not isinstance(holder, Element) or holds(holder, element) or element.closest("h1, caption"):
        return None
    for item in line_to(element, common_ancestor([record, element]))[1:][: -_LEVELS - 1 : -1]:
        if paired(page, holder, record.tag, _items(item)).get(record) == item and _is_uniform(item):
            return item
    return None


def record_beside(page: Page, records: Sequence[Node], element: Element) -> Element | None:
    """The record whose partner in another list holds the element."""
    return next((one for one in islice(elements(records), _LOOKED_AT) if partner_of(page, one, element)), None)


def _items(item: Element) -> list[Element]:
    return [one for one in elements(item.parent or ()) if one.tag == item.tag]


def _label(item: Element) -> Element | None:
    """What opens the item's list and is no item: a heading, or words before figures."""
    first, *rest = islice(elements(item.parent or ()), _LOOKED_AT)
    text = short_text(first)
    if first == item or not text:
        return None
    before_figures = is_figure(short_text(item)) and not any(map(str.isdigit, text)) and item.tag == "td"
    marked = not any((one.tag, class_stems(one)) == (first.tag, class_stems(first)) for one in rest)
    return first if marked or text.endswith(":") or before_figures else None


def _is_uniform(item: Element) -> bool:
    """Most of the others in its list look like it, so they are no other values of one record."""
    label, shape = _label(item), ValueShape.of([short_text(item)])
    others = [one for one in _items(item)[:_LOOKED_AT] if one not in (item, label)]
    filled = [one for one in others if short_text(one) or not short_text(item)]
    alike = sum(_is_kin(one, item) and shape.likeness(short_text(one)) >= 0.4 for one in filled)
    return bool(others) and (2 * alike > len(filled) or (item.tag == "td" and label is not None and label.tag == "th"))


def _is_kin(one: Element, other: Element) -> bool:
    return class_stems(one) <= class_stems(other) or class_stems(other) <= class_stems(one)


def across(contexts: Sequence[Node], examples: Sequence[Lanes]) -> Boundary:
    """The records are the items of the first list, and of its like where the lists come again further down."""
    seeds = [lanes.seed for lanes in examples]
    likeness, taken = Likeness(seeds[:6]), {holder for lanes in examples for holder in lanes.holders[1:]}
    weights = likeness.weights(contexts)
    holders = {seed.start.parent for seed in seeds} | _repeats(examples[0]) - taken
    firsts = {one.parent: one for one in weights if one.parent in holders}  # Any item but the first would do.
    labels = {_label(one) for one in (*firsts.values(), *(seed.start for seed in seeds))}
    for one in weights:
        is_item = one.parent in holders and one not in labels and (short_text(one) or one.select_one("img"))
        weights[one] = 1.0 if is_item else -1.0
    return Boundary(seeds, frozenset(name for lanes in examples for name in lanes.partners), likeness, weights)


def _repeats(lanes: Lanes) -> set[Node | None]:
    """A grid may have a row of names, a row of prices, and then the next row of names."""
    own, *others = lanes.holders
    rows = list(elements(own.parent or ()))
    if lanes.is_labelled or not all(one in rows for one in others):
        return set()
    at, period = rows.index(own), max(map(rows.index, others)) - rows.index(own) + 1
    return {row for row in rows[at % period :: period] if _start(row) == _start(own)}


def _start(row: Element) -> object:
    first = next(elements(row), row)
    return (
        row.tag,
        class_stems(row),
        class_stems(first),
        {one.tag for one in first.iter_elements()},
        is_figure(short_text(first)),
    )


def parallel_routes(record: Element, item: Element, element: Element, many: bool) -> Iterator[Selector]:
    """`item` is the record's partner, and holds the element."""
    own, other, tag = record.parent, item.parent, tag_test(item.tag).xpath
    assert isinstance(own, Element) and isinstance(other, Element)
    routes = sorted(outward_routes(own, other, False), key=Selector.rank)
    if (label := _label(item)) and (test := text_test(label)):  # Then by nothing else: the row may be missing.
        up = "../" * len(line_to(own, common_ancestor([own, other])))
        down = "/".join(step.tag.xpath for step in steps_to(other, common_ancestor([own, other])))
        routes = [Selector(0.3, xpath=f"{up}{down}[{test}]"), *(one._replace(cost=one.cost + 3) for one in routes)]
    leading = (route for route in routes if xpath_finder(route.xpath).every(own) == [other])
    for route in islice(leading, _ROUTES):
        for inner in routes_inside(steps_to(element, item), many):
            yield inner._replace(cost=route.cost + inner.cost, column=Parallel(parallel=f"{route.xpath}/{tag}"))
