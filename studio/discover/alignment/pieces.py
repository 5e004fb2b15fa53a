"""Siblings to pieces. A text and the emphasis inside it, such as a search's marked hits, are one piece.

<p>An <b>oak</b> desk</p>   <p>Desk of <b>oak</b></p>      emphasis: it wanders within the text
<p>Desk <b>$12</b></p>      <p>Shelf <b>$30</b></p>        a field: it has one place in every record
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from studio.discover.alignment import weights
from studio.discover.alignment.slot import Rows
from studio.discover.settings import DiscoverySettings
from studio.features import TEXT, TEXT_STYLES, NodeStats, PageStats, ends_with_colon, is_amount
from studio.page import BLOCKS
from studio.values import CURRENCY_SIGNS

_APART = BLOCKS | {"img", "button", "label", "time", "del", TEXT}  # Never a part of the text around them.
_SHORTEST_STEM, _ENDING = 4, 2  # Letters of a keyword.


@dataclass(slots=True)
class Piece:
    """An element, or with the tag TEXT a phrase of one or more siblings."""

    tag: str
    nodes: list[NodeStats]
    copies: Sequence[list[NodeStats]] = ()  # Of a unit that repeats.


Pieces = dict[int, list[Piece]]  # By record.


class _Inline(NamedTuple):
    """An inline element among its siblings."""

    node: NodeStats
    row: list[NodeStats]
    at: int

    @property
    def neighbours(self) -> list[NodeStats]:
        return self.row[max(0, self.at - 1) : self.at] + self.row[self.at + 1 : self.at + 2]

    @property
    def leads(self) -> bool:
        return not any(node.size for node in self.row[: self.at])

    def prose_sides(self, template: set[str]) -> int:
        """On how many sides it has words that are data."""
        return sum(node.tag is TEXT and node.size > 0 and node.text not in template for node in self.neighbours)


class PhraseGrouper:
    """Decides for all the records at once, since only their differences tell emphasis from fields."""

    def __init__(self, stats: PageStats, settings: DiscoverySettings, keywords: tuple[str, ...]) -> None:
        self.stats = stats
        self.separators = settings.tag_separators
        self.stems = tuple(word[: max(_SHORTEST_STEM, len(word) - _ENDING)] for word in keywords)

    def pieces(self, rows: Rows, in_link: bool) -> Pieces:
        """The pieces of each record's siblings."""
        rows = _unwrapped(rows)
        has_inline = any(node.tag not in _APART for row in rows.values() for node in row)
        joined = self._joined(rows, in_link) if has_inline else set()
        joined = {node for node in joined if not _is_marked_price(node)}
        if self.separators is not None:
            joined = {node for row in rows.values() for node in row if self._joins_despite_separators(node, joined)}
        return {number: list(_grouped(row, joined)) for number, row in rows.items()}

    def _joins_despite_separators(self, node: NodeStats, joined: set[NodeStats]) -> bool:
        """Whether the node is a part of the text around it, where the user has named the tags that part values."""
        if not self.separators:
            return node.tag is not TEXT
        if node.tag is TEXT or node.tag in self.separators:
            return node in joined and self._is_hit(node)
        return next(node.element.iter_elements(self.separators), None) is None

    def _joined(self, rows: Rows, in_link: bool) -> set[NodeStats]:
        """The inline elements that are a part of the text around them."""
        inlines = [_Inline(node, row, at) for row in rows.values() for at, node in enumerate(row) if _is_inline(node)]
        if in_link and any(len(row) > 1 for row in rows.values()):
            nodes = [inline.node for inline in inlines]
            fields = self._field_classes(nodes, len(rows))
            return {node for node in nodes if node.classes not in fields}
        texts = Counter(text for row in rows.values() for text in {node.text for node in row if node.tag is TEXT})
        if not texts:
            return set()
        template = template_texts(texts, len(rows))
        by_kind = defaultdict(list)
        for inline in inlines:
            if not self._is_label_or_its_value(inline):
                by_kind[inline.node.tag, inline.node.classes, inline.node.links > 0].append(inline)
        return {node for alike in by_kind.values() for node in self._emphasis(alike, len(rows), template)}

    def _field_classes(self, nodes: list[NodeStats], records: int) -> set[tuple[str, ...]]:
        """Within a link, the classes of elements that are values of their own, such as a date after the title."""
        hits = {node.classes for node in nodes if self._is_hit(node)}
        counts = Counter(node.classes for node in nodes if node.classes and node.classes not in hits)
        per_parent = Counter((node.parent, node.classes) for node in nodes)
        repeated = {classes for (_, classes), count in per_parent.items() if count > 1}
        return {classes for classes, count in counts.items() if count >= weights.FIELD_IN_LINK * records} - repeated

    def _emphasis(self, alike: list[_Inline], records: int, template: set[str]) -> Iterator[NodeStats]:
        """Of inline elements of one kind, those that fall anywhere in a text and not at one place in every record."""
        inside = {inline.node for inline in alike if inline.prose_sides(template) == 2}
        texts = {self.stats.text_of(inline.node).casefold() for inline in alike}
        wanders = bool(inside) and (not _is_steady(alike, records) or len(texts) == 1 or all(map(self._is_hit, inside)))
        is_leading_field = len(texts) > 2 and sum(inline.leads for inline in alike) >= weights.STEADY * records
        is_mostly_inside = 2 * len(inside) >= len(alike)
        for inline in alike:
            node = inline.node
            if is_leading_field and inline.leads:
                continue
            if node.links:
                joins = wanders and (node in inside or (is_mostly_inside and inline.prose_sides(template) > 0))
            elif not node.size:
                joins = self.stats.text_of(node) not in set(CURRENCY_SIGNS)
            elif len(inline.row) == 1:
                joins = wanders
            else:
                touches_text = any(other.tag in (TEXT, node.tag) for other in inline.neighbours)
                joins = touches_text and (wanders or self._is_hit(node))
            if joins:
                yield node

    def _is_hit(self, node: NodeStats) -> bool:
        """Whether all its words are keywords of the search."""
        words = self.stats.text_of(node).casefold().split()
        return bool(words) and all(word.startswith(self.stems) for word in words)

    def _is_label_or_its_value(self, inline: _Inline) -> bool:
        node, row, at = inline
        if ends_with_colon(self.stats.text_of(node)):
            return True
        follows_label = at > 0 and ends_with_colon(row[at - 1].text)
        sentence_goes_on = at + 1 < len(row) and row[at + 1].text[:1].islower()
        return follows_label and not sentence_goes_on and not self._is_hit(node)


