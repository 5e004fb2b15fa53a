"""Map Data, Map FreeFormat, replicas and Recognize FreeFormat."""

from dataclasses import replace

from studio.errors import StudioError
from studio.learn.interactive import freeformat, operations
from studio.learn.interactive.matches import WrapperMatches, relocated
from studio.learn.interactive.operations import Outcome
from studio.learn.locations import ValueLocation
from studio.learn.ranking.elements import rule_for
from studio.learn.ranking.layouts import learn_leaf
from studio.learn.ranking.rule_tester import ExpectedValue
from studio.learn.records.container_rules import container_of
from studio.model import Property, Trail, Wrapper, edits
from studio.page import Element, Node, Page, Text
from studio.segment import segment_by_examples


def is_unmapped(prop: Property) -> bool:
    return not (prop.expression or prop.children or prop.column or prop.attribute or prop.json or prop.steps)


def map_data(
    wrapper: Wrapper, trail: Trail, page: Page, node: Element, attribute: str | None = None, text: str | None = None
) -> Outcome:
    """`text` is that of one of the node's text nodes. For a container, the value becomes a new child."""
    prop, workings = edits.get(wrapper, trail), WrapperMatches(wrapper, [page])
    own = next((child for child in node if isinstance(child, Text) and child.data == text), None)
    place = ValueLocation(own or node, attribute)
    if prop.children or len(trail) == 1:
        return operations.pick(wrapper, page, place, (), trail, None if prop.children else False)
    if _is_replica(workings, trail, node):
        return map_replica(wrapper, trail, page, node)
    record = _record_for(workings, trail, node)
    if prop.block and not (attribute or own):
        rule = rule_for(node, record)
        mapped = replace(prop, css=rule.css, xpath=rule.xpath, attribute=None, column=None, otherwise=())
    else:
        mapped = replace(
            _learnt(workings, replace(prop, block=None), [place], workings.records(trail[:-1])), memory=None
        )
    return _done(wrapper, trail, replace(mapped, mark=None), "is mapped")


def map_mark(wrapper: Wrapper, trail: Trail, page: Page, node: Element) -> Outcome:
    prop, workings = edits.get(wrapper, trail), WrapperMatches(wrapper, [page])
    if _is_replica(workings, trail, node):
        return map_replica(wrapper, trail, page, node)
    scope = _record_for(workings, trail, node)
    repeats = prop.many or any(edits.get(wrapper, trail[:depth]).many for depth in range(1, len(trail)))
    mark = freeformat.mark_of(node, scope, repeats)
    if mark is None or scope == node:
        raise StudioError("FreeFormat needs a node with an id or a class, inside the node of its container")
    marked = freeformat.with_mark(prop, mark, node, scope)
    marked = _rebased(workings, trail, marked) if prop.children else marked
    return _done(wrapper, trail, marked, f"is found by its {mark.use}")


def map_replica(wrapper: Wrapper, trail: Trail, page: Page, node: Element) -> Outcome:
    """The node is the selected property's in a second record, so its container repeats."""
    workings, prop = WrapperMatches(wrapper, [page]), edits.get(wrapper, trail)
    at = trail if prop.children or len(trail) == 1 else trail[:-1]
    container, first = edits.get(wrapper, at), _node_of(workings, trail)
    if container.many:
        return operations.include(wrapper, trail, page, ValueLocation(node))
    if first is None or first == node or not container.children:
        raise StudioError("map the first record's data, then map the same data in a second record as its replica")
    contexts, mark = workings.records(at[:-1]), container.mark
    repeated = replace(container, many=True)
    if mark and mark.use and mark.class_name:
        repeated = freeformat.with_mark(repeated, replace(mark, use="class"))
    if not _parts(workings, repeated, contexts, first, node):
        found = segment_by_examples(page, contexts, [{prop.name: [ValueLocation(one)]} for one in (first, node)])
        rule = container_of(page, contexts, found) if found else Property()
        repeated = replace(repeated, css=rule.css, xpath=rule.xpath, run=rule.run, holder=rule.holder, mark=None)
    if not _parts(workings, repeated, contexts, first, node):
        raise StudioError("these two nodes do not lie in two records of one list")
    return replace(_done(wrapper, at, _rebased(workings, at, repeated), "now repeats"), trail=trail)


