"""Which element of one tree is which of another, where scripts have added, moved or changed some."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from operator import eq

from studio.page import Element, Node

Key = Callable[[Element], Hashable]


def _content(element: Element) -> Hashable:
    return element.tag, element.attr("href") or element.attr("src"), hash(element.text)


def _marks(element: Element) -> Hashable:
    return element.tag, element.attr("id"), element.attr("class")


def _tag(element: Element) -> Hashable:
    return element.tag


def find_twins(ours: Node, theirs: Node) -> dict[Element, Element]:
    """Content that occurs once in each tree anchors the pairing, which then spreads up and down. Linear in size."""
    elements, others = list(ours.iter_elements()), list(theirs.iter_elements())
    if len(elements) == len(others) and all(map(_are_alike, elements, others)):
        return dict(zip(elements, others, strict=True))
    pairing = _Pairing()
    pairing.pair_groups(elements, others, _content, lambda mine, other: mine == other == 1)
    pairing.pair_children(ours, theirs)
    for element in reversed(elements):
        pairing.pair_parents(element)
    for element in elements:
        if twin := pairing.twins.get(element):
            pairing.pair_children(element, twin)
    return pairing.twins


def _are_alike(element: Element, other: Element) -> bool:
    """In place: the same tag, and for a leaf the same content."""
    if element.tag != other.tag or len(element) != len(other):
        return element.tag == other.tag == "body"  # White space after </body> ends up in it.
    return len(element) > 1 or _content(element) == _content(other)


class _Pairing:
    def __init__(self) -> None:
        self.twins: dict[Element, Element] = {}
        self.taken: set[Element] = set()

    def pair(self, element: Element, twin: Element) -> None:
        self.twins[element] = twin
        self.taken.add(twin)

    def pair_groups(
        self, ours: list[Element], theirs: list[Element], key: Key, sure: Callable[[int, int], bool]
    ) -> None:
        """Pair, in order, the unpaired elements of equal key, if `sure` accepts how many each side has."""
        others = _grouped((element for element in theirs if element not in self.taken), key)
        for value, group in _grouped((element for element in ours if element not in self.twins), key).items():
            if sure(len(group), len(others.get(value, ()))):
                for element, twin in zip(group, others.get(value, ()), strict=False):
                    self.pair(element, twin)

    def pair_parents(self, element: Element) -> None:
        twin = self.twins.get(element)
        parent, other = element.parent, twin and twin.parent
        if not (isinstance(parent, Element) and isinstance(other, Element)):
            return
        if parent not in self.twins and other not in self.taken and _marks(parent) == _marks(other):
            self.pair(parent, other)

    def pair_children(self, element: Node, twin: Node) -> None:
        ours = [child for child in element if isinstance(child, Element) and child not in self.twins]
        theirs = [child for child in twin if isinstance(child, Element)] if ours else []
        if theirs:  # By the strongest likeness first. A weak one counts only where both sides have as many.
            self.pair_groups(ours, theirs, _content, lambda mine, other: True)
            self.pair_groups(ours, theirs, _marks, eq)
            self.pair_groups(ours, theirs, _tag, eq)


def _grouped(elements: Iterable[Element], key: Key) -> dict[Hashable, list[Element]]:
    groups = defaultdict(list)
    for element in elements:
        groups[key(element)].append(element)
    return groups
