"""Map Data, Map FreeFormat, replicas and Recognize FreeFormat."""

from dataclasses import replace

from studio.errors import StudioError
from studio.learn.interactive import operations
from studio.learn.interactive.matches import WrapperMatches, relocated, with_records_of
from studio.learn.interactive.operations import Outcome
from studio.learn.locations import ValueLocation
from studio.learn.manual import freeformat
from studio.learn.ranking.elements import rule_for
from studio.learn.ranking.rule_tester import ExpectedValue
from studio.learn.records.container_rules import container_of
from studio.model import Property, Trail, Wrapper, edits
from studio.page import Element, Node, Page, Text
from studio.segment import segment_by_examples


def is_unmapped(prop: Property) -> bool:
    """Whether the property has a name, and nothing yet that says where its value is.

    One that has an example reads its record's own text, as where each record is just a link.
    """
    if prop.memory and prop.memory.values:
        return False
    return not (prop.expression or prop.children or prop.column or prop.attribute or prop.json or prop.steps)


def map_data(
    wrapper: Wrapper, trail: Trail, page: Page, node: Element, attribute: str | None = None, text: str | None = None
) -> Outcome:
    """Make the property read the node, its `attribute`, or its text node `text`. A container gains a child for it."""
    prop, matches = edits.get(wrapper, trail), WrapperMatches(wrapper, [page])
    own = next((child for child in node if isinstance(child, Text) and child.data == text), None)
    location = ValueLocation(own or node, attribute)
    if prop.children or len(trail) == 1:
        return operations.pick(wrapper, page, location, (), trail, None if prop.children else False)
    if _is_replica(matches, trail, node):
        return map_replica(wrapper, trail, page, node)
    record = _record_for(matches, trail, node)
    if prop.block and not (attribute or own):
        rule = rule_for(node, record)
        mapped = replace(prop, css=rule.css, xpath=rule.xpath, attribute=None, column=None, otherwise=())
    else:
        mapped = replace(
            _learnt(matches, replace(prop, block=None), [location], matches.records(trail[:-1])), memory=None
        )
    return _done(wrapper, trail, replace(mapped, mark=None), "is mapped")


def map_mark(wrapper: Wrapper, trail: Trail, page: Page, node: Element) -> Outcome:
    """Make the property be found by the node's id or class."""
    prop, matches = edits.get(wrapper, trail), WrapperMatches(wrapper, [page])
    if _is_replica(matches, trail, node):
        return map_replica(wrapper, trail, page, node)
    scope = _record_for(matches, trail, node)
    repeats = prop.many or any(edits.get(wrapper, trail[:depth]).many for depth in range(1, len(trail)))
    mark = freeformat.mark_of(node, scope, repeats)
    if mark is None or scope == node:
        raise StudioError("FreeFormat needs a node with an id or a class, inside the node of its container")
    marked = freeformat.with_mark(prop, mark, node, scope)
    marked = _rebased(matches, trail, marked) if prop.children else marked
    return _done(wrapper, trail, marked, f"is found by its {mark.use}")


def map_replica(wrapper: Wrapper, trail: Trail, page: Page, node: Element) -> Outcome:
    """Make the property's container repeat, given the property's node in a second record."""
    matches, prop = WrapperMatches(wrapper, [page]), edits.get(wrapper, trail)
    at = trail if prop.children or len(trail) == 1 else trail[:-1]
    container, first = edits.get(wrapper, at), _node_of(matches, trail)
    if container.many:
        return operations.include(wrapper, trail, page, ValueLocation(node))
    if first is None or first == node or not container.children:
        raise StudioError("map the first record's data, then map the same data in a second record as its replica")
    contexts, mark = matches.records(at[:-1]), container.mark
    repeated = replace(container, many=True)
    if mark and mark.use and mark.class_name:
        repeated = freeformat.with_mark(repeated, replace(mark, use="class"))
    if not _separates(matches, repeated, contexts, first, node):
        found = segment_by_examples(page, contexts, [{prop.name: [ValueLocation(one)]} for one in (first, node)])
        rule = container_of(page, contexts, found) if found else Property()
        repeated = with_records_of(repeated, rule)
    if not _separates(matches, repeated, contexts, first, node):
        raise StudioError("these two nodes do not lie in two records of one list")
    return replace(_done(wrapper, at, _rebased(matches, at, repeated), "now repeats"), trail=trail)


