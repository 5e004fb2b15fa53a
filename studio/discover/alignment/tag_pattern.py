"""A list's template as a regular expression over tags: one to read, and one to run on the page's HTML."""

import html
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import reduce

from studio.cutting import Part
from studio.discover.alignment.slot import REPEAT, TemplateSlot
from studio.discover.columns.edits import every_column
from studio.discover.columns.from_slots import TableColumn
from studio.discover.columns.table import Table
from studio.features import SKIPPED, TEXT
from studio.page.images import LAZY_SOURCES

_VOID = frozenset({"area", "br", "col", "embed", "hr", "img", "input", "link", "meta", "source", "track", "wbr"})
_REST = r"""(?:[^>"']++|"[^"]*+"|'[^']*+')*+>"""  # Of a start tag, whose attributes may hold a ">".
_HIDDEN = r"(?=[^>]*(?:\shidden\b|display\s*:\s*none|visibility\s*:\s*hidden))"
_UNREAD = rf"<!--.*?-->|<(?:{'|'.join(sorted(SKIPPED - _VOID))})\b.*?</(?:{'|'.join(sorted(SKIPPED - _VOID))})>"
_EMPTY = rf"<(?:{'|'.join(sorted(_VOID))})\b{_REST}"
# What may stand between two parts of a record: space, punctuation, scripts, and elements with no text to see.
_DEFINITIONS = (
    rf"(?s)(?(DEFINE)(?P<_element>{_EMPTY}|<\w{_REST}(?>[^<]+|{_UNREAD}|(?&_element))*+</[^>]+>)"
    rf"(?P<_gap>(?>&nbsp;|&amp;|&[lg]t;|[^\w<]|_|{_UNREAD}|{_EMPTY}|<\w{_HIDDEN}{_REST}(?>[^<]+|(?&_element))*+</[^>]+>"
    rf"|<\w{_REST}(?&_gap)*+</[^>]+>)))"
)
_GAP = "(?&_gap)*?"


class TagPattern:
    def __init__(self, table: Table, many: bool = True) -> None:
        self.table, self.many = table, many
        self._columns: dict[int, list[TableColumn]] = defaultdict(list)
        for column in every_column(table.columns):
            for source in (column, *column.merged) if not column.inner else ():
                # By the cells, which an element shares with the column that reads it whole.
                self._columns[id(source.slot.cells)].append(column)

    @property
    def readable(self) -> str:
        """Such as `( <li> {title} ( <i> {note} </i> )? </li> )+`."""
        inner = " ".join(self._words(self.table.template, len(self.table.aligned)))
        return f"( {inner} )+" if self.many else inner

    @property
    def pattern(self) -> str:
        """Matches one record, with a named group for each column. For the `regex` package and PCRE."""
        return _DEFINITIONS + self._sequence(self.table.template, len(self.table.aligned), first=True)

    def _words(self, slots: Sequence[TemplateSlot], count: int) -> Iterator[str]:
        for slot in slots:
            inner = list(self._words(slot.children, len(slot.cells)))
            names = [f"{{{column.name}}}" for column in self._columns[id(slot.cells)] if not column.is_address]
            if slot.tag is REPEAT:
                yield from ("(", *inner, ")+" if len(set(slot.owners)) == count else ")*")
                continue
            address = "".join(
                f" {_attribute(slot)}={{{c.name}}}" for c in self._columns[id(slot.cells)] if c.is_address
            )
            words = [f"<{slot.tag}{address}>", *(names or inner), f"</{slot.tag}>"][: 1 if slot.tag in _VOID else None]
            words = (names or ["text"]) if slot.tag is TEXT else words
            yield from words if len(slot.cells) == count else ("(", *words, ")?")

    def _sequence(self, slots: Sequence[TemplateSlot], count: int, first: bool = False) -> str:
        pieces: list[str] = []
        for slot in slots:
            gap = "" if first and not pieces else _GAP
            if slot.tag is REPEAT:
                times = "+" if len(set(slot.owners)) == count else "*"
                pieces.append(f"(?:{self._sequence(slot.children, len(slot.cells))}){times}")
            else:
                piece = gap + (self._phrase(slot) if slot.tag is TEXT else self._element(slot))
                pieces.append(piece if len(slot.cells) == count else f"(?:{piece})?")
        return "".join(pieces)

    def _element(self, slot: TemplateSlot) -> str:
        columns = self._columns[id(slot.cells)]
        classes = set.intersection(*(set((c[0].element.attr("class") or "").split()) for c in slot.cells.values()))
        start = rf"<{re.escape(slot.tag)}\b"
        start += rf"""(?=[^>]*\sclass=["']?[^"'>]*?(?<![\w-]){_escaped(min(classes))}(?![\w-]))""" if classes else ""
        for column in (column for column in columns if column.is_address):
            start += rf"""(?=[^>]*\s{_attribute(slot)}="(?P<{group_name(column.name)}>[^"]*)"|)"""
        if slot.tag in _VOID:
            return start + _REST
        end = f"</{re.escape(slot.tag)}>"
        texts = "".join(_capture(column, f"(?:(?!{end}).)") for column in columns if not column.is_address)
        label = rf"(?=(?:\s|<[^>]*>)*[\W\d]*{_escaped(slot.label)})" if slot.label and slot.label[-1] != ":" else ""
        return f"{start}{_REST}{label}{texts}{self._sequence(slot.children, len(slot.cells))}{_GAP}{end}"

    def _phrase(self, slot: TemplateSlot) -> str:
        inside = {node.tag for cell in slot.cells.values() for member in cell for node in member.below()} - {TEXT}
        unit = rf"(?:[^<]|<!--.*?-->|</?(?:{'|'.join(sorted(map(re.escape, inside | {'wbr'})))})\b{_REST})"
        captures = "".join(_capture(column, unit) for column in self._columns[id(slot.cells)])
        return rf"(?={unit}*?[^\W_]){captures}{unit}+"


def group_name(name: str) -> str:
    """A column's name as that of a group."""
    return re.sub(r"\W", "_", name)


def _capture(column: TableColumn, unit: str) -> str:
    part = reduce(Part.narrowed, column.parts, Part())
    return f"(?={part.expression(unit, f'(?!{unit})', f'?P<{group_name(column.name)}>', html_text=True)}|)"


def _attribute(slot: TemplateSlot) -> str:
    if slot.tag != "img":
        return "href"
    image = slot.first.element
    return next((name for name in LAZY_SOURCES if image.attr(name)), "src")


def _escaped(text: str) -> str:
    return re.escape(html.escape(text, quote=False))
