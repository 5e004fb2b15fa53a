"""Siblings to pieces. A text and the emphasis inside it, such as a search's marked hits, are one piece."""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from studio.discover.alignment.slot import Rows
from studio.discover.settings import DiscoverySettings
from studio.features import TEXT, TEXT_STYLES, NodeStats, PageStats
from studio.page import BLOCKS

_APART = BLOCKS | {"img", "button", "label", "time", "del", TEXT}  # Never a part of the text around them.
_COLONS = (":", "：")


@dataclass(slots=True)
class Piece:
    """An element, or with the tag TEXT a phrase of one or more siblings."""

    tag: str
    nodes: list[NodeStats]
    copies: Sequence[list[NodeStats]] = ()  # Of a unit that repeats.


class PhraseGrouper:
    """Decides for all the records at once, since only their differences tell emphasis from fields."""

    def __init__(self, stats: PageStats, settings: DiscoverySettings, keywords: tuple[str, ...]) -> None:
        self.stats = stats
        self.separators = settings.tag_separators
        self.stems = tuple(word[: max(4, len(word) - 2)] for word in keywords)

    def pieces(self, rows: Rows, in_link: bool) -> dict[int, list[Piece]]:
        rows = _unwrapped(rows)
        inline = any(node.tag not in _APART for row in rows.values() for node in row)
        joined = self._joined(rows, in_link) if inline else set()
        if self.separators is not None:
            joined = {node for row in rows.values() for node in row if self._is_joined(node, joined)}
        return {number: list(_grouped(row, joined)) for number, row in rows.items()}

    def _is_joined(self, node: NodeStats, joined: set[NodeStats]) -> bool:
        """Under the user's tag separators."""
        assert self.separators is not None
        if node.tag is TEXT or node.tag in self.separators:
            return node in joined and self._is_hit(node)
        return next(node.element.iter_elements(self.separators), None) is None if self.separators else True

    def _joined(self, rows: Rows, in_link: bool) -> set[NodeStats]:
        marks = [(row, at) for row in rows.values() for at, node in enumerate(row) if _is_mark(node)]
        if in_link and any(len(row) > 1 for row in rows.values()):
            fields = self._fields([row[at] for row, at in marks], len(rows))
            return {row[at] for row, at in marks if row[at].classes not in fields}
        if not any(node.tag is TEXT for row in rows.values() for node in row):
            return set()
        usual = _usual_texts(rows)
        by_kind = defaultdict(list)
        for row, at in marks:
            if not self._is_label(row, at):
                by_kind[row[at].tag, row[at].classes, row[at].links > 0].append((row, at))
        return {node for found in by_kind.values() for node in self._emphasis(found, len(rows), usual)}

    def _fields(self, marks: list[NodeStats], rows: int) -> set[tuple[str, ...]]:
        """Within a link, the classes of the marks that are values of their own, such as a date after the title."""
        hits = {node.classes for node in marks if self._is_hit(node)}
        counts = Counter(node.classes for node in marks if node.classes and node.classes not in hits)
        twice = {classes for (_, classes), n in Counter((t.parent, t.classes) for t in marks).items() if n > 1}
        return {classes for classes, count in counts.items() if count >= 0.5 * rows and classes not in twice}

    def _emphasis(self, found: list[tuple[list[NodeStats], int]], rows: int, usual: set[str]) -> Iterator[NodeStats]:
        """Of the marks of one kind: those that fall anywhere in a text, rather than at one place in every record."""
        inside = {row[at] for row, at in found if _is_prose(row, at - 1, usual) and _is_prose(row, at + 1, usual)}
        steady = max(Counter(Counter(id(row) for row, _ in found).values()).values()) >= 0.8 * rows
        texts = {self.stats.text_of(row[at]).casefold() for row, at in found}
        wanders = bool(inside) and (not steady or len(texts) == 1 or all(map(self._is_hit, inside)))
        leads = sum(not any(node.size for node in row[:at]) for row, at in found) >= 0.8 * rows
        for row, at in found:
            node = row[at]
            if leads and len(texts) > 2 and not any(other.size for other in row[:at]):
                continue
            if node.links:
                beside = _is_prose(row, at - 1, usual) or _is_prose(row, at + 1, usual)
                belongs = wanders and (node in inside or (beside and 2 * len(inside) >= len(found)))
            elif not node.size:
                belongs = not _is_currency(self.stats.text_of(node))
            elif len(row) == 1:
                belongs = wanders
            else:
                belongs = (wanders or self._is_hit(node)) and _touches_text(row, at)
            if belongs:
                yield node

    def _is_hit(self, node: NodeStats) -> bool:
        words = self.stats.text_of(node).casefold().split()
        return bool(words) and all(word.startswith(self.stems) for word in words)

    def _is_label(self, row: list[NodeStats], at: int) -> bool:
        """Or the value after one."""
        own, before = self.stats.text_of(row[at]), row[at - 1].text if at else ""
        goes_on = row[at + 1 : at + 2] and row[at + 1].text[:1].islower()
        return own.endswith(_COLONS) or (before.endswith(_COLONS) and not goes_on and not self._is_hit(row[at]))


def _usual_texts(rows: Rows) -> set[str]:
    """Those that many records have, and so are likely to be the template's."""
    counts = Counter(text for row in rows.values() for text in {node.text for node in row if node.tag is TEXT})
    return {text for text, count in counts.items() if count >= max(2, 0.3 * len(rows))}


def _is_mark(node: NodeStats) -> bool:
    """An inline element with only text and emphasis inside."""
    return node.tag is not TEXT and all(inner.tag is TEXT or inner.tag not in _APART for inner in node.below())


def _unwrapped(rows: Rows) -> Rows:
    """Without the styling that is wrapped around all of a record's content, in some records only."""
    if len({len(row) == 1 and row[0].tag for row in rows.values()}) == 1:
        return rows
    return {number: _innermost(row) for number, row in rows.items()}


def _innermost(row: list[NodeStats]) -> list[NodeStats]:
    while len(row) == 1 and row[0].tag in TEXT_STYLES and not row[0].classes and (row[0].links or not _is_mark(row[0])):
        row = row[0].children
    return row


def _is_currency(text: str) -> bool:
    return len(text) == 1 and unicodedata.category(text) == "Sc"


def _is_prose(row: list[NodeStats], at: int, usual: set[str]) -> bool:
    return 0 <= at < len(row) and row[at].tag is TEXT and row[at].size > 0 and row[at].text not in usual


def _touches_text(row: list[NodeStats], at: int) -> bool:
    return any(node.tag in (TEXT, row[at].tag) for node in row[max(0, at - 1) : at] + row[at + 1 : at + 2])


def _grouped(row: list[NodeStats], joined: set[NodeStats]) -> Iterator[Piece]:
    """Empty elements are left out, but for the breaks and cells by which values keep their places."""
    phrase: list[NodeStats] = []
    for node in row:
        if node.tag is TEXT or node in joined:
            phrase.append(node)
        elif node.leaves or node.tag in BLOCKS:
            if any(member.leaves for member in phrase):
                yield Piece(TEXT, phrase)
            phrase = []
            if not node.hidden and (node.leaves or node.tag in ("br", "td", "th")):
                yield Piece(node.tag, [node])
    if any(member.leaves for member in phrase):
        yield Piece(TEXT, phrase)
