"""A person's changes to a proposed table."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import cast

from studio.cutting import Part
from studio.discover.columns.column import TableColumn, every_column
from studio.discover.settings import ColumnEdit
from studio.errors import StudioError
from studio.model import ValueType, file_name, name_fault, unique_name


def apply_edits(columns: Sequence[TableColumn], changes: Sequence[ColumnEdit]) -> list[TableColumn]:
    """The columns after each of the edits in turn."""
    table = list(columns)
    for change in changes:
        names = [column.name for column in every_column(table)]
        target = _find(table, change.column)
        edited = [replace(column, is_minor=False) for column in _edited(change, target, table, names)]
        table = _replaced(table, target, edited)
        if change.do == "merge":
            table = _replaced(table, _find(table, change.to), [])
        if not table:
            raise StudioError(f"cannot drop {change.column!r}: it is the last column")
    return table


def _find(columns: Sequence[TableColumn], name: str) -> TableColumn:
    known = {file_name(column.name): column for column in every_column(columns)}
    if file_name(name) not in known:
        raise StudioError(f"there is no column {name!r}; the columns are {', '.join(c.name for c in known.values())}")
    return known[file_name(name)]


def _replaced(columns: Sequence[TableColumn], old: TableColumn, new: list[TableColumn]) -> list[TableColumn]:
    """The columns with `new` in place of `old`, at any depth. A list that loses its last column goes too."""
    result = []
    for column in columns:
        if column is old:
            result += new
        elif old not in every_column(column.inner):
            result.append(column)
        elif inner := _replaced(column.inner, old, new):
            name = column.name
            if name == old.name:
                name = inner[0].name if len(inner) == 1 else f"{name} list"
            result.append(replace(column, inner=tuple(inner), name=name))
    return result


def _edited(change: ColumnEdit, column: TableColumn, table: list[TableColumn], names: list[str]) -> list[TableColumn]:
    """The columns that one edit makes of this one."""
    if change.do == "drop":
        return []
    if change.do == "rename":
        return [replace(column, name=_checked_name(change.to, [name for name in names if name != column.name]))]
    if column.inner:
        raise StudioError(f"{column.name!r} is a list of records; choose one of its columns")
    if change.do == "type":
        return [replace(column, kind=cast(ValueType, change.to))]
    if change.do == "split":
        return _split(column, change.to, unique_name(column.name, names))
    return [_merged(column, _find(table, change.to), table)]


def _checked_name(name: str, others: list[str]) -> str:
    if fault := name_fault(name):
        raise StudioError(f"cannot call a column {name!r}: {fault}")
    if file_name(name) in map(file_name, others):
        raise StudioError(f"another column is already called {name!r}")
    return name


def _split(column: TableColumn, separator: str, second_name: str) -> list[TableColumn]:
    if column.is_address:
        raise StudioError(f"cannot split {column.name!r}: it holds addresses")
    second = column.cut(Part(passed=(separator,))) if separator else None
    if not second or not second.texts:
        raise StudioError(f"cannot split {column.name!r}: none of its values has anything after {separator!r}")
    return [replace(column.cut(Part(end=separator)), kind=None), replace(second, name=second_name, kind=None)]


def _merged(one: TableColumn, other: TableColumn, table: list[TableColumn]) -> TableColumn:
    """One column with the name of `one`, and the texts of both in the page's order."""
    what = f"cannot merge {one.name!r} with {other.name!r}"
    siblings = next((level for level in (table, *(c.inner for c in _lists(table))) if one in level), ())
    if one is other or other not in siblings or other.inner:
        raise StudioError(f"{what}: choose two different columns of the same records")
    if (one.is_address or other.is_address) and (one.kind != other.kind or one.texts.keys() & other.texts.keys()):
        raise StudioError(f"{what}: a record would have two addresses, or an address and a text")
    first, second = sorted((one, other), key=list(siblings).index)
    texts = {n: " ".join(filter(None, (first.texts.get(n), second.texts.get(n)))) for n in first.texts | second.texts}
    is_by_form = any(part.form for part in (*first.parts, *second.parts))
    kind = one.kind if one.is_address else None
    if first.slot is second.slot and first.parts and not is_by_form and first.parts[:-1] == second.parts[:-1]:
        whole = replace(first, parts=(), texts={number: place.text for number, place in first.places.items()})
        for part in (*first.parts[:-1], first.parts[-1].through(second.parts[-1])):
            whole = whole.cut(part)
        return replace(whole, name=one.name, kind=kind)
    for column in (first, second):
        if any(sibling is not column and sibling.slot is column.slot for sibling in siblings):
            raise StudioError(f"{what}: {column.name!r} is one part of a text; merge it with the other parts first")
    return replace(
        first, name=one.name, kind=kind, texts=texts, parts=(), merged=(*first.merged, second, *second.merged)
    )


def _lists(columns: Sequence[TableColumn]) -> Iterator[TableColumn]:
    for column in columns:
        if column.inner:
            yield column
            yield from _lists(column.inner)
