"""The template that a list's records were made from: a tree of slots, some optional and some repeating.

The records are aligned one level of their trees at a time, from the top:

1. Siblings become pieces: elements, and texts with their emphasis (`pieces.py`).
2. Each piece becomes a token, with its label if it has one (`tokens.py`).
3. Units that repeat are folded into inner lists (`inner_lists.py`).
4. The tokens of all the records are aligned, and each column is a slot (`sequence_alignment.py`).
5. Slots that are ragged parts of one text are joined (`free_text.py`).
6. The children of each slot are aligned in the same way.
"""

from collections import defaultdict
from itertools import chain

from studio.discover.alignment.free_text import join_free_text
from studio.discover.alignment.inner_lists import fold_repeats
from studio.discover.alignment.pieces import PhraseGrouper, Piece
from studio.discover.alignment.sequence_alignment import align
from studio.discover.alignment.slot import REPEAT, Rows, TemplateSlot
from studio.discover.alignment.tokens import Token, tokenize
from studio.discover.limits import DEEPEST_RECORD, WIDEST_RECORD
from studio.discover.settings import DiscoverySettings
from studio.features import TEXT, PageStats
from studio.page import div_grid_of


class TemplateBuilder:
    def __init__(self, stats: PageStats, settings: DiscoverySettings, keywords: tuple[str, ...]) -> None:
        self.stats, self.settings = stats, settings
        self.grouper = PhraseGrouper(stats, settings, keywords)

    def slots(
        self, rows: Rows, leaders: tuple[int, ...] = (), depth: int = 0, in_link: bool = False
    ) -> list[TemplateSlot]:
        """The slots of these siblings. The other records are aligned against `leaders`, or else the fullest."""
        if depth > DEEPEST_RECORD or all(len(row) == 1 and row[0].tag is TEXT for row in rows.values()):
            return [TemplateSlot(TEXT, rows)] if rows else []
        pieces = self.grouper.pieces(rows, in_link)
        tokens = fold_repeats(pieces, tokenize(pieces, self.stats, self.settings.hint, in_link, is_record=not depth))
        width, places = align(list(tokens.values()), [tokens[number] for number in leaders if number in tokens])
        if width > WIDEST_RECORD:
            return [TemplateSlot(TEXT, rows)]
        slots = [TemplateSlot("") for _ in range(width)]
        for number, row in pieces.items():
            for piece, token, at in zip(row, tokens[number], places[tokens[number]], strict=True):
                _fill(slots[at], number, piece, token)
        if self.settings.tag_separators is None:
            slots = list(join_free_text(slots, len(rows)))
        for slot in slots:
            self._descend(slot, leaders, depth + 1, in_link or slot.tag == "a")
        return slots

    def grid_slots(self, rows: Rows, leaders: tuple[int, ...]) -> list[TemplateSlot]:
        """The slots of the rows of an ARIA grid or a table of `div`s, whose cells line up by their headings.

        Empty where the records are no such rows.
        """
        by_column: dict[int, Rows] = defaultdict(dict)
        for number, [first, *others] in rows.items():
            grid = None if others or first.tag is TEXT else div_grid_of(first.element, self.stats.page.div_grids)
            if grid is None or not (cells := grid.cells(first.element)):
                return []
            inside = {stats.node: stats for stats in first.below()}
            for at, cell in cells.items():
                if cell in inside and not inside[cell].hidden:
                    by_column[at][number] = [inside[cell]]
        slots = [TemplateSlot("", by_column[at], is_cell=True) for at in sorted(by_column)]
        for slot in slots:
            slot.tag = slot.first.tag
            self._descend(slot, leaders, 2, in_link=False)
        row_slot = TemplateSlot("", rows, slots)
        row_slot.tag = row_slot.first.tag
        return [row_slot]

    def _descend(self, slot: TemplateSlot, leaders: tuple[int, ...], depth: int, in_link: bool) -> None:
        if slot.tag is REPEAT:
            slot.children = self.slots(slot.cells, (), depth, in_link)
        elif slot.tag is not TEXT:
            inner = {number: cell[0].children for number, cell in slot.cells.items() if cell[0].children}
            slot.children = self.slots(inner, leaders, depth, in_link)
        elif self.settings.tag_separators is not None:
            slot.children = _addresses(slot.cells)


def _fill(slot: TemplateSlot, number: int, piece: Piece, token: Token) -> None:
    """Put one record's piece into its slot."""
    slot.tag, slot.is_cell = piece.tag, piece.tag in ("td", "th")
    slot.label = slot.label or token.label
    slot.look = slot.look or token.look
    if piece.tag is not REPEAT:
        slot.cells[number] = piece.nodes
    for copy in piece.copies:
        slot.cells[len(slot.owners)] = copy
        slot.owners.append(number)


def _addresses(cells: Rows) -> list[TemplateSlot]:
    """The first link and image of a phrase that the user's separators keep whole."""
    slots = {"img": TemplateSlot("img"), "a": TemplateSlot("a")}
    for number, cell in cells.items():
        for node in chain.from_iterable(member.below() for member in cell):
            if node.tag in slots and node.leaves:
                slots[node.tag].cells.setdefault(number, [node])
    return [slot for slot in slots.values() if slot.cells]
