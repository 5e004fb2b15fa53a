"""One field that the records mark up in several ways, and that alignment has therefore put into several columns."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

from studio.discover.columns.column import TableColumn
from studio.features import HEADINGS, is_former_amount
from studio.values import infer_type

_NEAR = 3  # Levels from a price up to the element that holds its other forms.
_MOST = 0.7  # The share of a column's values that must be amounts.


def with_layouts_joined(columns: Sequence[TableColumn]) -> list[TableColumn]:
    """The columns, with one for the current price, one for the former, and one for each field that has several."""
    joined: list[TableColumn] = []
    alike: dict[object, list[int]] = defaultdict(list)  # Indexes of `joined`, by the column's own element.
    for column in _with_prices_sorted(columns):
        mark = _mark_of(column)
        at = next((at for at in alike[mark] if _are_alternatives(joined[at], column)), None) if mark else None
        if at is None:
            alike[mark].append(len(joined))
            joined.append(column)
        else:
            joined[at] = _gathered((number, one) for one in (joined[at], column) for number in one.texts)
    return joined


def _mark_of(column: TableColumn) -> tuple[object, ...] | None:
    """The tag and classes of the column's element, if nothing else tells its field: no label, cut or table cell."""
    if not (column.texts and column.line) or column.parts or column.in_cell or _has_label(column):
        return None
    if heading := next((slot.tag for slot in column.own if slot.tag in HEADINGS and not column.is_address), None):
        return (heading,)
    own = column.slot.first if column.kind == "image" else column.line[-1].first
    return (own.tag, own.classes, column.kind) if own.classes else None


def _are_alternatives(one: TableColumn, other: TableColumn) -> bool:
    """Whether no record has both, and they are headings or nested in different ways, as two like fields are not.

    <a><b class="team">Leeds</b></a>      <div><b class="team">Hull</b></div>
    """
    return one.texts.keys().isdisjoint(other.texts) and (one.has_own(HEADINGS) or _tags(one) != _tags(other))


def _tags(column: TableColumn) -> list[str]:
    return [slot.tag for slot in column.line]


def _has_label(column: TableColumn) -> bool:
    return any(slot.label for slot in (column.slot, *column.line[-2:]))


def _with_prices_sorted(columns: Sequence[TableColumn]) -> list[TableColumn]:
    """The columns, with the amounts around the main price sorted into the current price and the former.

    <p><b>$18</b></p>      <p><del><b>$12</b></del> <ins><b>$9</b></ins></p>
    """
    amounts = [column for column in columns if _holds_amounts(column)]
    if len(amounts) < 2:
        return list(columns)
    fullest = max(amounts, key=lambda column: column.count)
    group = [column for column in amounts if _is_near(column, fullest)]
    current: dict[int, TableColumn] = {}
    former: dict[int, TableColumn] = {}
    for column in group:
        for number, place in column.places.items():
            (former if is_former_amount(place.node) else current).setdefault(number, column)
    if not current or (not former and sum(column.count for column in group) > len(current)):
        return list(columns)
    taken = {*current.items(), *former.items()}
    rests = ([(number, column) for number in column.texts if (number, column) not in taken] for column in group)
    sorted_anew = [_gathered(list(values)) for values in (current.items(), former.items(), *rests) if values]
    at = columns.index(group[0])
    return [*columns[:at], *sorted_anew, *(column for column in columns[at:] if column not in group)]


def _holds_amounts(column: TableColumn) -> bool:
    if column.inner or column.is_address or column.parts or not column.texts:
        return False
    texts = list(column.texts.values())[:10]
    return column.kind == "money" or sum(infer_type([text]) == "money" for text in texts) >= _MOST * len(texts)


def _is_near(column: TableColumn, price: TableColumn) -> bool:
    """Whether it may be another form of the price: close to it, or never in one record with it."""
    cells = [[id(slot.cells) for slot in one.line if slot.is_cell] for one in (column, price)]
    if cells[0] != cells[1]:
        return False
    around = {id(slot.cells) for slot in price.line[1:][-_NEAR - 1 :]}
    is_close = any(id(slot.cells) in around for slot in column.line[-_NEAR - 1 :])
    return column is price or is_close or column.texts.keys().isdisjoint(price.texts)


def _gathered(values: Iterable[tuple[int, TableColumn]]) -> TableColumn:
    """One column, of each of these records' value in the column beside it. The first one's slot stands for all."""
    ordered = sorted(values, key=lambda value: value[0])
    places = {number: column.places[number] for number, column in ordered}
    texts = {number: column.texts[number] for number, column in ordered}
    return replace(ordered[0][1], places=places, texts=texts)
