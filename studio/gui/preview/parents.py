"""The values of the rows that lead to a linked page, which the preview shows before that page's own."""

from typing import Any, NamedTuple

from studio.gui.preview.reading import Reading
from studio.model import Property, Trail, file_name, walk
from studio.output import Column, columns


class ParentCell(NamedTuple):
    trail: Trail
    head: Column
    value: Any


class Level(NamedTuple):
    """The last page with rows that was open on one level."""

    address: str
    bucket: Property
    reading: Reading


def column_trails(bucket: Property, context: Trail) -> dict[str, Trail]:
    """Return each column's trail in the whole wrapper, by the column's name."""
    return {file_name(trail[-1]): (*context[:-1], *trail) for trail, _ in walk([bucket])}


def parent_cells(levels: dict[Trail, Level], context: Trail, address: str) -> list[ParentCell]:
    """Return the cells of the row on each level above `context` that leads to `address`, outermost first."""
    cells: list[ParentCell] = []
    for depth in reversed(range(len(context))):
        if level := levels.get(context[:depth]):
            cells[:0] = _own_cells(level, context[:depth], address)
            address = level.address
    return cells


def _own_cells(level: Level, context: Trail, address: str) -> list[ParentCell]:
    """Where no row holds the address, as after a redirect or a click, the first row is the one that was opened."""
    rows, trails = level.reading.sheets[level.bucket.name].rows, column_trails(level.bucket, context)
    row = next((row for row in rows if address in row), rows[0])
    linked = {file_name(inner.name) for _, prop in walk([level.bucket]) for _, inner in walk(prop.follow)}
    cells = zip(columns(level.bucket), row, strict=True)
    return [ParentCell(trails[head.name], head, value) for head, value in cells if head.name not in linked]
