"""One node of a template."""

from dataclasses import dataclass, field

from studio.discover.outline import Twig

Rows = dict[int, list[Twig]]  # The siblings that each record has at one place.


@dataclass(eq=False)
class Slot:
    """An element, a phrase (TEXT), or a unit of siblings that repeats (REPEAT)."""

    tag: str
    cells: Rows = field(default_factory=dict)  # By record; in a repeat, by copy.
    children: list["Slot"] = field(default_factory=list)
    owners: list[int] = field(default_factory=list)  # Of a repeat: the record of each copy.
    label: str = ""
    look: str = ""

    @property
    def first(self) -> Twig:
        return next(iter(self.cells.values()))[0]
