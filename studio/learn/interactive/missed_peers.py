"""A missed value in a record that has one of its kind already. The column keeps that one, and gains this.

<div><h3>A</h3><ul><li>Abbeyton</li><li>Appleton</li></ul></div>     the record was the letter; it becomes the town
<div><h3>Desk</h3><a>oak</a> <a>pine</a></div>                       the record has other columns, so this is a list
"""

from dataclasses import replace

from studio.features import class_stems, holds, line_to, position
from studio.learn.interactive.clicked_values import CLICKED
from studio.learn.interactive.matches import WrapperMatches, relocated, with_records_of
from studio.learn.locations import ValueLocation
from studio.learn.ranking.rule_tester import ExpectedValue
from studio.learn.records.container_rules import container_of
from studio.model import Property, Trail, Wrapper
from studio.model.edits import get, put
from studio.page import Element, Node
from studio.segment import segment_by_examples


def peer_of(matches: WrapperMatches, leaf: Property, record: Node, location: ValueLocation) -> ValueLocation | None:
    """Return the leaf's value in the record, if the location is another of the same list.

    Table cells and bare inline siblings are built alike without being a list, so there the click corrects the value.
    """
    for known in [] if leaf.many else matches.locations(leaf, record)[:1]:
        if holds(known.node, location.node) or holds(location.node, known.node):
            return None
        ours, theirs = line_to(known.element, record), line_to(location.element, record)
        is_alike = _markup(known.element, record) == _markup(location.element, record)
        fork = next((one for one, other in zip(ours, theirs, strict=False) if one != other), None)
        if is_alike and fork and (fork.tag in ("li", "a", "tr") or (fork.tag != "td" and class_stems(fork))):
            return known
    return None


def peers_in(record: Node, known: ValueLocation) -> list[ValueLocation]:
    """Return all the values in the record that have the known one's markup."""
    markup = _markup(known.element, record)
    alike = (one for one in record.iter_elements(known.element.tag) if _markup(one, record) == markup)
    return [ValueLocation(one, known.attribute) for one in alike]


def _markup(element: Element, record: Node) -> list[object]:
    return [(one.tag, class_stems(one)) for one in line_to(element, record)]


def with_peer(matches: WrapperMatches, trail: Trail, known: ValueLocation, missed: ValueLocation) -> Wrapper | None:
    """Return the wrapper with narrower records, one for each of the two values; None where that loses any value."""
    leaf, container = get(matches.wrapper, trail), get(matches.wrapper, trail[:-1])
    if not container.many or not container.children:
        return None
    contexts, old = matches.records(trail[:-2]), matches.records(trail[:-1])
    pair = sorted(map(matches.tester.on_page, (known, missed)), key=lambda one: position(one.node))
    found = segment_by_examples(matches.page, contexts, [{CLICKED: [one]} for one in pair])
    if found is None or not found.is_list:
        return None
    narrow = container_of(matches.page, contexts, found)
    records = matches.under(narrow, contexts)
    owners = matches.records_of(records, [one.node for one in pair])
    if None in owners or owners[0] == owners[1]:
        return None
    children = [_moved(matches, child, old, records, pair if child == leaf else []) for child in container.children]
    kept = tuple(child for child in children if child)
    if len(kept) < len(children):
        return None
    return put(matches.wrapper, trail[:-1], replace(with_records_of(container, narrow), children=kept))


def _moved(
    matches: WrapperMatches, child: Property, old: list[Node], new: list[Node], more: list[ValueLocation]
) -> Property | None:
    """Return the child with a rule for the new records, if each value that it gave lies in one of them."""
    if child.children:
        return None
    given = [matches.tester.on_page(one) for record in old for one in matches.locations(child, record)[:1]]
    given += more
    owners = dict(zip(matches.records_of(new, [one.node for one in given]), given, strict=True))
    examples = [ExpectedValue.at(record, [one]) for record, one in owners.items() if record is not None]
    learnt = matches.learn(child, examples, new) if None not in owners and examples else None
    return learnt and relocated(child, learnt)
