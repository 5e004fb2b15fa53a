"""Free text, whose breaks and emphasis differ in every record. It is one value, however many slots it fell into."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from studio.discover.alignment.slot import REPEAT, TemplateSlot
from studio.features import TEXT, TEXT_STYLES, NodeStats

_IN_TEXT = TEXT_STYLES | {TEXT, "br", "p", "a", "ul", "ol", "li", "blockquote", "div"}
_FIELD = 0.75  # An element that this share of the records has is a field.


def join_free_text(slots: Sequence[TemplateSlot], count: int) -> Iterator[TemplateSlot]:
    for is_loose, group in groupby(slots, key=lambda slot: _is_loose(slot, count)):
        members = list(group)
        texts = [slot for slot in members if slot.tag != "br"]
        phrases = [slot for slot in texts if slot.tag is TEXT]
        rare = sum(len(slot.cells) < _FIELD * count for slot in texts)
        if is_loose and texts and not _is_linked(texts[0]) and rare and len(phrases) > 1 and _size(texts) > 60:
            yield from (*members[: members.index(texts[0])], _joined(texts), *members[members.index(texts[-1]) + 1 :])
        else:
            yield from members


def _is_loose(slot: TemplateSlot, count: int) -> bool:
    if slot.tag == "br":
        return True
    if slot.label or slot.tag is REPEAT or slot.tag not in _IN_TEXT:
        return False
    if slot.tag is TEXT:  # A short text that all have is a field, such as a date on a line of its own.
        return len(slot.cells) < _FIELD * count or (slot.look in ("long", "words") and _size([slot]) > 40)
    return len(slot.cells) < _FIELD * count and not any(cell[0].classes for cell in slot.cells.values())


def _is_linked(slot: TemplateSlot) -> bool:
    """Free text may hold links, but one that it would start with is more likely a title."""
    return slot.tag is not TEXT and slot.first.links > 0


def _size(slots: Sequence[TemplateSlot]) -> float:
    """The mean characters of a record that has any."""
    records = set().union(*(slot.cells for slot in slots))
    return sum(node.size for slot in slots for cell in slot.cells.values() for node in cell) / len(records)


def _joined(slots: Sequence[TemplateSlot]) -> TemplateSlot:
    ends: dict[int, tuple[NodeStats, NodeStats]] = {}
    for slot in slots:
        for number, cell in slot.cells.items():
            ends[number] = (ends.get(number, cell)[0], cell[-1])
    return TemplateSlot(TEXT, {number: _between(*ends[number]) for number in sorted(ends)}, look="long")


def _between(first: NodeStats, last: NodeStats) -> list[NodeStats]:
    siblings = first.parent.children if first.parent else [first]
    return siblings[(start := siblings.index(first)) : siblings.index(last, start) + 1]
