"""Classes that pass from one sibling to another between records. They tell a value's state, and not its field.

<div class="team">Leeds</div> <div class="team winner">Hull</div>
<div class="team winner">York</div> <div class="team">Bath</div>        the second team is Bath, and not York
"""

from collections import defaultdict
from collections.abc import Sequence
from itertools import islice

from studio.features import class_stems, elements, line_to, spread
from studio.page import Element, Node

_LEVELS, _SIBLINGS, _RECORDS = 4, 8, 24  # That are looked at.


def moving_classes(value: Node, record: Node, others: Sequence[Node]) -> frozenset[str]:
    """Return the moving classes on the way down to the value, where every record has as many such siblings."""
    found: set[str] = set()
    for step in line_to(value, record)[-_LEVELS:]:
        own = _with_like_siblings(step)
        common = frozenset.intersection(*map(class_stems, own))
        if len(own) > 1 and common:
            groups = [group for other in spread(others, _RECORDS) if (group := _group_in(other, step.tag, common))]
            if all(len(group) == len(own) for group in groups):
                found.update(_moving([own, *groups]))
    return frozenset(found)


def _with_like_siblings(element: Element) -> list[Element]:
    siblings = islice(elements(element.parent or ()), _SIBLINGS)
    alike = [one for one in siblings if one.tag == element.tag and class_stems(one) & class_stems(element)]
    return alike or [element]


def _group_in(record: Node, tag: str, classes: frozenset[str]) -> list[Element]:
    first = next((one for one in record.iter_elements(tag) if classes <= class_stems(one)), None)
    return _with_like_siblings(first) if first else []


def _moving(groups: Sequence[Sequence[Element]]) -> set[str]:
    places: dict[str, set[tuple[bool, ...]]] = defaultdict(set)
    for group in groups:
        for name in frozenset().union(*map(class_stems, group)):
            places[name].add(tuple(name in class_stems(one) for one in group))
    return {name for name, found in places.items() if len(found) > 1}
