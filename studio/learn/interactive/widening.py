"""Wider records, for a click beside those that the first clicks gave.

<h3>Kettle</h3><p class="price">$4</p>
<h3>Lamp</h3><p class="price">$9</p>        a click on a price, then on its title

Where the first clicks were on the headings of groups, the things under them become the records, and share them.
"""

from bisect import bisect
from collections.abc import Iterator, Sequence
from dataclasses import replace

from studio.features import child_towards, common_ancestor, position, spread
from studio.learn.interactive.clicked_values import CLICKED
from studio.learn.interactive.matches import WrapperMatches, leaves_of, relocated, with_records_of
from studio.learn.locating.placement import Locations
from studio.learn.locating.record_extent import flat_record_start
from studio.learn.locations import ValueLocation
from studio.learn.ranking.rule_tester import ExpectedValue
from studio.learn.records.container_rules import container_of
from studio.model import Property, Trail
from studio.model.edits import get
from studio.page import Node
from studio.segment import segment_by_examples

_KEPT = 0.8  # The share of its records that a list must keep.
_EXAMPLES = 30  # Records from which a child's rule is learnt again.
_SHARING_EXAMPLES = 8  # The same, for a heading that they share.
_START = "  "  # Stands for the name of a record's first element, which need not be a column.


def neighbours(matches: WrapperMatches, records: Sequence[Node], location: ValueLocation) -> list[Node]:
    """Return the record before the location and the one after it, as far as there are such."""
    after = bisect(
        records, position(location.node), key=lambda record: position(matches.tester.ranges.original(record))
    )
    return list(records[max(after - 1, 0) : after + 1])


def widened(matches: WrapperMatches, into: Trail, on_page: Sequence[Node], location: ValueLocation) -> Property | None:
    """Return the container with records that take in the location, if each then has such a value of its own."""
    old, contexts, records = get(matches.wrapper, into), matches.records(into[:-1]), matches.records(into)
    for example in _wider_examples(matches, old, on_page, location):
        found = segment_by_examples(matches.page, contexts, [example])
        if found is None or not found.shared.isdisjoint((CLICKED, _START)):
            continue
        container = container_of(matches.page, contexts, found)
        wider = matches.under(container, contexts)
        if len(wider) >= _KEPT * len(records) and matches.record_of(wider, location.node):
            ways = (_shared if child.name in found.shared else _moved for child in old.children)
            moved = (way(matches, child, records, wider) for way, child in zip(ways, old.children, strict=True))
            pairs = zip(old.children, moved, strict=True)
            children = [new for child, new in pairs if new and _keeps_values(matches, child, records, new, wider)]
            if len(children) == len(old.children):
                return replace(with_records_of(old, container), children=tuple(children))
    return None


def _keeps_values(
    matches: WrapperMatches, child: Property, old: Sequence[Node], moved: Property, new: Sequence[Node]
) -> bool:
    """Return whether a column still has about as many different values, and not the first row's in all rows."""
    column = matches.tester.evaluator.column
    return len(set(map(repr, column(moved, new)))) >= _KEPT * len(set(map(repr, filter(None, column(child, old)))))


def _wider_examples(
    matches: WrapperMatches, container: Property, on_page: Sequence[Node], location: ValueLocation
) -> Iterator[Locations]:
    """Yield the clicked value together with the values of each neighbouring record.

    In a flat list, the neighbour that shares its first element with the click comes first, with that element. A record
    that began at the first clicked value would take the next record's title.
    """
    examples = []
    for record in neighbours(matches, on_page, location):
        found = {leaf.name: matches.locations(leaf, record) for leaf in leaves_of(container)}
        if known := {name: list(map(matches.tester.on_page, found[name])) for name in found if found[name]}:
            examples.append(known | {CLICKED: [location]})
            start = _shared_start(matches.tester.ranges.original(record), location.node)
            if start is not None:
                yield examples[-1] | {_START: [ValueLocation(start)]}
    yield from examples


def _shared_start(record: Node, clicked: Node) -> Node | None:
    """Return the first element of the flat list's record that holds both nodes, if there is one."""
    parent = common_ancestor([record, clicked])
    branches = (child_towards(parent, node) for node in (record, clicked))
    first, second = (flat_record_start(branch) if branch is not None else None for branch in branches)
    return first if first == second else None


def _moved(matches: WrapperMatches, child: Property, old: Sequence[Node], new: Sequence[Node]) -> Property | None:
    """Return the child with a rule that gives in the new records what it gave in the old."""
    tester = matches.tester
    before, after = tester.evaluator.column(child, old), tester.evaluator.column(child, new)
    if list(filter(None, before)) == list(filter(None, after)) or child.children:
        return child if any(after) else None
    examples = [
        ExpectedValue.at(wider, list(map(tester.on_page, matches.locations(child, record))))
        for record in old[:_EXAMPLES]
        if (wider := matches.record_of(new, tester.ranges.original(record)))
    ]
    leaf = matches.learn(child, examples, records=())
    return leaf and relocated(child, leaf)


def _shared(matches: WrapperMatches, child: Property, old: Sequence[Node], new: Sequence[Node]) -> Property | None:
    """Return the child with a rule that gives each new record the value of the old one before it, its heading."""
    tester, examples = matches.tester, []
    headings = [record for record in old if matches.page_of(record) is matches.page]
    for record in spread([one for one in new if matches.page_of(one) is matches.page], _SHARING_EXAMPLES):
        [heading, *_] = neighbours(matches, headings, ValueLocation(tester.ranges.original(record)))
        examples.append(ExpectedValue.at(record, list(map(tester.on_page, matches.locations(child, heading)))))
    leaf = matches.learn(child, examples, new)
    return leaf and relocated(child, leaf)
