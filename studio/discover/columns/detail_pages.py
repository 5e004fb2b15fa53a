"""The values that differ between detail pages of one template."""

from collections.abc import Sequence

from studio.discover.alignment.template import TemplateBuilder
from studio.discover.columns.column import TableColumn
from studio.discover.columns.edits import apply_edits
from studio.discover.columns.filters import without_junk
from studio.discover.columns.naming import named
from studio.discover.columns.sources.from_slots import columns_of
from studio.discover.columns.table import Table
from studio.discover.limits import MOST_VARYING
from studio.discover.settings import DiscoverySettings
from studio.features import PageStats


def varying_table(pages: Sequence[PageStats], settings: DiscoverySettings) -> Table:
    """A table in which each page is one record."""
    rows = {number: stats.root.children for number, stats in enumerate(pages)}
    template = TemplateBuilder(pages[0], settings, ()).slots(rows)
    columns = [column for column in columns_of(template, settings) if _is_content(column, pages[0])]
    columns = without_junk(columns, len(rows), keeps_fixed=False)
    columns = named(_best(columns), pages[0].page, [])
    records = [(stats.page, [stats.root]) for stats in pages]
    return Table("page", records, list(rows), template, apply_edits(columns, settings.changes) if columns else [])


def _is_content(column: TableColumn, stats: PageStats) -> bool:
    """Whether it is outside the navigation, and on several pages unless it has a label."""
    around = (slot.first for slot in column.line)
    if any(node.boilerplate and not stats.is_most_of_page(node) for node in around):
        return False
    return len(set(column.slot.owners or column.texts)) > 1 or _is_labelled(column)


def _is_labelled(column: TableColumn) -> bool:
    return any(slot.label for slot in (column.slot, *column.line[-2:]))


def _best(columns: list[TableColumn]) -> list[TableColumn]:
    """The columns to keep where there are too many: the heading, the labelled and the marked."""

    def merit(column: TableColumn) -> tuple[bool, ...]:
        return column.inside({"h1"}), _is_labelled(column), not column.is_address, column.is_marked

    best = sorted(columns, key=merit, reverse=True)[:MOST_VARYING]
    return [column for column in columns if column in best]
