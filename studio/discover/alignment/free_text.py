"""Free text, whose breaks and emphasis differ in every record. It is one value, however many slots it fell into.

<td>Solid oak.<br>Some <b>scratches</b> on top.</td>
<td>As new, see <a>the maker</a>.<p>Collection only.</p></td>
"""

from collections.abc import Iterator, Sequence
from itertools import groupby

from studio.discover.alignment.slot import REPEAT, TemplateSlot
from studio.discover.alignment.tokens import LONG_TEXT
from studio.discover.alignment.weights import FIELD
from studio.features import TEXT, TEXT_STYLES, NodeStats

_IN_TEXT = TEXT_STYLES | {TEXT, "br", "p", "a", "ul", "ol", "li", "blockquote", "div"}
_LONGEST_FIELD = 40  # Characters, on average.


def join_free_text(slots: Sequence[TemplateSlot], count: int) -> Iterator[TemplateSlot]:
    """The slots of `count` records, with each stretch of free text as one."""
    for is_loose, group in groupby(slots, key=lambda slot: _is_loose(slot, count)):
        members = list(group)
        texts = [slot for slot in members if slot.tag != "br"]
        if is_loose and _is_free_text(texts, count):
            yield from members[: members.index(texts[0])]
            yield _joined(texts)
            yield from members[members.index(texts[-1]) + 1 :]
        else:
            yield from members


def _is_free_text(slots: Sequence[TemplateSlot], count: int) -> bool:
    """Whether they are long and ragged. Free text may hold links, but one at its start is more likely a title."""
    if sum(slot.tag is TEXT for slot in slots) < 2 or _is_linked(slots[0]):
        return False
    return any(len(slot.cells) < FIELD * count for slot in slots) and _size(slots) > LONG_TEXT


def _is_loose(slot: TemplateSlot, count: int) -> bool:
    """Whether the slot may be a part of free text."""
    if slot.tag == "br":
        return True
    if slot.label or slot.tag is REPEAT or slot.tag not in _IN_TEXT:
        return False
    if slot.tag is TEXT:  # A short text that all have is a field, such as a date on a line of its own.
        return len(slot.cells) < FIELD * count or (slot.look in ("long", "words") and _size([slot]) > _LONGEST_FIELD)
    return len(slot.cells) < FIELD * count and not any(cell[0].classes for cell in slot.cells.values())


def _is_linked(slot: TemplateSlot) -> bool:
    """Whether the slot is or holds a link."""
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
