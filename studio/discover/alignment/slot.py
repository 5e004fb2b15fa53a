"""One node of a template."""

from dataclasses import dataclass, field
from functools import cached_property

from studio.features import TEXT, NodeStats

REPEAT = "#repeat"
Rows = dict[int, list[NodeStats]]  # The siblings that each record has at one place.


@dataclass(eq=False)
class TemplateSlot:
    """An element, a phrase (TEXT), or a unit of siblings that repeats (REPEAT)."""

    tag: str
    cells: Rows = field(default_factory=dict)  # By record; in a repeat, by copy.
    children: list["TemplateSlot"] = field(default_factory=list)
    owners: list[int] = field(default_factory=list)  # Of a repeat: the record of each copy.
    label: str = ""
    look: str = ""
    is_cell: bool = False  # Of a table, whatever its tag.

    @cached_property
    def text_slots(self) -> list["TemplateSlot"]:
        """The phrases and repeats inside it. Not to be asked before its children are known."""
        return [
            inner for slot in self.children for inner in ([slot] if slot.tag in (TEXT, REPEAT) else slot.text_slots)
        ]

    @property
    def first(self) -> NodeStats:
        return next(iter(self.cells.values()))[0]