def recognize_marks(wrapper: Wrapper, trail: Trail, page: Page, node: Element) -> Outcome:
    """Add a bucket that mirrors the marked nodes below this one. It replaces the selected bucket if that is empty."""
    selected = edits.find(wrapper, trail)
    if selected and len(trail) == 1 and is_unmapped(selected):
        wrapper = edits.delete(wrapper, trail)
    bucket = freeformat.recognize(node, [one.name for one in wrapper.buckets])
    return Outcome(edits.append(wrapper, (), bucket), (bucket.name,), f"{bucket.name} mirrors the marked nodes")


def _done(wrapper: Wrapper, trail: Trail, prop: Property, what: str) -> Outcome:
    return Outcome(edits.put(wrapper, trail, prop), trail, f"{prop.name} {what}")


def _record_for(matches: WrapperMatches, trail: Trail, node: Element) -> Node:
    record = matches.record_of(matches.records(trail[:-1]), node)
    if record is None:
        raise StudioError(f"this node lies outside {trail[-2]!r}, the container of {trail[-1]!r}")
    return record


def _learnt(matches: WrapperMatches, leaf: Property, locations: list[ValueLocation], records: list[Node]) -> Property:
    record = matches.record_of(records, locations[0].node) or records[0]
    found = matches.learn(leaf, [ExpectedValue.at(record, locations)], records)
    if found is None:
        raise StudioError(f"no rule for {leaf.name!r} reaches this node, or it holds nothing")
    return relocated(leaf, found)


def _node_of(matches: WrapperMatches, trail: Trail) -> Element | None:
    """Return the element at which the property is mapped now."""
    prop = edits.get(matches.wrapper, trail)
    if prop.children:
        return next((one for one in matches.records(trail) if isinstance(one, Element)), None)
    locations = (location for record in matches.records(trail[:-1])[:1] for location in matches.locations(prop, record))
    return next((location.element for location in locations), None)


def _separates(
    matches: WrapperMatches, container: Property, contexts: list[Node], first: Element, second: Element
) -> bool:
    """Whether the container has these two nodes in two records."""
    records = matches.under(container, contexts) if container.expression else []
    return len({matches.record_of(records, first), matches.record_of(records, second)} - {None}) == 2


def _is_replica(matches: WrapperMatches, trail: Trail, node: Element) -> bool:
    """Whether the node has the markup of the mapped one, in a sibling of its record. Cells are columns, not records.

    <div class="book"><b class="title">Dune</b></div>        mapped
    <div class="book"><b class="title">Emma</b></div>        a replica
    """
    prop, parent = edits.get(matches.wrapper, trail), edits.find(matches.wrapper, trail[:-1])
    container = prop if prop.children else parent
    first = _node_of(matches, trail) if container and container.children and not container.many else None
    if first is None or first == node or not _share_class_or_have_none(first, node):
        return False
    ways = zip((first, *first.ancestors), (node, *node.ancestors), strict=False)
    apart = [(one, other) for one, other in ways if one != other]
    alike = all(
        isinstance(one, Element) and isinstance(other, Element) and one.tag == other.tag for one, other in apart
    )
    return alike and not (isinstance(apart[-1][0], Element) and apart[-1][0].tag in ("td", "th"))


def _share_class_or_have_none(first: Element, second: Element) -> bool:
    own, other = (set((element.attr("class") or "").split()) for element in (first, second))
    return bool(own & other) or not (own or other)


def _rebased(matches: WrapperMatches, trail: Trail, container: Property) -> Property:
    """Return the container with children that find from its new node what they found from the old."""
    old, new = matches.records(trail)[:1], matches.under(container, matches.records(trail[:-1]))
    children = []
    for child in container.children:
        locations = (
            [location for record in old for location in matches.locations(child, record)] if not child.children else []
        )
        record = matches.record_of(new, locations[0].node) if locations else None
        if child.mark and child.mark.use and (child.mark.class_name or not container.many):
            mark = replace(child.mark, use="class") if container.many else child.mark
            child = freeformat.with_mark(child, mark, locations[0].element if record else None, record)
        elif record and child.block:
            rule = rule_for(locations[0].element, record)
            child = replace(child, css=rule.css, xpath=rule.xpath, mark=None)
        elif record:
            child = replace(_learnt(matches, child, locations, new), steps=child.steps)
        children.append(child)
    return replace(container, children=tuple(children))
