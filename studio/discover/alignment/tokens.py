"""What alignment compares of each piece: its tag and signature, the label that it bears, and its sort of text."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import chain
from typing import NamedTuple

from studio.discover.alignment import weights
from studio.discover.alignment.pieces import Piece, Pieces, template_texts
from studio.features import TEXT, NodeStats, PageStats, Signature, ends_with_colon, split_label, without_colon
from studio.values import CURRENCY, DATE, NUMBER

Kind = tuple[str, tuple[str, ...]]  # A tag and its classes.

LONG_TEXT = 60  # Characters.
AMOUNT = "amount"  # The look of a price.
_AMOUNT = re.compile(rf"{CURRENCY} ?(?:{NUMBER})?|{NUMBER} ?{CURRENCY}")  # The sign may have an element of its own.
_LONGEST_FIGURE = 20  # Characters of an amount or a date.
_MOST_CAPTIONS = 6
_LATER_TEXTS = 4  # Of an element, searched for further labels.


class Token(NamedTuple):
    tag: str
    classes: tuple[str, ...] = ()
    shape: Signature = frozenset()
    label: str = ""  # Pieces with different labels are never one column.
    look: str = ""  # Its text where many records have the same, else the sort of text that it is.


Tokens = tuple[Token, ...]


def tokenize(pieces: Pieces, stats: PageStats, hint: str, in_link: bool, is_record: bool) -> dict[int, Tokens]:
    """A token for each piece of each record.

    `is_record`: these are the records' own nodes, of which the first has to line up whatever it starts with.
    """
    tokenizer = _Tokenizer(pieces, stats, hint, in_link)
    return {number: tokenizer.row(row, is_record) for number, row in pieces.items()}


class _Tokenizer:
    """Looks at all the records first, since a label is a text that recurs."""

    def __init__(self, pieces: Pieces, stats: PageStats, hint: str, in_link: bool) -> None:
        self.stats, self.hint, self.records = stats, hint, len(pieces)
        self.pieces = list(chain.from_iterable(pieces.values()))
        counts = Counter(chain.from_iterable({self._first_text(piece) for piece in row} for row in pieces.values()))
        self.template_texts = template_texts(counts, self.records)
        self.labels = self._headings(counts) | self._colon_labels(counts, in_link)  # By a piece's first text.
        self.captions = self._captions(pieces.values()) if max(map(len, pieces.values()), default=0) > 1 else set()
        self.label_holders = self._label_holders() if self.labels else set()

    def row(self, row: list[Piece], is_record: bool) -> Tokens:
        tokens = []
        handed_on = ""  # A label that stands alone also labels the piece after it.
        for piece in row:
            first, text = piece.nodes[0], self._first_text(piece)
            takes_no_label = first.links or _kind(piece) in self.label_holders or (is_record and len(row) == 1)
            own_label = "" if takes_no_label else self.labels.get(text, "")
            label = text if first.links and text in self.captions else own_label or handed_on
            handed_on = f"{own_label}:" if own_label and self._is_only_label(piece, own_label) else ""
            look = _sort_of_text(text, first.size)
            if text in self.template_texts and look != AMOUNT:
                look = text
            if self.hint and self.hint in self.stats.text_of(first, piece.nodes[-1]):
                look = self.hint
                if first.leaves <= 1 and len(row) > 1:
                    label = self.hint
            if piece.tag is TEXT:
                tokens.append(Token(TEXT, label=label, look=look))
            else:
                tokens.append(Token(piece.tag, first.classes, first.shape, label, look))
        return tuple(tokens)

    def _first_text(self, piece: Piece) -> str:
        start = piece.nodes[0].start
        return self.stats.texts[start] if start < piece.nodes[-1].end else ""

    def _headings(self, counts: Counter[str]) -> dict[str, str]:
        """The labels without a colon: texts that head a value in most records."""
        least = max(2, weights.TEMPLATE_HEADING * self.records)
        headings = {self._first_text(piece) for piece in self.pieces if _has_heading(piece)}
        return {text: text for text in headings if text and counts[text] >= least}

    def _colon_labels(self, counts: Counter[str], in_link: bool) -> dict[str, str]:
        """The labels with a colon that recur. A rare one counts only if it stands alone, or among other labels.

        <li>Weight: 3 kg</li> <li>Colour: oak</li>     labels
        <h3>Re: Desks</h3>                             the start of a few titles
        """
        labels = {text: _label(text) for text in counts if not in_link or ends_with_colon(text)}
        labelled = [(piece, text) for piece in self.pieces if labels.get(text := self._first_text(piece))]
        uses = Counter(labels[text] for _, text in labelled)
        kinds = Counter(map(_kind, self.pieces))
        labelled_kinds = Counter(_kind(piece) for piece, text in labelled if not ends_with_colon(text))
        found = {}
        for piece, text in labelled:
            count = uses[labels[text]]
            among_labels = 2 * labelled_kinds[_kind(piece)] > kinds[_kind(piece)]
            is_common = count >= weights.COMMON_LABEL * self.records
            if count >= max(2, weights.RARE_LABEL * self.records) and (
                is_common or ends_with_colon(text) or among_labels
            ):
                found[text] = labels[text]
        return found

    def _captions(self, rows: Iterable[list[Piece]]) -> set[str]:
        """The texts of links that are fields, of which a record may lack some. A tag always leads to the same page.

        <a href="/7/a.pdf">Agenda</a> <a href="/7/m.pdf">Minutes</a>
        <a href="/8/m.pdf">Minutes</a>
        """
        addresses = defaultdict(list)
        for piece in self.pieces:
            node = piece.nodes[0]
            if node.links == node.leaves == 1 and (text := self._first_text(piece)) in self.template_texts:
                link = next(inner for inner in node.below() if inner.tag == "a")
                addresses[text].append(link.element.attr("href"))
        captions = {text for text, found in addresses.items() if len(set(found)) == len(found) > 2}
        stand_together = any(len(captions.intersection(map(self._first_text, row))) > 1 for row in rows)
        return captions if stand_together and len(captions) <= _MOST_CAPTIONS else set()

    def _label_holders(self) -> set[Kind]:
        """The kinds of element that hold several labelled values, so that the first label is not their own."""
        kinds = Counter(map(_kind, self.pieces))
        holders = Counter(
            _kind(piece) for piece in self.pieces if piece.tag is not TEXT and self._has_later_label(piece)
        )
        return {kind for kind, count in holders.items() if count >= weights.SEVERAL_LABELS * kinds[kind]}

    def _has_later_label(self, piece: Piece) -> bool:
        second = piece.nodes[0].start + 1
        return any(map(_label, self.stats.texts[second : min(second + _LATER_TEXTS, piece.nodes[-1].end)]))

    def _is_only_label(self, piece: Piece, label: str) -> bool:
        has_one_text = piece.nodes[-1].end - piece.nodes[0].start == 1
        return has_one_text and without_colon(self._first_text(piece)).endswith(label)


def _kind(piece: Piece) -> Kind:
    return piece.tag, piece.nodes[0].classes


def _label(text: str) -> str:
    return split_label(text)[0]


def _has_heading(piece: Piece) -> bool:
    """Whether it is, or starts with, a cell or a term that heads a value."""
    return piece.tag in ("th", "dt") or (piece.tag in ("tr", "li", "div", "p") and _is_pair(piece.nodes[0]))


def _is_pair(node: NodeStats) -> bool:
    """Whether it holds one plain text and then a value."""
    if len(node.children) != 2:
        return False
    first, second = node.children
    return first.leaves == 1 and not first.links and second.leaves > 0


def _sort_of_text(text: str, size: int) -> str:
    if text.startswith(("http", "www.")):
        return "address"
    if size > LONG_TEXT:
        return "long"
    if size <= _LONGEST_FIGURE and _AMOUNT.fullmatch(text):
        return AMOUNT
    if size <= _LONGEST_FIGURE and DATE.fullmatch(text):
        return "date"
    return "figures" if text[:1].isdigit() or text[-1:].isdigit() else "words"
