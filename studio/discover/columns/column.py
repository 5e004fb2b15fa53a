"""One column of a proposed table."""

from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass, field, replace

from studio.cutting import Part
from studio.discover.alignment.slot import TemplateSlot
from studio.extract import clean
from studio.learn import ValueLocation
from studio.model import Step, ValueType

Line = tuple[TemplateSlot, ...]  # The elements around a slot, outermost first.


@dataclass(frozen=True, eq=False)
class TableColumn:
    """`places` and `texts` are by record. A column with `inner` columns is a list inside the record."""

    slot: TemplateSlot
    line: Line = ()
    places: dict[int, ValueLocation] = field(default_factory=dict)
    texts: dict[int, str] = field(default_factory=dict)
    kind: ValueType | None = None  # None: as the texts show.
    parts: tuple[Part, ...] = ()  # Cut from the place's text, one from the other.
    inner: tuple["TableColumn", ...] = ()
    merged: tuple["TableColumn", ...] = ()  # Further columns whose text joins its own.
    name: str = ""
    is_other_reading: bool = False  # Other columns give the parts of its text.
    is_group_heading: bool = False  # Several records share it, and it stands outside them.
    is_minor: bool = False  # It is offered only behind "more".

    @property
    def steps(self) -> tuple[Step, ...]:
        return tuple(part.step for part in self.parts)

    @property
    def is_address(self) -> bool:
        return self.kind in ("link", "image")

    @property
    def is_plain_list(self) -> bool:
        """Whether it is a list of values rather than of records."""
        return bool(self.inner) and self.inner[0].name == self.name

    @property
    def joins(self) -> bool:
        """Whether some record has several of the merged columns."""
        return bool(self.merged) and sum(len(each.places) for each in (self, *self.merged)) > len(self.texts)

    def cut(self, part: Part) -> "TableColumn":
        """The column of this part of its texts."""
        steps = [part.step]
        texts = {number: found[0] for number, text in self.texts.items() if (found := clean([text], steps))}
        return replace(self, texts=texts, parts=(*self.parts, part))

    def inside(self, tags: Set[str]) -> bool:
        """Whether an element around it has one of these tags."""
        return any(slot.tag in tags for slot in self.line)

    @property
    def count(self) -> int:
        """The number of records that have a value."""
        return len(self.texts or set(self.slot.owners))

    @property
    def values(self) -> "TableColumn":
        """The column that holds the texts: itself, or the items of a plain list."""
        return self.inner[0] if self.inner else self

    @property
    def in_cell(self) -> bool:
        """Whether it is all the text of a cell, in a record that is a table's row."""
        return self.slot.is_cell or any(slot.is_cell and slot in self.own for slot in self.line[:2])

    @property
    def has_own_cell(self) -> bool:
        """Whether a cell that is no heading holds this text and no other."""
        return self.slot.is_cell or any(slot.is_cell and slot.tag != "th" for slot in self.own)

    def has_own(self, tags: Set[str]) -> bool:
        """Whether an element with one of these tags holds this text and no other."""
        return any(slot.tag in tags for slot in self.own)

    @property
    def own(self) -> Line:
        """The elements that hold this text and no other."""
        at = len(self.line)
        while at and len(self.line[at - 1].text_slots) == 1:
            at -= 1
        return self.line[at:]

    @property
    def is_marked(self) -> bool:
        """Whether the page gives it an element with a class, and so calls it one field."""
        return any(slot.first.classes or slot.first.element.attr("itemprop") for slot in self.own)


def every_column(columns: Sequence[TableColumn]) -> Iterator[TableColumn]:
    """The columns and those inside them. A list of plain values counts once, as its values."""
    for column in columns:
        if not column.is_plain_list:
            yield column
        yield from every_column(column.inner)