def template_texts(counts: Counter[str], records: int) -> set[str]:
    """The texts that so many records have that they are likely to be the template's."""
    return {text for text, count in counts.items() if count >= max(2, weights.TEMPLATE_TEXT * records)}


def _is_marked_price(node: NodeStats) -> bool:
    """Whether it is a price with a class, which is a field even among words: `4 offers from <b class="p">$16</b>`."""
    return any(inner.classes for inner in node.below()) and is_amount(node.element)


def _is_steady(alike: list[_Inline], records: int) -> bool:
    """Whether most records have the same number of these elements."""
    per_record = Counter(id(inline.row) for inline in alike)
    return max(Counter(per_record.values()).values()) >= weights.STEADY * records


def _is_inline(node: NodeStats) -> bool:
    """Whether it is an inline element with only text and emphasis inside."""
    return node.tag is not TEXT and all(inner.tag is TEXT or inner.tag not in _APART for inner in node.below())


def _unwrapped(rows: Rows) -> Rows:
    """The rows without the styling that is wrapped around all of a record's content, in some records only."""
    only_tags = {row[0].tag if len(row) == 1 else None for row in rows.values()}
    return rows if len(only_tags) == 1 else {number: _innermost(row) for number, row in rows.items()}


def _innermost(row: list[NodeStats]) -> list[NodeStats]:
    while len(row) == 1 and _is_mere_styling(row[0]):
        row = row[0].children
    return row


def _is_mere_styling(node: NodeStats) -> bool:
    return node.tag in TEXT_STYLES and not node.classes and (node.links > 0 or not _is_inline(node))


def _grouped(row: list[NodeStats], joined: set[NodeStats]) -> Iterator[Piece]:
    """One row's pieces. Empty elements are left out, but for the breaks and cells by which values keep their places."""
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
