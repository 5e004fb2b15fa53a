"""An element's place in its record: the plainest reading of an example, against which the learnt rule is checked."""

from itertools import islice
from typing import NamedTuple

from studio.cutting import squashed
from studio.features import class_stems
from studio.learn.doubts.weights import LIMITS
from studio.page import Element, Node


class Place(NamedTuple):
    """The second of three `span.fact`, say."""

    tag: str
    classes: tuple[str, str]  # The first of its own, and of its parent.
    nth: int
    among: int

    def find(self, record: Node) -> Element | None:
        """Return the element at this place, if the record has as many of its kind."""
        kind = _of_kind(record, self.tag, self.classes)
        return kind[self.nth] if 0 <= self.nth < len(kind) == self.among else None


def place_of(element: Element, record: Node) -> Place:
    """Return the element's place. If it lies outside the record, no record has that place."""
    tag, classes = element.tag, _classes(element)
    kind = _of_kind(record, tag, classes)
    return Place(tag, classes, kind.index(element) if element in kind else -1, len(kind))


def places_with_text(record: Node, text: str) -> set[Place]:
    """Return the places of the record's elements whose whole text this is."""
    wanted = squashed(text)
    inside = islice(record.iter_elements(), int(LIMITS["elements"]))
    return {place_of(element, record) for element in inside if squashed(element.text) == wanted}


def _of_kind(record: Node, tag: str, classes: tuple[str, str]) -> list[Element]:
    return [element for element in record.iter_elements(tag) if _classes(element) == classes]


def _classes(element: Element) -> tuple[str, str]:
    return _first_class(element), _first_class(element.parent) if isinstance(element.parent, Element) else ""


def _first_class(element: Element) -> str:
    """Return the class that is written first, unless it is generated or a state. Later ones often only modify it."""
    first = next(iter((element.attr("class") or "").split()), "")
    return first if first in class_stems(element) else ""
