"""What alignment may know of each piece: its tag and shape, the label that it bears, and its sort of text."""

import re
from collections import Counter
from itertools import chain

from studio.discover.alignment.pieces import Piece
from studio.discover.alignment.sequences import Token, Tokens
from studio.features import TEXT, NodeStats, PageStats

Pieces = dict[int, list[Piece]]

_LABEL = re.compile(r"[\W\d]{0,4}([^\W\d][^:：\d]{0,30}?)\s*[:：](?!//)")


def tokenize(pieces: Pieces, stats: PageStats, hint: str, in_link: bool, is_record: bool) -> dict[int, Tokens]:
    """`is_record`: these are the records' own nodes, of which the first has to line up whatever it starts with."""
    tokenizer = _Tokenizer(pieces, stats, hint, in_link)
    return {number: tokenizer.row(row, is_record) for number, row in pieces.items()}


class _Tokenizer:
    def __init__(self, pieces: Pieces, stats: PageStats, hint: str, in_link: bool) -> None:
        self.stats, self.hint = stats, hint
        every = list(chain.from_iterable(pieces.values()))
        counts = Counter(chain.from_iterable({self._start(piece) for piece in row} for row in pieces.values()))
        self.usual = {text for text, count in counts.items() if count >= max(2, 0.3 * len(pieces))}
        labels = {text: label for text in counts if (label := _label(text)) and (not in_link or text[-1] == ":")}
        labels = self._recurring(labels, every, len(pieces))
        headings = {self._start(piece) for piece in every if _has_heading(piece)}
        self.labels = {text: text for text in headings if text and counts[text] >= max(2, 0.6 * len(pieces))}
        self.labels |= labels
        self.holders = self._holders(every) if self.labels else set()

    def row(self, row: list[Piece], is_record: bool) -> Tokens:
        tokens, waiting = [], ""
        for piece in row:
            first, start = piece.nodes[0], self._start(piece)
            is_free = first.links or _kind(piece) in self.holders or (is_record and len(row) == 1)
            own = "" if is_free else self.labels.get(start, "")
            look = start if start in self.usual else _look(start, first.size)
            # A label that stands alone also labels the piece after it.
            label, waiting = own or (waiting and f"{waiting}:"), own if self._is_bare(piece, own) else ""
            if self.hint and self.hint in self.stats.text_of(first, piece.nodes[-1]):
                look, label = self.hint, self.hint if first.leaves <= 1 and len(row) > 1 else label
            is_text = piece.tag is TEXT
            tokens.append(
                Token(TEXT, label=label, look=look)
                if is_text
                else Token(piece.tag, first.classes, first.shape, label, look)
            )
        return tuple(tokens)

    def _start(self, piece: Piece) -> str:
        start = piece.nodes[0].start
        return self.stats.texts[start] if start < piece.nodes[-1].end else ""

    def _recurring(self, labels: dict[str, str], every: list[Piece], rows: int) -> dict[str, str]:
        """A few titles may start alike, as in "Re: ...". So a rare label counts only alone, or among other labels."""
        labelled = [(piece, start) for piece in every if (start := self._start(piece)) in labels]
        used = Counter(labels[start] for _, start in labelled)
        kinds, with_label = (
            Counter(map(_kind, every)),
            Counter(_kind(piece) for piece, start in labelled if start[-1] not in ":："),
        )
        return {
            start: label
            for piece, start in labelled
            if used[label := labels[start]] >= max(2, rows / 10)
            and (
                used[label] >= rows / 3
                or start.endswith((":", "："))
                or 2 * with_label[_kind(piece)] > kinds[_kind(piece)]
            )
        }

    def _holders(self, every: list[Piece]) -> set[tuple[str, tuple[str, ...]]]:
        """The kinds of element that hold several labelled values, so that the first label is not their own."""
        kinds = Counter(map(_kind, every))
        laters = ((piece, self.stats.texts[piece.nodes[0].start + 1 : piece.nodes[-1].end]) for piece in every)
        several = Counter(_kind(piece) for piece, texts in laters if any(map(_label, texts[:4])))
        return {kind for kind, count in several.items() if count >= 0.3 * kinds[kind] and kind[0] is not TEXT}

    def _is_bare(self, piece: Piece, label: str) -> bool:
        is_single = piece.nodes[-1].end - piece.nodes[0].start == 1
        return bool(label) and is_single and self._start(piece).rstrip(":： ").endswith(label)


def _kind(piece: Piece) -> tuple[str, tuple[str, ...]]:
    return piece.tag, piece.nodes[0].classes


def _label(text: str) -> str:
    found = (":" in text or "：" in text) and _LABEL.match(text)
    return found[1] if found else ""


def _has_heading(piece: Piece) -> bool:
    """It is or starts with a cell or a term that heads a value, with no colon."""
    return piece.tag in ("th", "dt") or (piece.tag in ("tr", "li", "div", "p") and _is_pair(piece.nodes[0]))


def _is_pair(node: NodeStats) -> bool:
    return (
        len(node.children) == 2
        and node.children[0].leaves == 1
        and not node.children[0].links
        and node.children[1].leaves > 0
    )


def _look(text: str, size: int) -> str:
    if text.startswith(("http", "www.")):
        return "address"
    return "long" if size > 60 else "figures" if text[:1].isdigit() or text[-1:].isdigit() else "words"
