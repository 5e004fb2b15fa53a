"""What a record is made of, as the paths of tags and classes that lead to its elements."""

import math
from collections.abc import Hashable, Sequence, Set
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from studio.features import EMPHASIS, class_stems, elements, is_blank, short_text
from studio.page import Element, Node, Text
from studio.segment.examples import Value

Path = tuple[str, ...]
FORMATTING = frozenset({"font", "nobr", "center", "big"})  # Old pages leave these open, so they pile up.
_WRAPPERS = frozenset({"p", "span"})
_PRESENTATION = ("width", "size", "align", "colspan", "face", "cellpadding")
_ELEMENTS = 80  # Of each record, that are looked at.
_SIBLINGS = 30  # Before an element, that are counted.


class ValuePath(NamedTuple):
    """Where in its record a value is."""

    path: Path
    attribute: str | None

    def read(self, element: Element) -> str:
        """Return the attribute of the element at this path, or the start of its text."""
        return (element.attr(self.attribute) or "") if self.attribute else short_text(element, 12)


class RecordSignature(NamedTuple):
    """A record's structure, in a form that can be compared with another's."""

    paths: dict[Path, Element]  # The first element at each.
    endings: dict[Path, Element]  # The same, by the endings of the paths.
    size: float  # The logarithm of the length of its text.

    @classmethod
    def of(cls, members: Sequence[Node]) -> "RecordSignature":
        """Return the signature of an element or a range of siblings."""
        paths: dict[Path, Element] = {}
        path_of: dict[Node | None, Path] = {}
        for at, member in enumerate(elements(members)):
            path_of[member] = ("+", _step(member)) if at else ()
            paths.setdefault(path_of[member], member)
            for inner in islice(member.iter_elements(), _ELEMENTS):
                above = path_of[inner.parent]
                path_of[inner] = above if _only_formats(inner) else (*above, _step(inner))
                paths.setdefault(path_of[inner], inner)
        length = sum(len(short_text(member, 30)) for member in members if not is_blank(member))
        endings = {_ending(path): element for path, element in reversed(paths.items())}
        return cls(paths, endings, math.log2(8 + length))

    def path_to(self, value: Value) -> ValuePath:
        """Return the path to the value's element, or to its nearest ancestor that has one."""
        paths = {element: path for path, element in self.paths.items()}
        upwards = (value.element, *elements(value.element.ancestors))
        path = next((paths[element] for element in upwards if element in paths), ())
        return ValuePath(path, value.attribute or ("src" if value.is_image else None))

    def find(self, path: Path) -> Element | None:
        """Return the element at that path, or else at one that differs only in emphasis or in its wrappers."""
        if path in self.paths:
            return self.paths[path]
        for known, element in self.paths.items():
            if known[-1:] == path[-1:] and _plain_ancestors(known) == _plain_ancestors(path):
                return element
        return self.endings.get(_ending(path)) if path else None

    def overlap(self, other: "RecordSignature") -> tuple[int, float, float]:
        """Return how many paths the two share, and which share of this one's and of the other's that is.

        A further wrapper changes every path below it, so paths also count as shared by their endings.
        """
        common = len(self.paths.keys() & other.paths.keys())
        endings = len(self.endings.keys() & other.endings.keys())
        if endings > common:
            return endings, endings / len(self.endings), endings / len(other.endings)
        return common, common / len(self.paths), common / len(other.paths)


@lru_cache(maxsize=4096)
def _ending(path: Path) -> Path:
    """Return the path from its last step with a class. Without classes, it is the whole path."""
    classed = [at for at, step in enumerate(path) if "." in step]
    return path[classed[-1] :] if classed else path


def _plain_ancestors(path: Path) -> list[str]:
    return [step for step in path[:-1] if step not in EMPHASIS]


def _step(element: Element) -> str:
    """Return the element's tag with a class. Table cells all look alike, so they get their index instead."""
    if element.tag == "td":
        return f"td{index_of_type(element)}"
    classes = class_stems(element)
    return f"{element.tag}.{min(classes)}" if classes else element.tag


def _only_formats(element: Element) -> bool:
    """Return whether the element is no part of the structure, such as a search's hit in bold within a sentence."""
    tag, parent = element.tag, element.parent
    if tag in ("br", "script") or ((tag in FORMATTING or ":" in tag) and not class_stems(element)):
        return True
    if tag in _WRAPPERS:
        return _only_wraps(element)
    if tag not in EMPHASIS:
        return False
    sides = (element.previous_sibling, element.next_sibling)
    in_sentence = all(isinstance(side, Text) and side.data.strip() for side in sides) and not element.select_one("a")
    return in_sentence or (isinstance(parent, Element) and parent.tag == "a")


def _only_wraps(element: Element) -> bool:
    """Return whether the element has no class and is all that an item holds, as editors of rich text leave them.

    <li><a>Minutes</a>
    <li><p><span><a>Agenda</a></span></p>
    """
    parent = element.parent
    if not isinstance(parent, Element) or element.attr("class"):
        return False
    is_in_item = parent.tag in ("li", "dd") or (parent.tag in _WRAPPERS and _only_wraps(parent))
    return is_in_item and all(node == element or is_blank(node) for node in parent)


def index_of_type(element: Element) -> int:
    """Return the element's index among the siblings of its tag, as far as the nearest few tell."""
    return sum(sibling.tag == element.tag for sibling in islice(elements(element.previous_siblings), _SIBLINGS))


def jaccard(one: Set[Hashable], other: Set[Hashable]) -> float:
    """Return the share of the two sets' members that both have."""
    return len(one & other) / max(len(one | other), 1)


def presentation_of(element: Element) -> tuple[str | None, ...]:
    """Return the values of the attributes by which old pages style the element."""
    return tuple(map(element.attr, _PRESENTATION))
