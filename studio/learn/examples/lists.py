"""The list that holds the examples: of the ways to place them, the one that `studio.segment` makes most of."""

from collections.abc import Sequence
from typing import NamedTuple

from studio.learn.examples.example_pages import PageExample
from studio.learn.locating.placement import Locations, joint_placements
from studio.learn.locating.weights import PLACEMENT_DISCOUNT, PLACEMENT_GAIN, PLACEMENT_MARGIN
from studio.page import Node
from studio.segment import ExampleSegmentation, segment_by_examples

_COMMON = 10  # A value that is shown more often does not tell where its record is.
_FURTHER_RECORD = 0.4  # The support beyond the examples from which a list is found.


class PlacedList(NamedTuple):
    segmentation: ExampleSegmentation
    examples: list[PageExample]  # With their locations. Two that were placed at one record count once.


def best_list(examples: Sequence[PageExample], contexts: Sequence[Node]) -> PlacedList | None:
    """Return the list with the most records, where those of an unlikely placement count less."""
    joints = joint_placements([example.placements() for example in examples])
    best, best_worth = None, 0.0
    for joint in joints:
        dearer = joint.cost - joints[0].cost
        if dearer > PLACEMENT_MARGIN and best and best.segmentation.support > len(examples) + _FURTHER_RECORD:
            break
        if found := _list_at(examples, joint.locations, contexts):
            worth = found.segmentation.sure_count / (1 + PLACEMENT_DISCOUNT * dearer)
            if best is None or worth > PLACEMENT_GAIN * best_worth:
                best, best_worth = found, worth
    return best


def plainest_list(examples: Sequence[PageExample], contexts: Sequence[Node]) -> PlacedList | None:
    """Return the list by the likeliest placement alone, less the values that may lie in another record or a pager."""
    likeliest = joint_placements([example.placements() for example in examples])[0]
    return _list_at(examples, likeliest.locations, contexts, ignored=_vague_names(examples))


def _list_at(
    examples: Sequence[PageExample], placed: list[Locations], contexts: Sequence[Node], ignored: Sequence[str] = ()
) -> PlacedList | None:
    distinct = [
        example._replace(locations={name: found for name, found in locations.items() if name not in ignored})
        for at, (example, locations) in enumerate(zip(examples, placed, strict=True))
        if locations not in placed[:at]
    ]
    list_names = {name for example in examples for name in example.record.lists}
    segmentation = segment_by_examples(examples[0].tester.page, contexts, list(map(_in_context, distinct)), list_names)
    return PlacedList(segmentation, distinct) if segmentation else None


def _in_context(example: PageExample) -> Locations:
    """Return the example's locations in the copy from which its outer record is read, if there is one."""
    return {
        name: [example.tester.inside(location, example.context) or location for location in locations]
        for name, locations in example.locations.items()
    }


def _vague_names(examples: Sequence[PageExample]) -> list[str]:
    """Return the names whose value all examples share, or the page shows often; none if an example has no other."""
    first = examples[0].record.values
    names = {name for name in first if all(other.record.values.get(name) == first[name] for other in examples)}
    for example in examples:
        for name, values in example.record.values.items():
            if values and max(example.page_index.count(values[0]), len(example.page_index.find(values[0]))) > _COMMON:
                names.add(name)
    has_others = all(any(value.name not in names for value in example.record.every_value()) for example in examples)
    return sorted(names) if has_others else []
