"""A value's rule learnt again, after the user included a match that it missed or excluded a wrong one."""

from collections.abc import Sequence
from dataclasses import replace

from studio.errors import StudioError
from studio.features import ValueShape, holds, line_to, position
from studio.learn.assembly.finishing import kept
from studio.learn.assembly.type_inference import typed
from studio.learn.interactive.matches import WrapperMatches, is_container, leaves_of, relocated
from studio.learn.interactive.missed_peers import peer_of, peers_in, with_peer
from studio.learn.interactive.record_corrections import noted, with_record
from studio.learn.locations import ValueLocation
from studio.learn.ranking.rule_tester import ExpectedValue
from studio.model import Property, Trail, Wrapper
from studio.model.edits import get, put
from studio.model.masks import shown
from studio.page import Element, Node
from studio.values import infer_type

_COMPARED_RECORDS = 200
_LEVELS = 4  # Above a click, on which its attribute is sought.


def with_value(matches: WrapperMatches, trail: Trail, location: ValueLocation) -> Wrapper:
    """Return the wrapper whose leaf also gives this value. If its record was missed, the container gains that first."""
    leaf, records, parent = get(matches.wrapper, trail), matches.records(trail[:-1]), trail[:-1]
    record = matches.record_of(records, location.node)
    if record is None:
        if not parent or not is_container(get(matches.wrapper, parent), parent):
            raise StudioError(f"this lies outside the record that holds {leaf.name!r}")
        return with_value(WrapperMatches(with_record(matches, parent, location), matches.pages), trail, location)
    location = _as_read_by(leaf, matches.tester.inside(location, record) or location)
    if known := peer_of(matches, leaf, record, location):
        if narrowed := with_peer(matches, trail, known, location):
            return narrowed
        leaf = replace(leaf, many=True)
    others = peers_in(record, known) if known else matches.locations(leaf, record)
    items = [one for one in others if leaf.many and not holds(one.node, location.node)]
    example = ExpectedValue.at(record, sorted([*items, location], key=lambda one: position(one.node)))
    changed = _relearnt(matches, leaf, records, [example])
    is_gap = not matches.tester.texts(leaf, [record])
    if not matches.tester.texts(changed, [record]) or (is_gap and _loses_values(matches, leaf, changed, records)):
        changed = _with_further_layout(matches, leaf, records, example)
    changed = _retyped(changed, matches.tester.texts(changed, records), matches.page.language)
    value, key = next(iter(matches.tester.texts(changed, [record])), ""), matches.key(record)
    return put(matches.wrapper, trail, noted(changed, included=kept([value])[0], forgotten=key if key != value else ""))


def _loses_values(matches: WrapperMatches, old: Property, new: Property, records: Sequence[Node]) -> bool:
    pairs = zip(matches.tester.values(old, records), matches.tester.values(new, records), strict=True)
    return any(before and not after for before, after in pairs)


def with_record_and_value(matches: WrapperMatches, trail: Trail, location: ValueLocation) -> Wrapper:
    """Return the wrapper with the clicked record. If that is empty, the value joins the column it is most like."""
    container = get(matches.wrapper, trail)
    if container.many and (holder := matches.record_of(matches.records(trail), location.node)):
        peers = [leaf for leaf in leaves_of(container) if peer_of(matches, leaf, holder, location)]
        return with_value(matches, (*trail, peers[0].name), location) if peers else matches.wrapper
    after = WrapperMatches(with_record(matches, trail, location), matches.pages)
    record, leaves = after.record_of(after.records(trail), location.node), leaves_of(container)
    if record is None or not leaves or any(after.tester.texts(leaf, [record]) for leaf in leaves):
        return after.wrapper
    leaf = max(leaves, key=lambda leaf: _remembered_shape(leaf).likeness(location.text))
    return with_value(after, (*trail, leaf.name), location)


