"""A template's slots to columns: the texts, links and images that are data."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from studio.cutting import (
    Part,
    chosen_separators,
    parts_at,
    proposed_separators,
    without_fixed_words,
    without_label,
)
from studio.discover.alignment.slot import REPEAT, TemplateSlot
from studio.discover.columns.column import Line, TableColumn
from studio.discover.settings import DiscoverySettings
from studio.features import HEADINGS, TEXT, NodeStats
from studio.learn import ValueLocation, is_rank
from studio.model import ValueType
from studio.page import ellipsis_before, visible_text
from studio.values import CURRENCY_SIGNS, NUMBER, infer_type

_TITLES = HEADINGS | {"a"}
_FIGURE_AND_UNIT = re.compile(rf"{NUMBER} ?(?:[^\W\d]{{1,3}}[23]?|%|sq\.? ?ft\.?)")
_CENTS_AFTER_SIGN = re.compile(rf"(?<=\d)( ?[{CURRENCY_SIGNS}]) ?\d\d$")
_NEARLY_ALL = 0.9  # Of the records.
_BULLETS = ("•", "·", "|")
_LONGEST_AMOUNT = 15  # Characters.
_TYPED_TEXTS = 20  # So many show whether a column holds amounts.


def columns_of(slots: Sequence[TemplateSlot], settings: DiscoverySettings, line: Line = ()) -> Iterator[TableColumn]:
    """The columns of these slots, in the page's order, but a link after its text."""
    for slot in slots:
        if slot.tag is REPEAT:
            yield TableColumn(slot, line, inner=tuple(columns_of(slot.children, settings)))
        elif slot.tag == "img":
            yield _column(slot, line, {n: ValueLocation(cell[0].node) for n, cell in slot.cells.items()}, "image")
        elif slot.tag is TEXT:
            yield from _split(_column(slot, line, _phrase_places(slot, line)), settings)
            yield from columns_of(slot.children, settings, line)
        else:
            yield from _of_element(slot, settings, (*line, slot))


def _of_element(slot: TemplateSlot, settings: DiscoverySettings, line: Line) -> Iterator[TableColumn]:
    inner = list(columns_of(slot.children, settings, line))
    is_money = _is_money(slot)
    if is_money or _is_one_value(slot):
        places = {n: ValueLocation(cell[0].node) for n, cell in slot.cells.items() if cell[0].size}
        whole = TemplateSlot(TEXT, slot.cells, label=slot.label)
        line = (*line[:-1], replace(slot, children=[whole]))
        texts = [_column(whole, line, places, "money")] if is_money else _split(_column(whole, line, places), settings)
        inner = [*texts, *(column for column in inner if column.is_address)]
    yield from inner
    if slot.tag == "a":
        yield _column(slot, line, {n: ValueLocation(cell[0].node, "href") for n, cell in slot.cells.items()}, "link")


def _is_one_value(slot: TemplateSlot) -> bool:
    """Whether the element's texts are one value: no record has two of them, or they are a figure and its unit.

    <td><a>Tides</a></td>   <td>Dunes</td>      a link in some records only
    <b>95 <small>m²</small></b>                 a figure and its unit
    """
    texts = slot.text_slots
    if len(texts) < 2 or any(inner.tag is REPEAT for inner in texts):
        return False
    if sum(len(inner.cells) for inner in texts) == len(set().union(*(inner.cells for inner in texts))):
        return slot.is_cell or slot.tag in _TITLES or not any(inner.label for inner in texts)
    shown = (visible_text(cell[0].node) for cell in slot.cells.values() if cell[0].size)
    return (len(texts) == 2 and all(map(_FIGURE_AND_UNIT.fullmatch, shown))) or _is_folded(slot)


def _is_folded(slot: TemplateSlot) -> bool:
    """Whether the element's text has a hidden rest in some record: `Warm, but<i>…</i><span hidden> not hot.</span>`."""
    children = (child for cell in slot.cells.values() for child in cell[0].children)
    return any(child.hidden and ellipsis_before(child.element) for child in children)


