"""A container's rule learnt again, after the user included a record that it missed or excluded a wrong one.

Each element gets a weight for how much it is wanted, and the search for containers runs on those.
"""

from collections.abc import Hashable, Sequence
from dataclasses import replace
from itertools import islice

from studio.errors import StudioError
from studio.features import elements, line_to
from studio.learn.assembly.finishing import kept
from studio.learn.data.rules import without_data_record
from studio.learn.data.structure import have_like_keys, is_leaf
from studio.learn.interactive.matches import WrapperMatches
from studio.learn.locations import ValueLocation
from studio.learn.records.container_search import EXAMPLE, ContainerSearch
from studio.model import Memory, Property, Trail, Wrapper, masks
from studio.model.edits import get, put
from studio.page import Element, Node, is_data
from studio.segment import RecordSimilarity, Seed, counterpart

_PRESENT, _LIKE_THE_REJECTED = 1.0, -0.3  # Weights of records.
_NEARER = 0.02  # By so much, a record is more like the rejected one than like the examples.
_ALIKE = 0.5
_COMPARED_EXAMPLES = 6
_TRIED_VALUES = 20  # Of a record of data, by which it may be told from the others.


def with_record(matches: WrapperMatches, trail: Trail, location: ValueLocation) -> Wrapper:
    """Return the wrapper whose container also gives the record around the location, and its like."""
    container, records, contexts = _list_at(matches, trail), matches.records(trail), matches.records(trail[:-1])
    starts = list(_starts(matches, records).values())
    around_records: set[Node] = {above for start in starts for above in start.ancestors}
    seed = _new_record(matches, contexts, location, starts, around_records)
    if seed is None:
        raise StudioError(
            f"this cannot be a record of {container.name!r}: it holds others, or lies outside their parent"
        )
    present = set(starts)
    weights = {
        element: similarity
        for element, similarity in RecordSimilarity([seed]).weights(contexts).items()
        if element not in around_records and present.isdisjoint(element.ancestors)
    }
    weights |= record_weights(matches, container, records, contexts) | {seed.start: EXAMPLE}
    changed = _reselected(container, contexts, weights)
    record = matches.record_of(matches.under(changed, contexts), location.node)
    if record is None:
        raise StudioError(f"no rule takes in this record together with the others of {container.name!r}")
    return put(matches.wrapper, trail, noted(changed, included=matches.key(record)))


def _new_record(
    matches: WrapperMatches,
    contexts: Sequence[Node],
    location: ValueLocation,
    starts: Sequence[Element],
    around_records: set[Node],
) -> Seed | None:
    """Return the element above the location that matches the present records, or else repeats the most."""
    context = matches.record_of(contexts, location.node)
    inner = matches.tester.inside(location, context) if context else None
    if inner is None:
        return None
    line = [
        one for one in line_to(inner.node, context) if one not in around_records and one.tag not in ("html", "body")
    ]
    if not line:
        return None
    model = line_to(starts[0], None) if starts else []
    if model and (start := counterpart(model, len(model) - 1, line)):
        return Seed(start, (start,), (inner,))
    return max((Seed(one, (one,), (inner,)) for one in line), key=lambda seed: _count_alike(seed, contexts))


def _count_alike(seed: Seed, contexts: Sequence[Node]) -> int:
    return sum(similarity > _ALIKE for similarity in RecordSimilarity([seed]).weights(contexts).values())


def without_record(matches: WrapperMatches, trail: Trail, location: ValueLocation) -> Wrapper:
    """Return the wrapper whose container gives neither the record at the location, nor those more like it."""
    container, records, contexts = _list_at(matches, trail), matches.records(trail), matches.records(trail[:-1])
    record = matches.record_of(records, location.node)
    if record is None:
        raise StudioError(f"this is in no record of {container.name!r}")
    if len(records) == 1:
        raise StudioError(f"this is the only record of {container.name!r}; include another first")
    rejected = _starts(matches, records)[record]
    changed = _without_data_record(matches, trail, rejected) if is_data(rejected) else None
    changed = changed or _without_its_like(matches, container, records, contexts, rejected)
    if matches.record_of(matches.under(changed, contexts), rejected) and not changed.run:
        raise StudioError(
            f"no rule tells this record from the others of {container.name!r}; filter the results instead"
        )
    return put(matches.wrapper, trail, noted(changed, excluded=matches.key(record)))


