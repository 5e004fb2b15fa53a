"""Which nodes of a page each property reads."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

from studio.extract import Locator, Result, Sourced, SourcedRecord
from studio.model import Property, Trail, Wrapper, edits
from studio.page import Element, Match, Node, Page

Matches = dict[Trail, list[Element]]


def scoped(wrapper: Wrapper, context: Trail) -> Wrapper:
    """What reads the open page: in a link's context, one bucket of the properties that it follows."""
    link = edits.find(wrapper, context)
    return Wrapper(buckets=(Property(name=link.name, children=link.follow),)) if link else wrapper


def located(line: Sequence[Property], page: Page) -> list[list[Match]]:
    """The matches of the last of these properties, each the child of the one before, by record of its container."""
    locator = Locator(page)
    groups: list[list[Match]] = [[page.document]]
    for prop in line:
        contexts = [match for group in groups for match in group if isinstance(match, Node)]
        groups = [group if prop.many or prop.join else group[:1] for group in locator.every(prop, contexts)]
    return [
        [match if isinstance(match, str) else locator.ranges.original(match) for match in group] for group in groups
    ]


def line_to(wrapper: Wrapper, trail: Trail) -> list[Property]:
    """A property and its containers on its own page, outermost first."""
    line: list[Property] = []
    for depth in range(1, len(trail) + 1):
        line = (
            [*line, edits.get(wrapper, trail[:depth])]
            if not line or line[-1].children
            else [edits.get(wrapper, trail[:depth])]
        )
    return line


def matches_of(wrapper: Wrapper, page: Page, traced: Result) -> Matches:
    """From the traced values; where those do not tell (a list of values, an empty container), from the rules."""
    found: Matches = defaultdict(list)
    for bucket in wrapper.buckets:
        _gather(bucket, (bucket.name,), traced.buckets[bucket.name], found)
        _complete([bucket], page, found)
    return {trail: nodes for trail, nodes in found.items() if nodes}


def _gather(prop: Property, trail: Trail, values: Iterable[Any], found: Matches) -> None:
    flat = [one for value in values for one in (value if isinstance(value, list) else (value,)) if one is not None]
    if not prop.children:
        found[trail] += [one.node for one in flat if isinstance(one, Sourced) and isinstance(one.node, Element)]
        return
    firsts = (
        next((n for n in one.nodes if isinstance(n, Element)), None) for one in flat if isinstance(one, SourcedRecord)
    )
    found[trail] += filter(None, firsts)
    for child in prop.children:
        _gather(child, (*trail, child.name), [record.get(child.name) for record in flat], found)


def _complete(line: list[Property], page: Page, found: Matches) -> None:
    prop, trail = line[-1], tuple(one.name for one in line)
    if prop.expression and (not found[trail] or (prop.many and not prop.children)):
        nodes = [match for group in located(line, page) for match in group if isinstance(match, Element)]
        found[trail] = nodes or found[trail]
    for child in prop.children:
        _complete([*line, child], page, found)
