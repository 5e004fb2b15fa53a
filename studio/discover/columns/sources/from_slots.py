"""A template's slots to columns: the texts, links and images that are data."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from studio.discover.alignment.slot import REPEAT, TemplateSlot
from studio.discover.columns.column import Line, TableColumn
from studio.discover.columns.sources.splitting import TITLES, split_column
from studio.discover.settings import DiscoverySettings
from studio.features import TEXT, NodeStats
from studio.learn import ValueLocation
from studio.model import ValueType
from studio.page import ellipsis_before, excerpt_of, visible_text
from studio.values import CENTS_SIGNS, NUMBER, infer_type

_FIGURE_AND_UNIT = re.compile(rf"{NUMBER} ?(?:[^\W\d]{{1,3}}[23]?|%|sq\.? ?ft\.?)")
_CENTS_AFTER_SIGN = re.compile(rf"(?<=\d)( ?[{CENTS_SIGNS}]) ?\d\d$")
_NEARLY_ALL = 0.9  # Of the records.
_LONGEST_AMOUNT = 15  # Characters.


def columns_of(slots: Sequence[TemplateSlot], settings: DiscoverySettings, line: Line = ()) -> Iterator[TableColumn]:
    """The columns of these slots, in the page's order, but a link after its text."""
    for slot in slots:
        if slot.tag is REPEAT:
            yield TableColumn(slot, line, inner=tuple(columns_of(slot.children, settings)))
        elif slot.tag == "img":
            yield _column(slot, line, {n: ValueLocation(cell[0].node) for n, cell in slot.cells.items()}, "image")
        elif slot.tag is TEXT:
            yield from split_column(_column(slot, line, _phrase_places(slot, line)), settings)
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
        column = _column(whole, line, places, "money" if is_money else None)
        texts = [column] if is_money else split_column(column, settings)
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
    if texts and _has_excerpt(slot):
        return True
    if len(texts) < 2 or any(inner.tag is REPEAT for inner in texts):
        return False
    if sum(len(inner.cells) for inner in texts) == len(set().union(*(inner.cells for inner in texts))):
        return slot.is_cell or slot.tag in TITLES or not any(inner.label for inner in texts)
    shown = (visible_text(cell[0].node) for cell in slot.cells.values() if cell[0].size)
    return (len(texts) == 2 and all(map(_FIGURE_AND_UNIT.fullmatch, shown))) or _is_folded(slot)


def _is_folded(slot: TemplateSlot) -> bool:
    """Whether the element's text has a hidden rest in some record: `Warm, but<i>…</i><span hidden> not hot.</span>`."""
    children = (child for cell in slot.cells.values() for child in cell[0].children)
    return any(child.hidden and ellipsis_before(child.element) for child in children)


def _has_excerpt(slot: TemplateSlot) -> bool:
    """Whether in some record the element shows only a shortened copy of a text that it hides."""
    for cell in slot.cells.values():
        hidden = (child.element for child in cell[0].children if child.hidden)
        if any(excerpt_of(whole) and visible_text(whole) == visible_text(cell[0].node) for whole in hidden):
            return True
    return False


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
