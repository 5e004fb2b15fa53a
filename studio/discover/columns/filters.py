"""Leaves out the columns that nobody wants: labels, buttons, bullets, copies of another, and nearly empty ones."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace

from studio.discover.columns.column import TableColumn
from studio.discover.limits import MOST_COLUMNS
from studio.features import ends_with_colon

_CONTROLS = frozenset({"button", "label", "summary", "legend"})
_CAPTIONS = frozenset({"a", "th", "dt"})
_NO_ADDRESSES = ("#", "javascript:void", "javascript:;")
_LABEL_LENGTH, _LONG_TEXT, _CHANCE_LENGTH = 40, 80, 4  # Characters.
_CAPTION_WORDS = 3
_WIDE = 10  # Columns.
_FEW_RECORDS = 12  # Among so few, even one record's value makes a column.
_COMPARED_VALUES, _COMPARED_COLUMNS = 3, 20  # These bound the search for copies.
SHARES = {
    "filled_per_column": 0.01,  # In a wide table, a column needs this share of the records for each column there is,
    "filled_at_most": 0.35,  # but no more than this.
    "same_addresses": 0.85,  # Of a column that copies another's links or images.
}


def without_junk(columns: Sequence[TableColumn], records: int, keeps_fixed: bool = True) -> list[TableColumn]:
    """The columns worth offering. `keeps_fixed` keeps a field that happens to be the same in all these records."""
    kept: list[TableColumn] = []
    for column, before, after in zip(columns, [None, *columns], [*columns[1:], None], strict=False):
        if column.inner:
            column = replace(column, inner=tuple(without_junk(column.inner, len(column.slot.owners), False)))
            is_wanted = bool(column.inner) and not _is_fixed_list(column)
        elif not column.texts or _is_filler(column):
            is_wanted = False
        else:
            is_wanted = not _is_fixed(column) or (keeps_fixed and _is_field(column, before, after))
        if is_wanted:
            kept.append(column)
    kept = _without_copies(kept)
    kept = [column for column in kept if not _is_sparse(column, records, len(kept))]
    fullest = set(sorted(kept, key=lambda column: column.count, reverse=True)[:MOST_COLUMNS])
    return [column for column in kept if column in fullest]


def _is_sparse(column: TableColumn, records: int, width: int) -> bool:
    """Whether too few records have it. A wide table asks for more, except of long texts and of a table's own cells."""
    is_long = not column.is_address and any(len(text) > _LONG_TEXT for text in column.texts.values())
    is_cell = len(column.line) <= 2 and column.in_cell
    if width <= _WIDE or is_long or is_cell:
        return column.count < 2 and records > _FEW_RECORDS
    return column.count < min(SHARES["filled_at_most"], SHARES["filled_per_column"] * width) * records


def _is_filler(column: TableColumn) -> bool:
    """Whether it holds only labels, signs, or links that lead nowhere."""
    texts = column.texts.values()
    if column.is_address:
        return all(text.startswith(_NO_ADDRESSES) for text in texts)
    are_labels = all(ends_with_colon(text) and len(text) < _LABEL_LENGTH for text in texts) and not column.inside({"a"})
    return are_labels or not any(character.isalnum() for text in texts for character in text)


def _is_fixed(column: TableColumn) -> bool:
    return len(column.texts) > 1 and len(set(column.texts.values())) == 1


def _is_fixed_list(column: TableColumn) -> bool:
    """Whether every record has the same items, such as the buttons under it."""
    records = len(set(column.slot.owners))
    if records <= 1 or any(inner.inner for inner in column.inner):
        return False
    counts = [count for inner in column.inner for count in Counter(inner.texts.values()).values()]
    return min(counts, default=0) >= records


def _is_field(column: TableColumn, before: TableColumn | None, after: TableColumn | None) -> bool:
    """Whether a fixed text is data: it has a figure, a label, a cell or a class of its own, and is no caption itself.

    <span class="stock">In stock</span>      data, the same by chance
    <a href="/7">Read more</a>               a caption
    """
    text = next(iter(column.texts.values()))
    if column.is_address or column.inside(_CONTROLS):
        return False
    if any(map(str.isdigit, text)) or any(part.form for part in column.parts):
        return True
    if column.has_own(_CAPTIONS):
        return False
    is_part = any(part.label or part.passed or part.end for part in column.parts)
    is_sentence = len(text.split()) > _CAPTION_WORDS and not ends_with_colon(text)
    if is_part or is_sentence or _has_label(column, before):
        return True
    return not _labels_next(column, after) and (column.is_marked or column.has_own_cell)


def _has_label(column: TableColumn, before: TableColumn | None) -> bool:
    if any(ends_with_colon(slot.label) for slot in (column.slot, *column.own)):
        return True
    return bool(before and before.texts and all(map(ends_with_colon, before.texts.values())))


def _labels_next(column: TableColumn, after: TableColumn | None) -> bool:
    """Whether it and the next column are the only two children of one element."""
    around = column.line[: len(column.line) - len(column.own)]
    return bool(after and around and after.line[: len(around)] == around and len(around[-1].children) == 2)


def _without_copies(columns: list[TableColumn]) -> list[TableColumn]:
    """Of two columns that agree, only the fuller; of a picture's link and a title's, the title's."""
    kept: set[TableColumn] = set()
    by_value: dict[tuple[int, str], list[TableColumn]] = defaultdict(list)  # So that few pairs are compared.
    for column in sorted(columns, key=_claim_to_stay, reverse=True):
        values = [(number, _without_fragment(text)) for number, text in column.texts.items()]
        rivals = {other for value in values[:_COMPARED_VALUES] for other in by_value[value][:_COMPARED_COLUMNS]}
        if not any(_is_copy(column, other) for other in rivals):
            kept.add(column)
            for value in values:
                by_value[value].append(column)
    return [column for column in columns if column in kept]


def _claim_to_stay(column: TableColumn) -> tuple[int, bool]:
    return len(column.texts), column.kind == "link" and not _has_one_caption(column)


def _is_copy(column: TableColumn, other: TableColumn) -> bool:
    """Whether `other` has all of the column's values. Short values and a table's cells may agree by chance."""
    if other.inner or column.inner or column.is_address != other.is_address:
        return False
    if all(len(text) < _CHANCE_LENGTH for text in column.texts.values()):
        return False
    pairs = [(text, other.texts.get(number, "")) for number, text in column.texts.items()]
    if not column.is_address:
        return not column.has_own_cell and all(own == theirs for own, theirs in pairs)
    if column.kind == "link" and _has_one_caption(column):  # "Read more" may lead to a place on the title's page.
        pairs = [(_without_fragment(own), _without_fragment(theirs)) for own, theirs in pairs]
    return sum(own == theirs for own, theirs in pairs) >= SHARES["same_addresses"] * len(pairs)


def _has_one_caption(link: TableColumn) -> bool:
    return len({cell[0].size for cell in link.slot.cells.values()}) == 1


def _without_fragment(address: str) -> str:
    return address.partition("#")[0]