def _is_money(slot: TemplateSlot) -> bool:
    """Whether the element sets one amount in several texts, in nearly every record.

    <b>$<span>12</span><sup>50</sup></b>      <b>12<i>€</i></b>
    """
    nodes = [cell[0] for cell in slot.cells.values() if cell[0].size]
    split = [node for node in nodes if node.size <= _LONGEST_AMOUNT and len(node.children) > 1]
    if not split or len(split) < _NEARLY_ALL * len(nodes) or any(inner.tag is REPEAT for inner in slot.text_slots):
        return False
    return infer_type([_CENTS_AFTER_SIGN.sub(r"\1", visible_text(node.node)) for node in split]) == "money"


def _phrase_places(slot: TemplateSlot, line: Line) -> dict[int, ValueLocation]:
    """Where the phrase is in each record: the element around it, if that holds no other text."""
    holders = line[-1].cells if line else {}
    is_alone = holders and len(line[-1].text_slots) == 1
    if is_alone and all(_fills(cell, holders[number][0]) for number, cell in slot.cells.items()):
        return {number: ValueLocation(holders[number][0].node) for number in slot.cells}
    return {
        n: ValueLocation(cell[0].node, last=cell[-1].node if len(cell) > 1 else None) for n, cell in slot.cells.items()
    }


def _fills(cell: list[NodeStats], holder: NodeStats) -> bool:
    """Whether the phrase is all that the element says. In a link, signs around it do not count."""
    return sum(node.size for node in cell) == holder.size and (
        holder.end - holder.start == cell[-1].end - cell[0].start or holder.tag == "a"
    )


def _column(
    slot: TemplateSlot, line: Line, places: dict[int, ValueLocation], kind: ValueType | None = None
) -> TableColumn:
    texts = {number: text for number, place in places.items() if (text := place.text)}
    return TableColumn(slot, line, {number: places[number] for number in texts}, texts, kind)


def _split(column: TableColumn, settings: DiscoverySettings) -> list[TableColumn]:
    """The column, or its parts. A title, a cell or an element with a class is one value; a bare text may be several.

    <p>Leeds - 3 May 2021 - 12 kB</p>      three columns
    <h3>Desk - oak</h3>                    one
    """
    texts = list(column.texts.values())
    if len(set(texts)) < 2 and not column.slot.label:
        return [column]
    is_title = column.has_own(_TITLES) or any(slot.tag == "a" for slot in column.line[-2:])
    is_field = is_title or column.is_marked or any(slot.is_cell for slot in column.own)
    if settings.text_separators is not None:
        separators = chosen_separators(texts, settings.text_separators)
    else:
        separators = () if is_title or _is_amount(texts) else proposed_separators(texts, is_field)
    if separators:
        return [_trimmed(column, part, column.cut(part), bare=True) for part in parts_at(separators)]
    if settings.text_separators is None and not column.has_own(HEADINGS) and (parts := _between_bullets(column)):
        return parts
    return [column if is_title else _trimmed(column, Part(), column, bare=not is_field and not column.own)]


def _between_bullets(column: TableColumn) -> list[TableColumn]:
    """The parts of a field that bullets divide, and then the whole. A bullet at its start or end is just cut off.

    <p class="meta">3 May 2026 • by Ann Lee</p>      <span class="date">3 May 2026 •</span>
    """
    separators = [sign for sign in proposed_separators(list(column.texts.values())) if sign in _BULLETS]
    parts = [_trimmed(column, part, column.cut(part), bare=True) for part in parts_at(separators) if separators]
    parts = [part for part in parts if part.texts]
    return [*parts, replace(column, is_other_reading=True)] if len(parts) > 1 else parts


def _trimmed(whole: TableColumn, part: Part, cut: TableColumn, bare: bool) -> TableColumn:
    """`cut`, which is this part of `whole`, without its label or, in a bare text, the words that all values share."""
    texts = list(cut.texts.values())
    if not texts:
        return cut
    trimmed = without_label(part, texts)
    if trimmed == part and len(set(texts)) > 1 and (bare or is_rank(texts)) and not _is_amount(texts):
        trimmed = without_fixed_words(part, texts)
    return cut if trimmed == part else whole.cut(trimmed)


def _is_amount(texts: list[str]) -> bool:
    return infer_type(texts[:_TYPED_TEXTS]) in ("money", "number")
