"""The columns that nobody wants: labels, buttons, bullets, repeats of another column, and nearly empty ones."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace

from studio.discover.columns.from_slots import TableColumn
from studio.discover.limits import MOST_COLUMNS

_CONTROLS = frozenset({"button", "label", "summary", "legend"})
_CAPTIONS = frozenset({"a", "th", "dt"})
_WIDE = 10  # Columns.
_COLONS = (":", "：")
_NO_ADDRESSES = ("#", "javascript:void", "javascript:;")


def without_junk(columns: Sequence[TableColumn], records: int, keeps_fixed: bool = True) -> list[TableColumn]:
    """`keeps_fixed` keeps a field that happens to be the same in all these records."""
    kept: list[TableColumn] = []
    for column, before, after in zip(columns, [None, *columns], [*columns[1:], None], strict=False):
        if column.inner:
            column = replace(column, inner=tuple(without_junk(column.inner, len(column.slot.owners), False)))
            kept += [column] if column.inner and not _is_same_list(column) else []
        elif column.texts and not _is_filler(column):
            kept += [column] if not _is_fixed(column) or (keeps_fixed and _is_field(column, before, after)) else []
    kept = _without_repeats(kept)
    kept = [column for column in kept if not _is_sparse(column, records, len(kept))]
    fullest = set(sorted(kept, key=_count, reverse=True)[:MOST_COLUMNS])
    return [column for column in kept if column in fullest]


def _count(column: TableColumn) -> int:
    return len(column.texts or set(column.slot.owners))


def _is_sparse(column: TableColumn, records: int, width: int) -> bool:
    """The wider the table, the fuller a column must be, unless it holds much text or is a table's own."""
    is_long = not column.is_address and any(len(text) > 80 for text in column.texts.values())
    is_cell = [slot.tag for slot in column.line] == ["tr", "td"]
    if width <= _WIDE or is_long or is_cell:
        return _count(column) < 2 and records > 12
    return _count(column) < min(0.35, width / 100) * records


def _without_repeats(columns: list[TableColumn]) -> list[TableColumn]:
    """Of two that agree, the fuller stays; of a picture's link and a title's, the title's."""
    kept: set[TableColumn] = set()
    holders: dict[tuple[int, str], list[TableColumn]] = defaultdict(
        list
    )  # By record and value, so few pairs are compared.
    for column in sorted(
        columns, key=lambda c: (len(c.texts), c.kind == "link" and not _has_one_caption(c)), reverse=True
    ):
        values = [(number, text.partition("#")[0]) for number, text in column.texts.items()]
        if not any(
            _repeats(column, other) for other in {other for value in values[:3] for other in holders[value][:20]}
        ):
            kept.add(column)
            for value in values:
                holders[value].append(column)
    return [column for column in columns if column in kept]


def _is_filler(column: TableColumn) -> bool:
    texts = column.texts.values()
    if column.is_address:
        return all(text.startswith(_NO_ADDRESSES) for text in texts)
    are_labels = all(text.endswith(_COLONS) and len(text) < 40 for text in texts) and not column.inside(frozenset("a"))
    return are_labels or not any(any(map(str.isalnum, text)) for text in texts)


def _is_fixed(column: TableColumn) -> bool:
    [(_, count)] = Counter(column.texts.values()).most_common(1)
    return count > 1 and count == len(column.texts)


def _is_field(column: TableColumn, before: TableColumn | None, after: TableColumn | None) -> bool:
    """A fixed text is data where it has a figure, a label, a cell or a class of its own, and is no caption itself."""
    text = next(iter(column.texts.values()))
    if column.is_address or column.inside(_CONTROLS):
        return False
    if any(map(str.isdigit, text)):
        return True
    if any(slot.tag in _CAPTIONS for slot in column.own):
        return False
    is_part = any(part.label or part.passed or part.end for part in column.parts)
    if is_part or _has_label(column, before) or (len(text.split()) > 3 and not text.endswith(_COLONS)):
        return True
    holder = column.line[: len(column.line) - len(column.own)]
    labels_next = after and holder and after.line[: len(holder)] == holder and len(holder[-1].children) == 2
    return not labels_next and (column.is_marked or any(slot.tag == "td" for slot in column.own))


def _has_label(column: TableColumn, before: TableColumn | None) -> bool:
    if any(slot.label.endswith(":") for slot in (column.slot, *column.own)):
        return True
    return bool(before and before.texts and all(text.endswith(_COLONS) for text in before.texts.values()))


def _repeats(column: TableColumn, other: TableColumn) -> bool:
    """Equal numbers may be chance, so they count only in long columns."""
    if other.inner or column.inner or column.is_address != other.is_address:
        return False
    if column.kind == "link" and _has_one_caption(column):  # "Read more" may lead to a place on the title's page.
        same = sum(
            other.texts.get(n, "").partition("#")[0] == text.partition("#")[0] for n, text in column.texts.items()
        )
    else:
        same = sum(other.texts.get(number) == text for number, text in column.texts.items())
    is_chance = all(len(text) < 4 for text in column.texts.values()) or any(
        s.tag == "td" for s in column.own if not column.is_address
    )
    return same >= (0.85 if column.is_address else 1) * len(column.texts) and not is_chance


def _has_one_caption(link: TableColumn) -> bool:
    return len({cell[0].size for cell in link.slot.cells.values()}) == 1


def _is_same_list(column: TableColumn) -> bool:
    """Such as the buttons under every record."""
    owners = len(set(column.slot.owners))
    counts = [count for inner in column.inner for count in Counter(inner.texts.values()).values()]
    return owners > 1 and bool(counts) and not any(inner.inner for inner in column.inner) and min(counts) >= owners
