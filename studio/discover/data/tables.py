"""The records of a list in data as a table: each path of keys is a column."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from studio.discover.alignment.slot import REPEAT, TemplateSlot
from studio.discover.columns.column import TableColumn
from studio.discover.columns.edits import apply_edits
from studio.discover.columns.table import Table
from studio.discover.limits import ALIGNED_RECORDS
from studio.discover.settings import DiscoverySettings
from studio.features import TEXT, NodeStats, spread
from studio.learn import ValueLocation, column_name, column_path, column_type, list_name, value_locations
from studio.page import Element, Page, has_markup

Cells = dict[int, list[ValueLocation]]  # By record.

_COLUMNS = 60  # Of a record with more, those with most to read are taken.
_RARE = 0.05  # A column that a smaller share of the records have is left out.
_LEAST_CONSTANT = 5  # Records in which a value must be the same, to be taken for no data.
_WEIGHED_CHARACTERS = 60
_TECHNICAL = ("__typename", "trackingParams", "clickTrackingParams", "etag", "isPermaLink", "cursor")


def data_table(records: Sequence[tuple[Page, Element]], settings: DiscoverySettings) -> Table:
    """Return the table of these records, whose columns are named after their keys and are in the data's order."""
    aligned = spread(range(len(records)), ALIGNED_RECORDS)
    paths: dict[tuple[str, ...], Cells] = defaultdict(lambda: defaultdict(list))
    for number in aligned:
        record = records[number][1]
        for location in value_locations(record):
            if location.text and (location.attribute or location.element.tag) not in _TECHNICAL:
                paths[column_path(location, record)][number].append(location)
    chosen = _worth_having(paths, len(aligned))
    names: dict[tuple[str, ...], str] = {}
    for path in sorted(chosen, key=len):  # The record's own keys get the plain names.
        number, [first, *_] = next(iter(paths[path].items()))
        names[path] = column_name(first, records[number][1], names.values())
    columns = (
        apply_edits([_column(names[path], _as_read(paths[path])) for path in chosen], settings.changes)
        if chosen
        else []
    )
    ranges = [(page, [NodeStats(record, record.tag, None, 0)]) for page, record in records]
    name = list_name(records[0][1], [column.name for column in columns])
    return Table(name, ranges, list(aligned), [column.slot for column in columns], columns)


def _worth_having(paths: dict[tuple[str, ...], Cells], count: int) -> list[tuple[str, ...]]:
    """Return the paths of the columns that are not rare, not a copy of another, and not nested constants."""
    weights: dict[tuple[str, ...], float] = {}
    seen = set()
    for path in sorted(paths, key=len):
        texts = tuple((number, own[0].text) for number, own in paths[path].items())
        distinct = {text for _, text in texts}
        is_constant = len(distinct) == 1 and len(texts) >= _LEAST_CONSTANT
        is_inner = len(path) > 1
        if len(texts) >= _RARE * count and not (is_inner and (texts in seen or is_constant)):
            weights[path] = sum(min(len(text), _WEIGHED_CHARACTERS) for text in distinct) / max(len(path), 1)
            seen.add(texts)
    best = set(sorted(weights, key=weights.__getitem__, reverse=True)[:_COLUMNS])
    return [path for path in paths if path in best]


def _as_read(cells: Cells) -> Cells:
    """Return the cells, to be read as HTML if most of them are."""
    firsts = [own[0] for own in cells.values()]
    if firsts[0].attribute or 2 * sum(has_markup(one.node.text) for one in firsts) <= len(firsts):
        return cells
    shown = {number: [replace(one, html="body") for one in own] for number, own in cells.items()}
    return {number: own for number, own in shown.items() if own[0].text} or cells


def _column(name: str, cells: Cells) -> TableColumn:
    """Return the column: a list of values if some record has several."""
    if all(len(own) == 1 for own in cells.values()):
        return _plain_column(name, {number: own[0] for number, own in cells.items()})
    inner = _plain_column(name, dict(enumerate(one for own in cells.values() for one in own)))
    owners = [number for number, own in cells.items() for _ in own]
    return TableColumn(TemplateSlot(REPEAT, inner.slot.cells.copy(), [inner.slot], owners), inner=(inner,), name=name)


def _plain_column(name: str, places: dict[int, ValueLocation]) -> TableColumn:
    slot = TemplateSlot(TEXT, {number: [NodeStats(one.node, TEXT, None, 0)] for number, one in places.items()})
    texts = {number: one.text for number, one in places.items()}
    return TableColumn(slot, places=places, texts=texts, kind=column_type(name, list(places.values())), name=name)
