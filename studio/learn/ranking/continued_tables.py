"""Further layouts for a column whose table goes on in another, under a reworded heading or under none.

<table><tr><th>Document <th>Published      …</table>
<table><tr><th>Document <th>Date published …</table>      by this heading
<table><tr><td>Park rules <td>5 March 2021 …</table>      by its place
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from studio.features import ValueShape, elements, is_heading_row, split_words
from studio.learn.limits import CHECKED_RECORDS
from studio.learn.ranking.rule_tester import ExpectedValue, RuleTester
from studio.model import Property
from studio.page import Element, Grid, Node, grid_of

_LIKE_SHAPE = 0.4  # The likeness from which two texts are values of one kind.


def with_continued_tables(
    tester: RuleTester, leaf: Property, examples: Sequence[ExpectedValue], others: Sequence[Node]
) -> Property:
    """Return the leaf with a layout for each way in which the other records' tables go on without its heading."""
    if not isinstance(leaf.column, str):
        return leaf
    filled = [example.context for example in examples if example.options]
    places = {grid: grid.place_of(leaf.column) for grid in _rows_by_grid(tester, filled)}
    own, place = next(((grid, at) for grid, at in places.items() if at is not None), (None, None))
    if own is None or place is None:
        return leaf
    shape = ValueShape.of(tester.texts(leaf, filled))
    layouts: dict[Property, bool] = {}  # Whether each is right in all the tables that it would read.
    for grid, rows in _rows_by_grid(tester, others).items():
        if grid.place_of(leaf.column) is None and (layout := _layout_for(leaf, own, place, grid)):
            texts = tester.texts(layout, rows[:CHECKED_RECORDS])
            is_alike = 2 * sum(shape.likeness(text) >= _LIKE_SHAPE for text in texts) >= len(texts)
            layouts[layout] = layouts.get(layout, True) and is_alike
    right = [layout for layout, is_right in layouts.items() if is_right]
    right.sort(key=lambda layout: isinstance(layout.column, int))  # A place is the last resort.
    return replace(leaf, otherwise=(*leaf.otherwise, *right))


def _rows_by_grid(tester: RuleTester, records: Sequence[Node]) -> dict[Grid, list[Element]]:
    rows = defaultdict(list)
    for row in elements(records):
        if row.tag == "tr" and (grid := grid_of(row, tester.page.grids)):
            rows[grid].append(row)
    return rows


def _layout_for(leaf: Property, own: Grid, place: int, other: Grid) -> Property | None:
    """Return the leaf as it would read the other table, or None if that has another column in its place."""
    width = len(own.headings)
    if len(other.headings) != width:
        return None
    layout = replace(leaf, name="", many=False, otherwise=())
    if any(map(is_heading_row, other.heading_rows)):
        heading = other.headings[place]
        if _is_reworded(own.headings[place], heading) and own.place_of(heading) is None:
            return replace(layout, column=heading)
        # A first heading may name the table's group, such as a year, and so be another on the next page.
        if place > 0 or not all(map(_is_reworded, own.headings[1:], other.headings[1:])):
            return None
    if layout.expression:
        return replace(layout, column=place + 1)
    return replace(layout, column=place + 1, xpath=f"self::*[count(../*) = {width}]")


def _is_reworded(heading: str, other: str) -> bool:
    """Whether one of the headings has all the words of the other."""
    fewer, more = sorted((set(split_words(one)) for one in (heading, other)), key=len)
    return heading == other or (bool(fewer) and fewer <= more)
