"""A template's slots to columns: the texts, links and images that are data."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from studio.cutting import (
    Part,
    chosen_separators,
    parts_at,
    proposed_separators,
    without_fixed_words,
    without_label,
)
from studio.discover.alignment.slot import REPEAT, TemplateSlot
from studio.discover.settings import DiscoverySettings
from studio.extract import clean
from studio.features import TEXT, NodeStats
from studio.learn import ValueLocation, is_rank
from studio.model import Step, ValueType
from studio.values import infer_type

Line = tuple[TemplateSlot, ...]  # The elements around a slot, outermost first.

_TITLES = frozenset({"a", "h1", "h2", "h3", "h4", "h5", "h6"})
_CELLS = frozenset({"td", "th"})


@dataclass(frozen=True, eq=False)
class TableColumn:
    """`places` and `texts` are by record. A column with `inner` columns is a list inside the record."""

    slot: TemplateSlot
    line: Line = ()
    places: dict[int, ValueLocation] = field(default_factory=dict)
    texts: dict[int, str] = field(default_factory=dict)
    kind: ValueType | None = None  # None: as the texts show.
    parts: tuple[Part, ...] = ()  # Cut from the place's text, one from the other.
    inner: tuple["TableColumn", ...] = ()
    merged: tuple["TableColumn", ...] = ()  # Further columns whose text joins its own.
    name: str = ""

    @property
    def steps(self) -> tuple[Step, ...]:
        return tuple(part.step for part in self.parts)

    @property
    def is_address(self) -> bool:
        return self.kind in ("link", "image")

    @property
    def is_plain_list(self) -> bool:
        """A list of values rather than of records."""
        return bool(self.inner) and self.inner[0].name == self.name

    @property
    def joins(self) -> bool:
        """Some record has several of the merged columns."""
        return bool(self.merged) and sum(len(each.places) for each in (self, *self.merged)) > len(self.texts)

    def cut(self, part: Part) -> "TableColumn":
        steps = [part.step]
        texts = {number: found[0] for number, text in self.texts.items() if (found := clean([text], steps))}
        return replace(self, texts=texts, parts=(*self.parts, part))

    def inside(self, tags: frozenset[str]) -> bool:
        return any(slot.tag in tags for slot in self.line)

    @property
    def own(self) -> Line:
        """The elements that hold this text and no other."""
        at = len(self.line)
        while at and len(self.line[at - 1].text_slots) == 1:
            at -= 1
        return self.line[at:]

    @property
    def is_marked(self) -> bool:
        """The page gives it an element with a class, and so calls it one field."""
        return any(slot.first.classes or slot.first.element.attr("itemprop") for slot in self.own)


def columns_of(slots: Sequence[TemplateSlot], settings: DiscoverySettings, line: Line = ()) -> Iterator[TableColumn]:
    """In the page's order, but a link after its text."""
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
    if _is_one_value(slot):
        places = {n: ValueLocation(cell[0].node) for n, cell in slot.cells.items() if cell[0].size}
        whole = TemplateSlot(TEXT, slot.cells, label=slot.label)
        line = (*line[:-1], replace(slot, children=[whole]))
        inner = [*_split(_column(whole, line, places), settings), *(column for column in inner if column.is_address)]
    if len(inner) == 1 and not inner[0].kind and _is_money(slot):  # The currency may have an element of its own.
        inner = [replace(inner[0], kind="money")]
    yield from inner
    if slot.tag == "a":
        yield _column(slot, line, {n: ValueLocation(cell[0].node, "href") for n, cell in slot.cells.items()}, "link")


def _is_one_value(slot: TemplateSlot) -> bool:
    """One text in every record, though a link or bold in some only; or an amount that is set in several elements."""
    texts = slot.text_slots
    if len(texts) < 2 or any(inner.tag is REPEAT for inner in texts):
        return False
    if sum(len(inner.cells) for inner in texts) == len(set().union(*(inner.cells for inner in texts))):
        return slot.tag in _CELLS | _TITLES or not any(inner.label for inner in texts)
    return _is_money(slot)


def _is_money(slot: TemplateSlot) -> bool:
    nodes = [cell[0] for cell in slot.cells.values() if cell[0].size]
    if not all(node.size < 16 and node.end - node.start > 1 for node in nodes):
        return False
    return infer_type([ValueLocation(node.node).text for node in nodes]) == "money"


def _phrase_places(slot: TemplateSlot, line: Line) -> dict[int, ValueLocation]:
    """The element itself, where the phrase is all the text that it holds."""
    holders = line[-1].cells if line else {}
    if holders and all(_fills(cell, holders[number][0]) for number, cell in slot.cells.items()):
        alone = len(line[-1].text_slots) == 1
        if alone:
            return {number: ValueLocation(holders[number][0].node) for number in slot.cells}
    return {
        n: ValueLocation(cell[0].node, last=cell[-1].node if len(cell) > 1 else None) for n, cell in slot.cells.items()
    }


def _fills(cell: list[NodeStats], holder: NodeStats) -> bool:
    return sum(node.size for node in cell) == holder.size and (
        holder.end - holder.start == cell[-1].end - cell[0].start or holder.tag == "a"
    )


def _column(
    slot: TemplateSlot, line: Line, places: dict[int, ValueLocation], kind: ValueType | None = None
) -> TableColumn:
    texts = {number: text for number, place in places.items() if (text := place.text)}
    return TableColumn(slot, line, {number: places[number] for number in texts}, texts, kind)


def _split(column: TableColumn, settings: DiscoverySettings) -> list[TableColumn]:
    """A title, a cell or an element with a class is one value; a bare text may be several."""
    texts = list(column.texts.values())
    if len(set(texts)) < 2 and not column.slot.label:
        return [column]
    is_title = any(slot.tag in _TITLES for slot in column.own) or any(slot.tag == "a" for slot in column.line[-2:])
    is_field = is_title or column.is_marked or any(slot.tag in _CELLS for slot in column.own)
    if settings.text_separators is not None:
        separators = chosen_separators(texts, settings.text_separators)
    else:
        separators = () if is_title or _is_amount(texts) else proposed_separators(texts, is_field)
    if separators:
        return [_trimmed(column, part, column.cut(part), bare=True) for part in parts_at(separators)]
    return [column if is_title else _trimmed(column, Part(), column, bare=not is_field and not column.own)]


def _trimmed(whole: TableColumn, part: Part, cut: TableColumn, bare: bool) -> TableColumn:
    texts = list(cut.texts.values())
    if not texts:
        return cut
    trimmed = without_label(part, texts)
    if trimmed == part and len(set(texts)) > 1 and (bare or is_rank(texts)) and not _is_amount(texts):
        trimmed = without_fixed_words(part, texts)
    return cut if trimmed == part else whole.cut(trimmed)


def _is_amount(texts: list[str]) -> bool:
    return infer_type(texts[:20]) in ("money", "number")