def without_value(matches: WrapperMatches, trail: Trail, location: ValueLocation) -> Wrapper:
    """Return the wrapper whose leaf does not give this value, or this item of its list."""
    leaf, records = get(matches.wrapper, trail), matches.records(trail[:-1])
    record = matches.record_of(records, location.node)
    given = matches.locations(leaf, record) if record else []
    node = (matches.tester.inside(location, record) or location).node if record else location.node
    rest = [one for one in given if not (holds(one.node, node) or holds(node, one.node) or node in one.nodes)]
    if record is None or len(rest) == len(given):
        raise StudioError(f"this is no value of {leaf.name!r}")
    if rest:
        changed = _relearnt(matches, leaf, records, [ExpectedValue.at(record, rest)])
        return put(matches.wrapper, trail, noted(changed, included=kept([rest[0].text])[0]))
    changed = _relearnt(
        matches, leaf, records, [ExpectedValue(record), *_like_rejected(matches, leaf, records, record)]
    )
    return put(matches.wrapper, trail, noted(changed, excluded=matches.key(record)))


def _like_rejected(
    matches: WrapperMatches, leaf: Property, records: Sequence[Node], rejected: Node
) -> list[ExpectedValue]:
    """Return the records whose value has the rejected one's markup, and no example's. They are better left empty."""
    others = [record for record in records if record != rejected]
    wanted = {_markup(matches, leaf, one.context) for one in matches.examples(leaf, others) if one.options}
    if not wanted:
        raise StudioError(f"this is the only value of {leaf.name!r}; include the right one instead")
    markup = _markup(matches, leaf, rejected)
    if markup in wanted:
        return []
    alike = (record for record in others[:_COMPARED_RECORDS] if _markup(matches, leaf, record) == markup)
    return [ExpectedValue(record, firm=False) for record in alike]


def _markup(matches: WrapperMatches, leaf: Property, record: Node) -> object:
    """Return the tags and classes from the record down to the leaf's value."""
    locations = matches.locations(leaf, record)[:1]
    return tuple((one.tag, one.attr("class")) for first in locations for one in line_to(first.node, record.parent))


def _relearnt(matches: WrapperMatches, leaf: Property, records: Sequence[Node], new: list[ExpectedValue]) -> Property:
    """Return the leaf with a rule that gives the new examples and the earlier ones."""
    corrected = {example.context for example in new}
    is_whole_list = leaf.many and bool(new[0].options)  # It needs no further example beside it.
    earlier = matches.examples(leaf, [one for one in records if one not in corrected], 0 if is_whole_list else 1)
    found = matches.learn(leaf, [*earlier, *new], records)
    if found is None or matches.tester.failures(found, [*earlier, *new]):
        raise StudioError(f"this contradicts the earlier examples of {leaf.name!r}: no rule fits them all")
    return relocated(leaf, found)


def _with_further_layout(
    matches: WrapperMatches, leaf: Property, records: Sequence[Node], example: ExpectedValue
) -> Property:
    """Return the leaf with a layout of its own for the example, to which the leaf's clean-up does not fit."""
    empty = [record for record, texts in zip(records, matches.tester.values(leaf, records), strict=True) if not texts]
    layout = matches.learn(replace(leaf, name=""), [example], empty)
    return replace(leaf, otherwise=(*leaf.otherwise, replace(layout, many=False))) if layout else leaf


def _retyped(leaf: Property, texts: Sequence[str], language: str | None) -> Property:
    """Return a typed leaf with the type of all its present values: a new one may have a fraction."""
    is_inferred = leaf.type in ("integer", "number", "money", "date") and not leaf.date_order
    return typed(leaf, texts, language) if is_inferred and infer_type(texts) != "text" else leaf


def _remembered_shape(leaf: Property) -> ValueShape:
    return ValueShape.of(map(shown, leaf.memory.values if leaf.memory else ()))


def _as_read_by(leaf: Property, location: ValueLocation) -> ValueLocation:
    """Return the image or the attribute that the leaf would read at a clicked element."""
    element = location.node
    if location.attribute or not isinstance(element, Element):
        return location
    if leaf.value_type == "image" and not leaf.attribute:
        return ValueLocation(element.select_one("img") or element)
    name = leaf.attribute or ("href" if leaf.value_type == "link" else None)
    if name is None:
        return location
    near = (element, *element.iter_elements(), *line_to(element, None)[::-1][:_LEVELS])
    return next((ValueLocation(one, name) for one in near if one.attr(name)), location)