def recognize_marks(wrapper: Wrapper, trail: Trail, page: Page, node: Element) -> Outcome:
    """Takes the place of the selected bucket if that is empty."""
    selected = edits.find(wrapper, trail)
    if selected and len(trail) == 1 and is_unmapped(selected):
        wrapper = edits.delete(wrapper, trail)
    bucket = freeformat.recognize(node, [one.name for one in wrapper.buckets])
    return Outcome(edits.append(wrapper, (), bucket), (bucket.name,), f"{bucket.name} mirrors the marked nodes")


def _done(wrapper: Wrapper, trail: Trail, prop: Property, what: str) -> Outcome:
    return Outcome(edits.put(wrapper, trail, prop), trail, f"{prop.name} {what}")


def _record_for(workings: WrapperMatches, trail: Trail, node: Element) -> Node:
    record = workings.record_of(workings.records(trail[:-1]), node)
    if record is None:
        raise StudioError(f"this node lies outside {trail[-2]!r}, the container of {trail[-1]!r}")
    return record


def _learnt(workings: WrapperMatches, leaf: Property, places: list[ValueLocation], records: list[Node]) -> Property:
    record = workings.record_of(records, places[0].node) or records[0]
    others = [other for other in records if other != record]
    found = learn_leaf(workings.tester, leaf.name, [ExpectedValue(record, (tuple(places),))], others, leaf.many)
    if found is None:
        raise StudioError(f"no rule for {leaf.name!r} reaches this node, or it holds nothing")
    return relocated(leaf, found)


def _node_of(workings: WrapperMatches, trail: Trail) -> Element | None:
    """Where the property is mapped now."""
    prop = edits.get(workings.wrapper, trail)
    if prop.children:
        return next((one for one in workings.records(trail) if isinstance(one, Element)), None)
    places = (place for record in workings.records(trail[:-1])[:1] for place in workings.places(prop, record))
    return next((place.element for place in places), None)


def _parts(
    workings: WrapperMatches, container: Property, contexts: list[Node], first: Element, second: Element
) -> bool:
    """Whether the container has these two nodes in two records."""
    records = workings.under(container, contexts) if container.expression else []
    return len({workings.record_of(records, first), workings.record_of(records, second)} - {None}) == 2


def _is_replica(workings: WrapperMatches, trail: Trail, node: Element) -> bool:
    """Built like the node that is mapped already, in a sibling of that one's record. Cells are columns, not records."""
    prop, parent = edits.get(workings.wrapper, trail), edits.find(workings.wrapper, trail[:-1])
    container = prop if prop.children else parent
    first = _node_of(workings, trail) if container and container.children and not container.many else None
    if (
        first is None
        or first == node
        or not set((first.attr("class") or "-").split()) & set((node.attr("class") or "-").split())
    ):
        return False
    ways = zip((first, *first.ancestors), (node, *node.ancestors), strict=False)
    apart = [(one, other) for one, other in ways if one != other]
    alike = all(
        isinstance(one, Element) and isinstance(other, Element) and one.tag == other.tag for one, other in apart
    )
    return alike and not (isinstance(apart[-1][0], Element) and apart[-1][0].tag in ("td", "th"))


def _rebased(workings: WrapperMatches, trail: Trail, container: Property) -> Property:
    """Its children, with rules that find from its new node what they found from the old."""
    old, new = workings.records(trail)[:1], workings.under(container, workings.records(trail[:-1]))
    children = []
    for child in container.children:
        places = [place for record in old for place in workings.places(child, record)] if not child.children else []
        record = workings.record_of(new, places[0].node) if places else None
        if child.mark and child.mark.use and (child.mark.class_name or not container.many):
            mark = replace(child.mark, use="class") if container.many else child.mark
            child = freeformat.with_mark(child, mark, places[0].element if record else None, record)
        elif record and child.block:
            rule = rule_for(places[0].element, record)
            child = replace(child, css=rule.css, xpath=rule.xpath, mark=None)
        elif record:
            child = replace(_learnt(workings, child, places, new), steps=child.steps)
        children.append(child)
    return replace(container, children=tuple(children))
