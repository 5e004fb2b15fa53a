"""The template that a list's records were made from: a tree of slots, some optional and some repeating."""

from itertools import chain

from studio.discover.alignment.free_text import with_ragged_joined
from studio.discover.alignment.nesting import fold_repeats
from studio.discover.alignment.pieces import Phraser, Piece
from studio.discover.alignment.sequences import Sign, line_up
from studio.discover.alignment.slot import REPEAT, Rows, Slot
from studio.discover.alignment.tokens import signs_of
from studio.discover.limits import DEEPEST_RECORD, WIDEST_RECORD
from studio.discover.settings import Settings
from studio.features import TEXT, PageStats


class Templater:
    def __init__(self, outline: PageStats, settings: Settings, keywords: tuple[str, ...]) -> None:
        self.outline, self.settings = outline, settings
        self.phraser = Phraser(outline, settings, keywords)

    def slots(self, rows: Rows, leaders: tuple[int, ...] = (), depth: int = 0, in_link: bool = False) -> list[Slot]:
        """`leaders` are the records against which the others are aligned; by default, the fullest."""
        if depth > DEEPEST_RECORD or all(len(row) == 1 and row[0].tag is TEXT for row in rows.values()):
            return [Slot(TEXT, rows)] if rows else []
        pieces = self.phraser.pieces(rows, in_link)
        signs = fold_repeats(pieces, signs_of(pieces, self.outline, self.settings.hint, in_link, is_record=not depth))
        width, places = line_up(list(signs.values()), [signs[number] for number in leaders if number in signs])
        if width > WIDEST_RECORD:
            return [Slot(TEXT, rows)]
        slots = [Slot("") for _ in range(width)]
        for number, row in pieces.items():
            for piece, sign, at in zip(row, signs[number], places[signs[number]], strict=True):
                _fill(slots[at], number, piece, sign)
        if self.settings.tag_separators is None:
            slots = list(with_ragged_joined(slots, len(rows)))
        for slot in slots:
            self._descend(slot, leaders, depth + 1, in_link or slot.tag == "a")
        return slots

    def _descend(self, slot: Slot, leaders: tuple[int, ...], depth: int, in_link: bool) -> None:
        if slot.tag is REPEAT:
            slot.children = self.slots(slot.cells, (), depth, in_link)
        elif slot.tag is not TEXT:
            inner = {number: cell[0].children for number, cell in slot.cells.items() if cell[0].children}
            slot.children = self.slots(inner, leaders, depth, in_link)
        elif self.settings.tag_separators is not None:
            slot.children = _addresses(slot.cells)


def _fill(slot: Slot, number: int, piece: Piece, sign: Sign) -> None:
    slot.tag, slot.label, slot.look = piece.tag, slot.label or sign.label, slot.look or sign.look
    if piece.tag is not REPEAT:
        slot.cells[number] = piece.twigs
    for copy in piece.copies:
        slot.cells[len(slot.owners)] = copy
        slot.owners.append(number)


def _addresses(cells: Rows) -> list[Slot]:
    """The first link and image of a phrase that the user's separators keep whole."""
    slots = {"img": Slot("img"), "a": Slot("a")}
    for number, cell in cells.items():
        for twig in chain.from_iterable(member.below() for member in cell):
            if twig.tag in slots and twig.leaves:
                slots[twig.tag].cells.setdefault(number, [twig])
    return [slot for slot in slots.values() if slot.cells]
