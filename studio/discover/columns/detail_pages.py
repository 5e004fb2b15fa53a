"""The values that differ between detail pages of one template."""

from collections.abc import Sequence

from studio.discover.alignment.template import Templater
from studio.discover.columns.edits import changed
from studio.discover.columns.filters import without_junk
from studio.discover.columns.from_slots import Column, columns_of
from studio.discover.columns.naming import named
from studio.discover.columns.table import Table
from studio.discover.limits import MOST_VARYING
from studio.discover.settings import Settings
from studio.features import PageStats


def varying_table(outlines: Sequence[PageStats], settings: Settings) -> Table:
    """Each page is one record."""
    rows = {number: outline.root.children for number, outline in enumerate(outlines)}
    template = Templater(outlines[0], settings, ()).slots(rows)
    columns = [column for column in columns_of(template, settings) if _is_content(column, outlines[0])]
    columns = without_junk(columns, len(rows), keeps_fixed=False)
    columns = named(_best(columns), outlines[0].page, [])
    records = [(outline.page, [outline.root]) for outline in outlines]
    return Table("page", records, list(rows), template, changed(columns, settings.changes) if columns else [])


def _is_content(column: Column, outline: PageStats) -> bool:
    """Outside the navigation, and on several pages unless it has a label."""
    around = (slot.first for slot in column.line)
    if any(twig.boilerplate and twig.size < 0.7 * outline.root.size for twig in around):
        return False
    return len(set(column.slot.owners or column.texts)) > 1 or _is_labelled(column)


def _is_labelled(column: Column) -> bool:
    return any(slot.label for slot in (column.slot, *column.line[-2:]))


def _best(columns: list[Column]) -> list[Column]:
    """Where there are too many: the heading, the labelled and the marked."""

    def merit(column: Column) -> tuple[bool, ...]:
        return column.inside(frozenset({"h1"})), _is_labelled(column), not column.is_address, column.is_marked

    best = sorted(columns, key=merit, reverse=True)[:MOST_VARYING]
    return [column for column in columns if column in best]
