"""Records of one or more pages, aligned into named columns.

The records are aligned into a template (`alignment/`). Its texts, links and images become columns (`sources/`).
Those of one field are joined (`layouts.py`), widgets and the headings of groups are added, and what nobody wants is
left out (`filters.py`). They are named (`naming.py`) and ranked (`importance.py`). The user's edits apply last.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from studio.discover.alignment.slot import Rows, TemplateSlot
from studio.discover.alignment.template import TemplateBuilder
from studio.discover.columns.column import TableColumn, every_column
from studio.discover.columns.edits import apply_edits
from studio.discover.columns.filters import without_junk
from studio.discover.columns.hints import check_hint
from studio.discover.columns.importance import by_importance
from studio.discover.columns.layouts import with_layouts_joined
from studio.discover.columns.naming import named, record_name
from studio.discover.columns.sources.from_slots import columns_of
from studio.discover.columns.sources.group_headings import group_heading_columns
from studio.discover.columns.sources.widgets import with_wordless_columns
from studio.discover.limits import ALIGNED_RECORDS
from studio.discover.settings import DiscoverySettings
from studio.errors import StudioError
from studio.page import Page, grid_of
from studio.segment import Region, SiblingRange, signature_of

_FIRST_RECORDS = 10  # Of a long list, which are those that a person looks at.


@dataclass(frozen=True)
class Table:
    """Records are numbered from 0, through all the pages. Of a long list, only some have values in the columns."""

    name: str
    records: list[tuple[Page, SiblingRange]]
    aligned: list[int]
    template: list[TemplateSlot]
    columns: list[TableColumn]
    hint: str = ""
    left_out: tuple[str, ...] = ()  # The names of the minor columns, where the settings do not ask for them.

    @property
    def text_separators(self) -> tuple[str, ...]:
        parts = (part for column in every_column(self.columns) for part in column.parts[:1])
        return tuple(dict.fromkeys(mark for part in parts for mark in (*part.passed, part.end) if mark))

    @property
    def tag_separators(self) -> tuple[str, ...]:
        """The tags that stand around or between its values."""
        pending = self.template[::-1]
        tags: dict[str, None] = {}
        while pending:
            slot = pending.pop()
            tags[slot.tag] = None
            pending += slot.children[::-1]
        return tuple(tag for tag in tags if not tag.startswith("#"))


def table_of(regions: Sequence[Region], settings: DiscoverySettings) -> Table:
    """The table of one list, given its region on each page."""
    first = regions[0]
    records = [(region.stats.page, record) for region in regions for record in region.ranges]
    leaders = _leaders(settings.representatives, first.count)
    if settings.hint:
        check_hint(settings.hint, (first.stats.text_of(record[0], record[-1]) for _, record in records))
    rows = {number: records[number][1] for number in _chosen([record for _, record in records], leaders)}
    _spread_merged_cells(rows, records)
    builder = TemplateBuilder(first.stats, settings, first.keywords)
    template = builder.grid_slots(rows, leaders) or builder.slots(rows, leaders)
    columns = with_wordless_columns(with_layouts_joined(list(columns_of(template, settings))), rows)
    columns += group_heading_columns(rows, [record for _, record in records])
    if leaders:
        columns = [column for column in columns if not set(leaders).isdisjoint(column.slot.owners or column.texts)]
    columns = without_junk(columns, min(len(rows), len(leaders) or len(rows)))
    name = record_name(regions[0].ranges)
    columns = apply_edits(by_importance(named(columns, first.stats.page, [], name), len(rows)), settings.changes)
    offered = [column for column in columns if settings.more or not column.is_minor] or columns
    left_out = tuple(column.name for column in columns if column not in offered)
    return Table(name, records, list(rows), template, offered, settings.hint, left_out)


def _leaders(representatives: tuple[int, ...], count: int) -> tuple[int, ...]:
    for number in representatives:
        if not 1 <= number <= count:
            raise StudioError(f"record {number} cannot be a representative: the list has records 1 to {count}")
    return tuple(number - 1 for number in representatives)


def _chosen(records: list[SiblingRange], leaders: tuple[int, ...]) -> list[int]:
    """The records to align. Of a long list: the first few, an even spread, and two of each signature."""
    if len(records) <= ALIGNED_RECORDS:
        return list(range(len(records)))
    numbered = list(enumerate(map(signature_of, records)))
    last_of_each = {signature: number for number, signature in numbered}
    first_of_each = {signature: number for number, signature in reversed(numbered)}
    rare = [*last_of_each.values(), *first_of_each.values()]
    spread = range(0, len(records), 2 * len(records) // ALIGNED_RECORDS)
    return sorted({*range(_FIRST_RECORDS), *leaders, *spread, *rare[: ALIGNED_RECORDS // 2]})


def _spread_merged_cells(rows: Rows, records: list[tuple[Page, SiblingRange]]) -> None:
    """Give a cell that spans several rows to each of them, in place."""
    if any(len(row) > 1 or row[0].tag != "tr" for row in rows.values()):
        return
    if len({len(row[0].children) for row in rows.values()}) == 1:
        return
    cells = {cell.node: cell for _, record in records for cell in record[0].children}
    for number, [row] in rows.items():
        grid = grid_of(row.element, records[number][0].grids)
        covering = grid.rows.get(row.element, ()) if grid else ()
        own = [cells[cell] for cell in dict.fromkeys(covering) if cell in cells]
        if len(own) > len(row.children):
            rows[number] = [row.holding(own)]
