"""Everything in a record that could be a value, each with the keys that line it up with other records' cells."""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from itertools import groupby, islice
from typing import NamedTuple

from studio.features import is_blank, stable_classes
from studio.learn import ValueLocation, column_path, value_locations
from studio.page import BLOCKS, UNSEEN, Element, Node, Text, is_data
from studio.repair.limits import REPAIR_DEPTH, REPAIR_VALUE
from studio.segment import Record

_ADDRESSES = ("href", "src")
_TEXTS = ("content", "datetime", "title", "alt", "value", "aria-label")
_PASSED_OVER = (UNSEEN - {"head"}) | {"svg", "select", "link"}


class Cell(NamedTuple):
    place: ValueLocation
    text: str
    kind: str  # "element", "text", "line", "rest", "image", or "@" and an attribute's name.
    route: Hashable  # The tags and classes that lead to it,
    tags: Hashable  # the tags alone,
    step: Hashable  # and the last step alone.

    @property
    def is_address(self) -> bool:
        return self.kind in ("image", "@href", "@src")


class Cells:
    """Reads each record's cells once. Routes are numbered, so that their cost does not grow with their depth."""

    def __init__(self, attributes: Sequence[str] = ()) -> None:
        self._attributes = dict.fromkeys([_ADDRESSES[0], *_TEXTS, *attributes])
        self._numbers: dict[Hashable, int] = {}
        self._known: dict[Record, list[Cell]] = {}
        self._of_elements: dict[Element, list[tuple[ValueLocation, str, str]]] = {}

    def of(self, record: Record, limit: int) -> list[Cell]:
        """The record's cells in the order of the page, from at most `limit` elements."""
        if record not in self._known:
            self._known[record] = [cell for cell in self._walk(record, limit) if _is_value(cell)]
        return self._known[record]

    def _walk(self, record: Record, limit: int) -> Iterator[Cell]:
        if is_data(record[0]):
            yield from islice(_data_cells(record[0]), limit)
            return
        alone = len(record) == 1
        if not alone:
            for place, kind in [(ValueLocation(record[0], last=record[-1]), "element"), *_stretches(record)]:
                yield _cell(place, place.text, kind, 0, 0, "")
        pending: list[tuple[Node, int, int, int]] = [(node, 0, 0, 0) for node in reversed(record)]
        while pending and (limit := limit - 1) >= 0:
            node, route, tags, depth = pending.pop()
            if isinstance(node, Element):
                if node.tag in _PASSED_OVER or depth > REPAIR_DEPTH:
                    continue
                step = "" if alone and node == record[0] else ".".join([node.tag, *stable_classes(node)[:1]])
                route, tags = self._number(route, step), self._number(tags, step and node.tag)
                yield from (_cell(*value, route, tags, step) for value in self._values_of(node))
            pending += [
                (child, route, tags, depth + 1) for child in reversed(node.children) if isinstance(child, Element)
            ]

    def _values_of(self, element: Element) -> list[tuple[ValueLocation, str, str]]:
        """The place, text and kind of each value that the element offers. Many candidate records hold one element."""
        if element not in self._of_elements:
            self._of_elements[element] = [(place, place.text, kind) for place, kind in self._places_in(element)]
        return self._of_elements[element]

    def _places_in(self, element: Element) -> Iterator[tuple[ValueLocation, str]]:
        for name in self._attributes:
            if element.attr(name):
                yield ValueLocation(element, name), f"@{name}"
        if element.tag == "img":
            yield ValueLocation(element), "image"
        elif element.tag not in ("html", "head", "body") and _is_small(element):
            yield ValueLocation(element), "element"
        yield from _stretches(element.children)

    def _number(self, above: int, step: str) -> int:
        return self._numbers.setdefault((above, step), len(self._numbers) + 1)


def _data_cells(record: Node) -> Iterator[Cell]:
    """The values of a record in data, which line up by their path of keys, or by their last key."""
    for place in value_locations(record):
        path, text = column_path(place, record), place.text
        kind = "@href" if text.startswith(("http://", "https://", "/")) and " " not in text else "element"
        yield Cell(place, text, kind, path, path, path[-1:])


def _is_value(cell: Cell) -> bool:
    """Whether it is neither empty nor a link that leads nowhere."""
    return bool(cell.text) and not (cell.kind == "@href" and (cell.text == "#" or cell.text.startswith("javascript:")))


def _is_small(element: Element) -> bool:
    return next(islice(element.iter_elements(), REPAIR_VALUE, None), None) is None


def _cell(place: ValueLocation, text: str, kind: str, route: int, tags: int, step: str) -> Cell:
    return Cell(place, text, kind, (route, kind), (tags, kind), (step, kind))


def _stretches(siblings: Sequence[Node]) -> Iterator[tuple[ValueLocation, str]]:
    """The values with no element of their own: a text, a line between breaks, or what follows a line's first element.

    <p><b>Oak desk</b><br>
       <i>Price:</i> $90 <small>each</small><br>
       In stock</p>
    """
    if not any(isinstance(node, Text) and node.data.strip() for node in siblings):
        return
    filled = [node for node in siblings if not is_blank(node)]
    if len(filled) < 2:
        return
    for line in (list(group) for breaks, group in groupby(filled, _breaks) if not breaks):
        if len(line) < len(filled):
            yield ValueLocation(line[0], last=line[-1] if line[1:] else None), "line"
        if len(line) > 1 and isinstance(line[0], Element):
            yield ValueLocation(line[1], last=line[-1] if line[2:] else None), "rest"
        yield from ((ValueLocation(node), "text") for node in line if isinstance(node, Text))


def _breaks(node: Node) -> bool:
    return isinstance(node, Element) and (node.tag in BLOCKS or node.tag in UNSEEN)


def keyed(cells: Sequence[Cell]) -> Iterator[tuple[Hashable, Cell]]:
    """Each cell under several keys, since a value that some records lack shifts some ways of counting but not all."""
    ways = [(way, key) for cell in cells for way, key in enumerate((cell.route, cell.tags, cell.step))]
    totals, seen = Counter(ways), Counter[Hashable]()
    for at, way in enumerate(ways):
        yield (way, seen[way]), cells[at // 3]
        yield (way, seen[way] - totals[way]), cells[at // 3]
        seen[way] += 1
