"""Columns that alignment cannot see, since they have no text: widgets, and links with nothing in them.

<p class="stars four"></p>      <td><select>…</select></td>      <a class="covers-card" href="/7"></a>
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from studio.discover.alignment.slot import Rows, TemplateSlot
from studio.discover.columns.column import TableColumn, every_column
from studio.extract import widgets_in
from studio.features import TEXT, NodeStats, holds, line_to, position
from studio.learn import ValueLocation
from studio.page import Element, Node, is_shown

_SAME_SCORES = 0.7  # The share of the records in which a column of figures says what the stars do.
_MOST_OF_A_KIND = 6  # In one record, outside tables. More belong to a list inside it.


class _Found(NamedTuple):
    kind: str  # That of a widget, or "link".
    location: ValueLocation


def with_wordless_columns(columns: Sequence[TableColumn], rows: Rows) -> list[TableColumn]:
    """The columns, and those of the records' widgets and empty links. A widget's own parts are no columns."""
    added = [column for column in _wordless_columns(rows) if _adds_data(column, columns)]
    widgets = (place.element for column in added if not column.is_address for place in column.places.values())
    parts = {node for widget in widgets for node in (widget, *widget.descendants)}
    kept = [column for column in columns if not parts or not _lies_in(column, parts)]
    for column in added:
        kept.insert(_place_for(column, kept), column)
    return kept


def _wordless_columns(rows: Rows) -> Iterator[TableColumn]:
    """One column for each kind at each place: the same cell, or elsewhere the same turn among those of its kind."""
    places: dict[tuple[str, int, int], dict[int, ValueLocation]] = defaultdict(dict)
    for number, row in rows.items():
        turns: Counter[tuple[str, int]] = Counter()
        for kind, location in _found_in(row):
            place = kind, _cell_number(location.element, row[0])
            turns[place] += 1
            if turns[place] <= _MOST_OF_A_KIND:
                places[*place, turns[place]][number] = location
    for (kind, cell, _), found in places.items():
        slot = TemplateSlot(TEXT, {number: rows[number] for number in found}, is_cell=cell >= 0)
        texts = {number: text for number, location in found.items() if (text := location.text)}
        found = {number: found[number] for number in texts}
        yield TableColumn(slot, (), found, texts, "link" if kind == "link" else None)


def _found_in(row: Sequence[NodeStats]) -> Iterator[_Found]:
    for stats in row:
        if stats.tag is TEXT:
            continue
        for element, widget in widgets_in(stats.node).items():
            is_inside = element != stats.node and holds(stats.node, element)
            if is_inside and is_shown(element) and not (widget.kind == "boolean" and element.closest("a, button")):
                yield _Found(widget.kind, ValueLocation(element))
        for link in stats.element.select("a[href]:not(:has(img))"):
            if not link.text.strip() and is_shown(link):
                yield _Found("link", ValueLocation(link, "href"))


def _cell_number(element: Element, record: NodeStats) -> int:
    """Which child of a table row holds the element; -1 in any other record."""
    is_row = record.tag is not TEXT and record.element.matches("tr, [role=row]")
    if not is_row or not holds(record.node, element):
        return -1
    return sum(isinstance(one, Element) for one in line_to(element, record.node)[0].previous_siblings)


def _adds_data(column: TableColumn, others: Sequence[TableColumn]) -> bool:
    """Whether it varies, and says what no other column does. A tick in every record is a bullet."""
    if len(set(column.texts.values())) < 2:
        return False
    widget = next(iter(column.places.values())).widget
    if widget is None:  # A link with a caption is easier to name than an empty one.
        return not any(other.kind == "link" and column.texts.items() <= other.texts.items() for other in others)
    if widget.kind != "rating":
        return True
    return not any(_has_the_scores(other, column) for other in others)


def _has_the_scores(column: TableColumn, stars: TableColumn) -> bool:
    """Whether the column's texts start with the stars' scores, which the stars may round."""
    agreeing = 0
    for number, score in stars.texts.items():
        figure = re.search(r"\d+(?:[.,]\d+)?", column.texts.get(number, "")[:12])
        if figure and not column.is_address:
            agreeing += abs(float(figure[0].replace(",", ".")) - float(score)) <= 0.5
    return agreeing >= _SAME_SCORES * len(stars.texts)


def _lies_in(column: TableColumn, nodes: set[Node]) -> bool:
    places = [place for inner in every_column([column]) for place in inner.places.values()]
    return bool(places) and all(place.node in nodes for place in places)


def _place_for(column: TableColumn, columns: Sequence[TableColumn]) -> int:
    """The index before the first column that follows this one on the page."""
    number, place = next(iter(column.places.items()))
    own = position(place.node)
    for at, other in enumerate(columns):
        if number in other.places and position(other.places[number].node) > own:
            return at
    return len(columns)