def _without_data_record(matches: WrapperMatches, trail: Trail, rejected: Element) -> Property | None:
    """Return the list less just this record, told by a value of its own; None if it is another kind of record.

    Records of data differ in optional keys and in their places, and a rule by those would drop unrelated ones.
    """
    container, contexts = get(matches.wrapper, trail), matches.records(trail[:-1])
    rest = [record for record in elements(matches.records(trail)) if record != rejected]
    context = matches.record_of(contexts, rejected)
    if context is None or not (is_leaf(rejected) or have_like_keys(rejected, rest[0])):
        return None
    candidates = islice(without_data_record(container, rejected, context), _TRIED_VALUES)
    return next((one for one in candidates if matches.under(one, contexts) == rest), None)


def _without_its_like(
    matches: WrapperMatches, container: Property, records: Sequence[Node], contexts: Sequence[Node], rejected: Element
) -> Property:
    """Return the container that best leaves out the record, and those more like it than like the examples."""
    weights = record_weights(matches, container, records, contexts) | {rejected: -EXAMPLE}
    examples = [one for one, weight in weights.items() if weight == EXAMPLE] or [max(weights, key=weights.__getitem__)]
    good, bad = _similarities(examples[:_COMPARED_EXAMPLES], contexts), _similarities([rejected], contexts)
    wanted_markup = set(map(_markup, examples))
    if _markup(rejected) not in wanted_markup:  # Otherwise nothing but chance makes a record more like it.
        for start, weight in weights.items():
            is_nearer = bad.get(start, -1) > max(good.get(start, -1), 0) + _NEARER
            if weight == _PRESENT and is_nearer and _markup(start) not in wanted_markup:
                weights[start] = _LIKE_THE_REJECTED
    return _reselected(container, contexts, weights | dict.fromkeys(examples, EXAMPLE))


def _markup(record: Element) -> Hashable:
    """Return the record's parent, and the tags and classes of all its elements."""
    return record.parent, *((one.tag, one.attr("class")) for one in record.iter_elements(include_self=True))


def _similarities(starts: Sequence[Element], contexts: Sequence[Node]) -> dict[Element, float]:
    return RecordSimilarity([Seed(start, (start,), (ValueLocation(start),)) for start in starts]).weights(contexts)


def record_weights(
    matches: WrapperMatches, container: Property, records: Sequence[Node], contexts: Sequence[Node]
) -> dict[Element, float]:
    """Return how much each element is wanted: present records are, the user's examples most, rejected ones not."""
    memory, starts = container.memory or Memory(), _starts(matches, records)
    examples = masks.unmasked(memory.values, map(matches.key, starts))
    weights = {start: EXAMPLE if matches.key(record) in examples else _PRESENT for record, start in starts.items()}
    if not memory.excluded:
        return weights
    tags = {start.tag for start in weights}
    peers = (one for context in contexts for tag in tags for one in context.iter_elements(tag))
    others = {one: matches.key(one) for one in peers if one not in weights}
    excluded = masks.unmasked(memory.excluded, others.values())
    for element, key in others.items():
        if key and any(text == key or (container.run and text.startswith(key)) for text in excluded):
            weights[element] = -EXAMPLE
    return weights


def noted(prop: Property, included: str = "", excluded: str = "", forgotten: str = "") -> Property:
    """Return the property remembering one more example or rejection, and no longer the opposite."""
    memory = prop.memory or Memory()
    values = _without((*memory.values, included), excluded, forgotten)
    rejected = _without((*memory.excluded, excluded), included, forgotten)
    return replace(prop, memory=replace(memory, values=kept(values), excluded=kept(rejected)))


def _without(remembered: Sequence[str], *texts: str) -> list[str]:
    return [one for one in remembered if one and not any(masks.matches(one, text) for text in texts)]


def _list_at(matches: WrapperMatches, trail: Trail) -> Property:
    """Return the container. Raise unless it is a list whose records can be chosen one by one."""
    container = get(matches.wrapper, trail)
    if not container.many:
        raise StudioError(f"{container.name!r} is one record, not a list; choose one of its values")
    if container.run and container.run.between:
        raise StudioError(
            f"the records of {container.name!r} are all the text between separators; make a value a key to drop some"
        )
    return container


def _starts(matches: WrapperMatches, records: Sequence[Node]) -> dict[Node, Element]:
    """Return the element that the container's rule matched for each record."""
    return {record: start for record in records if (start := next(elements(matches.tester.members(record)), None))}


def _reselected(container: Property, contexts: Sequence[Node], weights: dict[Element, float]) -> Property:
    rule = ContainerSearch(contexts, weights).ranked()[0].rule
    return replace(container, css=rule.css, xpath=rule.xpath, mark=None)
