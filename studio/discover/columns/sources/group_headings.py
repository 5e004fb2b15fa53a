"""The heading under which a record stands, as a column, where one list runs on under several.

<h2>North</h2> <ul><li>Leeds<li>York</ul>      <tr><th colspan="3">North</th></tr>
<h2>South</h2> <ul><li>Bath</ul>               <tr><td>Leeds</td> …</tr>
"""

from collections.abc import Sequence
from itertools import islice

from studio.discover.alignment.slot import Rows, TemplateSlot
from studio.discover.columns.column import TableColumn
from studio.features import TEXT, TITLE_TAGS, NodeStats
from studio.learn import ValueLocation
from studio.segment import SiblingRange

_LEVELS = 4  # From a record up to the siblings among which its heading is.
_LONGEST_HEADING = 80  # Characters.
_RECORDS_PER_GROUP = 1.5  # With fewer, the headings are the records' own titles.


def group_heading_columns(rows: Rows, records: Sequence[SiblingRange]) -> list[TableColumn]:
    """The one column of the records' headings, or none unless each has one and they differ."""
    finder = _HeadingFinder(records)
    headings = {number: finder.above(records[number][0]) for number in rows}
    places = {number: ValueLocation(heading.node) for number, heading in headings.items() if heading}
    groups = len(set(headings.values()))
    if len(places) < len(rows) or groups < 2 or len(rows) < _RECORDS_PER_GROUP * groups:
        return []
    texts = {number: place.text for number, place in places.items()}
    if len(set(texts.values())) < 2 or max(map(len, texts.values())) < 2:  # Initials say nothing new.
        return []
    return [TableColumn(TemplateSlot(TEXT, dict(rows)), places=places, texts=texts, is_group_heading=True)]


class _HeadingFinder:
    """Passes over each parent's children once, however many records it has."""

    def __init__(self, records: Sequence[SiblingRange]) -> None:
        self._in_records = {node for record in records for node in record}
        self._before: dict[NodeStats, NodeStats | None] = {}

    def above(self, node: NodeStats) -> NodeStats | None:
        """The nearest heading before the node or one of its ancestors."""
        for _ in range(_LEVELS):
            if node.parent is None:
                break
            if node not in self._before:
                self._note_headings(node.parent)
            if heading := self._before.get(node):
                return heading
            node = node.parent
        return None

    def _note_headings(self, parent: NodeStats) -> None:
        heading = None
        for child in parent.children:
            self._before[child] = heading
            if child not in self._in_records:
                heading = _heading_in(child) or heading


def _heading_in(node: NodeStats) -> NodeStats | None:
    """The node if it is a heading, or the heading or the cell across a table that is all its text."""
    if node.tag is TEXT or node.hidden or not 0 < node.size <= _LONGEST_HEADING:
        return None
    whole = (inner for inner in islice(node.below(), _LEVELS) if inner.tag is not TEXT and inner.size == node.size)
    return next((inner for inner in whole if inner.tag in TITLE_TAGS or inner.element.attr("colspan")), None)
