"""The template that a list's records were made from: a tree of slots, some optional and some repeating."""

import re
from collections import Counter
from itertools import chain

from studio.discover.alignment import Sign, Signs, line_up
from studio.discover.limits import DEEPEST_RECORD
from studio.discover.nesting import REPEAT, fold_repeats
from studio.discover.outline import TEXT, Outline, Twig
from studio.discover.phrases import Phraser, Piece
from studio.discover.ragged import with_ragged_joined
from studio.discover.settings import Settings
from studio.discover.slot import Rows, Slot

_LABEL = re.compile(r"[\W\d]{0,4}([^\W\d][^:：\d]{0,30}?)\s*[:：](?!//)")


class Templater:
    def __init__(self, outline: Outline, settings: Settings, keywords: tuple[str, ...]) -> None:
        self.outline, self.settings = outline, settings
        self.phraser = Phraser(outline, settings, keywords)

    def slots(self, rows: Rows, leaders: tuple[int, ...] = (), depth: int = 0, in_link: bool = False) -> list[Slot]:
        """`leaders` are the records against which the others are aligned; by default, the fullest."""
        if depth > DEEPEST_RECORD or all(len(row) == 1 and row[0].tag is TEXT for row in rows.values()):
            return [Slot(TEXT, rows)] if rows else []
        pieces = self.phraser.pieces(rows, in_link)
        signs = fold_repeats(pieces, self._signs(pieces, in_link))
        width, places = line_up(list(signs.values()), [signs[number] for number in leaders if number in signs])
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

    def _signs(self, pieces: dict[int, list[Piece]], in_link: bool) -> dict[int, Signs]:
        texts = self.outline.texts
        starts = {n: [texts[p.twigs[0].start] if _has_text(p) else "" for p in row] for n, row in pieces.items()}
        counts = Counter(chain.from_iterable(map(set, starts.values())))
        labels = {text: found[1] for text in counts if (":" in text or "：" in text) and (found := _LABEL.match(text))}
        used = Counter(labels[text] for row in starts.values() for text in row if text in labels)
        labels = {
            text: label
            for text, label in labels.items()
            if used[label] >= max(2, len(pieces) / 10) and not (in_link and not text.endswith(":"))
        }
        usual = {text for text, count in counts.items() if count >= max(2, 0.3 * len(pieces))}
        return {number: self._row(row, starts[number], labels, usual) for number, row in pieces.items()}

    def _row(self, row: list[Piece], starts: list[str], labels: dict[str, str], usual: set[str]) -> Signs:
        signs, waiting, hint = [], "", self.settings.hint
        for piece, start in zip(row, starts, strict=True):
            first, last = piece.twigs[0], piece.twigs[-1]
            own = labels.get(start, "") if not first.links else ""
            if hint and hint in self.outline.text_of(first, last):
                own, start = hint, self.outline.text_of(first, last)
            # A label that stands alone also labels the piece after it.
            label, waiting = own or (waiting and f"{waiting}:"), own if _is_bare(start, first, last, own) else ""
            look = start if start in usual else _look(start, first.size)
            if piece.tag is TEXT:
                signs.append(Sign(TEXT, label=label, look=look))
            else:
                signs.append(Sign(piece.tag, first.classes, first.shape, label, look))
        return tuple(signs)


def _has_text(piece: Piece) -> bool:
    return piece.twigs[0].start < piece.twigs[-1].end


def _is_bare(text: str, first: Twig, last: Twig, label: str) -> bool:
    return bool(label) and last.end - first.start == 1 and text.rstrip(":： ").endswith(label.rstrip(":： "))


def _look(text: str, size: int) -> str:
    if text.startswith(("http", "www.")):
        return "address"
    return "long" if size > 60 else "figures" if text[:1].isdigit() or text[-1:].isdigit() else "words"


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
