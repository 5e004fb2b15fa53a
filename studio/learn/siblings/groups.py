"""The like siblings of a clicked element, in its own record and in the others."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from studio.cutting import squashed
from studio.features import class_stems, elements, line_to, spread
from studio.learn.locations import ValueLocation
from studio.learn.ranking.value_markup import peers_of
from studio.learn.selectors.cues import content_of, is_only_child
from studio.learn.siblings.differences import Group, differences
from studio.learn.siblings.list_signs import list_signs
from studio.learn.siblings.weights import LIST_OR_COLUMNS, PLAINLY_COLUMNS
from studio.page import Element, Node, visible_text

_RECORDS = 16  # That are compared.
_COMPARED_SIBLINGS = 12  # In one record.
_CELLS = ("td", "th")


@dataclass(frozen=True)
class LikeSiblings:
    """An `item`, which is the clicked element or holds it, and its like under the same parent."""

    item: Element
    own: Group  # With the item.
    others: Mapping[Node, Group]  # Under the same parent in each of some other records.

    @cached_property
    def _groups(self) -> list[Group]:
        """The groups to compare. One that only repeats another adds no evidence."""
        groups = (group[:_COMPARED_SIBLINGS] for group in (self.own, *self.others.values()))
        return list({tuple(map(content_of, group)): group for group in groups}.values())

    @cached_property
    def _differences(self) -> dict[str, float]:
        return differences(self._groups)

    @cached_property
    def is_list(self) -> bool:
        """Whether they are things of one kind, as tags are."""
        return _score(list_signs(self.item, self._groups) | self._differences) > 0

    @property
    def are_columns(self) -> bool:
        """Whether labels, shapes and the like tell them apart so plainly that their number does not matter."""
        return _score(self._differences) < PLAINLY_COLUMNS

    @property
    def look_alike(self) -> bool:
        """Whether a user might take them for a list. Bare paragraphs are only the parts of a page."""
        return len(self.own) > 1 and (self.item.tag not in ("p", "div") or bool(class_stems(self.item)))

    def holds_only(self, element: Element) -> bool:
        """Whether the item says nothing but what this element in it says."""
        return squashed(visible_text(self.item)) == squashed(visible_text(element))

    def values(self, clicked: ValueLocation, group: Group) -> list[ValueLocation]:
        """Return what each sibling of one record has in the place of the clicked value."""
        line = line_to(clicked.node, self.item)
        found = (clicked.node if one == self.item else _counterpart(one, line) for one in group)
        return [value for node in found if (value := ValueLocation(node, clicked.attribute)).text]


def like_siblings(element: Element, record: Node, records: Sequence[Node]) -> Iterator[LikeSiblings]:
    """Yield the like siblings at each level from the element up to its record, where some record has several."""
    line = line_to(element, record)
    sample = spread([other for other in records if other != record], _RECORDS)
    for depth, item in reversed(list(enumerate(line))):
        if item.tag in _CELLS or item.parent is None:
            continue
        own = _like(item, item.parent, line[depth + 1 :])
        if len(own) == 1 and not is_only_child(item):
            continue
        others = {other: group for other in sample if (group := _group_in(other, line, depth))}
        if any(len(group) > 1 for group in (own, *others.values())):
            yield LikeSiblings(item, own, others)


def _group_in(record: Node, line: Sequence[Element], depth: int) -> list[Element]:
    """Return the like of `line[depth]` in another record, under the first parent that has any."""
    groups = (_like(line[depth], parent, line[depth + 1 :]) for parent in peers_of(record, line[:depth]))
    return next(filter(None, groups), [])


def _like(item: Element, parent: Node, below: Sequence[Element]) -> list[Element]:
    """Return the parent's children that resemble the item, and that hold a value where it does (`below`)."""
    classes = class_stems(item)

    def is_like(other: Element) -> bool:
        if other.tag != item.tag or (below and next(other.iter_elements(below[-1].tag), None) is None):
            return False
        shares_class = class_stems(other) & classes or class_stems(other) == classes
        return bool(shares_class) and bool(other.text.strip()) == bool(item.text.strip())

    return [other for other in elements(parent) if other == item or is_like(other)]


def _counterpart(sibling: Element, line: Sequence[Element]) -> Node:
    """Return the element that the sibling has at the end of this line of elements, or else the sibling itself."""
    if not line:
        return sibling
    return next(iter(peers_of(sibling, line)), None) or sibling.select_one(line[-1].tag) or sibling


def _score(features: dict[str, float]) -> float:
    return sum(LIST_OR_COLUMNS[name] * count for name, count in features.items())
