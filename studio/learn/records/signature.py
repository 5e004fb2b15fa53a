"""What a record is made of, as the paths to its elements."""

import math
from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from studio.features import EMPHASIS, class_stems, elements, is_blank, short_text
from studio.learn.locations import ValueLocation
from studio.page import Element, Node, Text

Path = tuple[str, ...]
FORMATTING = frozenset({"font", "nobr", "center", "big"})  # Old pages leave these open, so they pile up.
_LOOKS = ("width", "size", "align", "colspan", "face", "cellpadding")
_LOOKED_AT = 80  # Elements of each record.


class Seed(NamedTuple):
    """An example record: its first element, its siblings up to its last value, and its values, the first one first."""

    start: Element
    members: tuple[Node, ...]
    places: tuple[ValueLocation, ...]
    names: tuple[str, ...] = ()


class Field(NamedTuple):
    """Where in its record a value is."""

    path: Path
    attribute: str | None

    def read(self, element: Element) -> str:
        return (element.attr(self.attribute) or "") if self.attribute else short_text(element, 12)


class Build(NamedTuple):
    paths: dict[Path, Element]
    size: float  # The logarithm of the length of its text.

    @classmethod
    def of(cls, members: Sequence[Node]) -> "Build":
        paths: dict[Path, Element] = {}
        path_of: dict[Node | None, Path] = {}
        for at, member in enumerate(elements(members)):
            path_of[member] = ("+", _step(member)) if at else ()
            paths.setdefault(path_of[member], member)
            for inner in islice(member.iter_elements(), _LOOKED_AT):
                path_of[inner] = path_of[inner.parent] + (() if _only_formats(inner) else (_step(inner),))
                paths.setdefault(path_of[inner], inner)
        return cls(paths, math.log2(8 + sum(len(short_text(one, 30)) for one in members if not is_blank(one))))

    def field(self, place: ValueLocation) -> Field:
        paths = {element: path for path, element in self.paths.items()}
        path = next((paths[one] for one in (place.element, *elements(place.element.ancestors)) if one in paths), ())
        return Field(path, place.attribute or ("src" if place.is_image else None))

    def find(self, path: Path) -> Element | None:
        """The element at that path, with or without emphasis around it."""
        if path in self.paths:
            return self.paths[path]
        alike = (one for known, one in self.paths.items() if known[-1:] == path[-1:] and _bare(known) == _bare(path))
        return next(alike, None)


def _bare(path: Path) -> list[str]:
    return [step for step in path[:-1] if step not in EMPHASIS]


def _step(element: Element) -> str:
    """Table cells are told apart by their place, since they all look alike."""
    if element.tag == "td":
        return f"td{slot_of(element)}"
    classes = class_stems(element)
    return f"{element.tag}.{min(classes)}" if classes else element.tag


def _only_formats(element: Element) -> bool:
    """Also a word in bold within a sentence, as search engines set the query."""
    tag, parent = element.tag, element.parent
    if tag in ("br", "script") or ((tag in FORMATTING or ":" in tag) and not class_stems(element)):
        return True
    if tag not in EMPHASIS:
        return False
    sides = (element.previous_sibling, element.next_sibling)
    in_sentence = all(isinstance(one, Text) and one.data.strip() for one in sides) and not element.select_one("a")
    return in_sentence or (isinstance(parent, Element) and parent.tag == "a")


def slot_of(element: Element) -> int:
    """Its place among the siblings of its tag, as far as the first few tell."""
    return sum(one.tag == element.tag for one in islice(elements(element.previous_siblings), 30))


def looks_of(element: Element) -> tuple[str | None, ...]:
    """The attributes by which old pages style it."""
    return tuple(map(element.attr, _LOOKS))
