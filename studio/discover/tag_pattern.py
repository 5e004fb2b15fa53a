"""A list's template as a regular expression over tags: one to read, and one to run on the page's HTML."""

import html
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import reduce

from studio.cutting import Part
from studio.discover.alignment.slot import REPEAT, TemplateSlot
from studio.discover.columns.column import TableColumn, every_column
from studio.discover.columns.table import Table
from studio.errors import StudioError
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
            if not column.inner:
                for source in (column, *column.merged):
                    # By the cells, which an element shares with the column that reads it whole.
                    self._columns[id(source.slot.cells)].append(column)

    @property
    def readable(self) -> str:
        """The template in short, such as `( <li> {title} ( <i> {note} </i> )? </li> )+`."""
        inner = " ".join(self._words(self.table.template, len(self.table.aligned)))
        return f"( {inner} )+" if self.many else inner

    @property
    def pattern(self) -> str:
        """An expression for the `regex` package or PCRE that matches one record, with a group for each column."""
        if self.table.records[0][0].is_data:
            raise StudioError("a list in JSON or XML has no pattern of tags; its wrapper names the keys")
        return _DEFINITIONS + self._sequence(self.table.template, len(self.table.aligned), first=True)

    def _words(self, slots: Sequence[TemplateSlot], count: int) -> Iterator[str]:
        """The words of the readable form, for slots that `count` records or copies could have."""
        for slot in slots:
            if slot.tag is REPEAT:
                yield from ("(", *self._words(slot.children, len(slot.cells)), f"){_times(slot, count)}")
            elif len(slot.cells) == count:
                yield from self._slot_words(slot)
            else:
                yield from ("(", *self._slot_words(slot), ")?")

    def _slot_words(self, slot: TemplateSlot) -> list[str]:
        columns = self._columns[id(slot.cells)]
        names = [f"{{{column.name}}}" for column in columns if not column.is_address]
        if slot.tag is TEXT:
            return names or ["text"]
        addresses = "".join(f" {_attribute(slot)}={{{column.name}}}" for column in columns if column.is_address)
        start = f"<{slot.tag}{addresses}>"
        if slot.tag in _VOID:
            return [start]
        return [start, *(names or self._words(slot.children, len(slot.cells))), f"</{slot.tag}>"]

    def _sequence(self, slots: Sequence[TemplateSlot], count: int, first: bool = False) -> str:
        pieces: list[str] = []
        for slot in slots:
            gap = "" if first and not pieces else _GAP
            if slot.tag is REPEAT:
                pieces.append(f"(?:{self._sequence(slot.children, len(slot.cells))}){_times(slot, count)}")
            else:
                piece = gap + (self._phrase(slot) if slot.tag is TEXT else self._element(slot))
                pieces.append(piece if len(slot.cells) == count else f"(?:{piece})?")
        return "".join(pieces)

    def _element(self, slot: TemplateSlot) -> str:
        columns = self._columns[id(slot.cells)]
        start = rf"<{re.escape(slot.tag)}\b{_shared_class(slot)}"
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


def _times(repeat: TemplateSlot, count: int) -> str:
    """The quantifier of a repeat: "+" if each of `count` records has a copy."""
    return "+" if len(set(repeat.owners)) == count else "*"


def _shared_class(slot: TemplateSlot) -> str:
    """A look-ahead for one class that the slot has in every record, if there is any."""
    classes = set.intersection(*(set((cell[0].element.attr("class") or "").split()) for cell in slot.cells.values()))
    if not classes:
        return ""
    return rf"""(?=[^>]*\sclass=["']?[^"'>]*?(?<![\w-]){_escaped(min(classes))}(?![\w-]))"""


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
