"""A rule learnt again, after the user included a match that it missed or excluded a wrong one."""

from collections.abc import Sequence
from dataclasses import replace

from studio.errors import StudioError
from studio.features import ValueShape, elements, holds, line_to, position
from studio.learn.assembly.finishing import kept
from studio.learn.assembly.type_inference import typed
from studio.learn.interactive.matches import WrapperMatches, is_container, relocated
from studio.learn.locations import ValueLocation
from studio.learn.ranking.layouts import learn_leaf
from studio.learn.ranking.rule_tester import ExpectedValue
from studio.learn.records.container_search import EXAMPLE, ContainerSearch
from studio.learn.records.containers import as_container
from studio.model import Memory, Property, Trail, Wrapper
from studio.model.edits import get, put
from studio.model.masks import matches, shown, unmasked
from studio.page import Element, Node
from studio.segment import RecordSimilarity, Seed, counterpart
from studio.values import infer_type

_LIKE_THE_REJECTED = -0.3


def with_record(workings: WrapperMatches, trail: Trail, place: ValueLocation) -> Wrapper:
    container, records = _list(workings, trail)
    if workings.record_of(records, place.node):
        return workings.wrapper
    wrapper = _joined(workings, trail, place)
    after = WrapperMatches(wrapper, workings.pages)
    record = after.record_of(after.records(trail), place.node)
    leaves = [child for child in container.children if not child.children]
    if record is None or not leaves or any(after.tester.values(leaf, [record])[0] for leaf in leaves):
        return wrapper
    leaf = max(
        leaves,
        key=lambda leaf: ValueShape.of(map(shown, leaf.memory.values if leaf.memory else ())).likeness(place.text),
    )
    return with_value(after, (*trail, leaf.name), place)


def _list(workings: WrapperMatches, trail: Trail) -> tuple[Property, list[Node]]:
    container = get(workings.wrapper, trail)
    if not container.many:
        raise StudioError(f"{container.name!r} is one record, not a list; choose one of its values")
    if container.run and container.run.between:
        raise StudioError(
            f"the records of {container.name!r} are all the text between separators; make a value a key to drop some"
        )
    return container, workings.records(trail)


def _joined(workings: WrapperMatches, trail: Trail, place: ValueLocation) -> Wrapper:
    container, records = _list(workings, trail)
    starts, contexts = starts_of(workings, records), workings.records(trail[:-1])
    context = workings.record_of(contexts, place.node)
    inner = context and workings.tester.inside(place, context)
    above = {step for start in starts.values() for step in start.ancestors}
    line = (
        [step for step in line_to(inner.node, context) if step not in above and step.tag not in ("html", "body")]
        if inner
        else []
    )
    if not inner or not line:
        raise StudioError(
            f"this cannot be a record of {container.name!r}: it holds others, or lies outside their parent"
        )
    model = line_to(next(iter(starts.values())), None) if starts else []
    start = (counterpart(model, len(model) - 1, line) if model else None) or _repeated(line, inner, contexts)
    like = RecordSimilarity([Seed(start, (start,), (inner,))]).weights(contexts)
    weights = {
        one: weight for one, weight in like.items() if one not in above and starts.keys().isdisjoint(one.ancestors)
    }
    weights |= record_weights(workings, container, records, contexts) | {start: EXAMPLE}
    changed = _reselected(workings, container, contexts, weights)
    record = workings.record_of(workings.under(changed, contexts), place.node)
    if record is None:
        raise StudioError(f"no rule takes in this record together with the others of {container.name!r}")
    return put(workings.wrapper, trail, _noted(changed, included=workings.key(record)))


def _repeated(line: list[Element], place: ValueLocation, contexts: Sequence[Node]) -> Element:
    """The outermost element above the place that has the most of its like."""
    return max(
        line,
        key=lambda one: sum(
            weight > 0.5 for weight in RecordSimilarity([Seed(one, (one,), (place,))]).weights(contexts).values()
        ),
    )


def without_record(workings: WrapperMatches, trail: Trail, place: ValueLocation) -> Wrapper:
    container, records = _list(workings, trail)
    record, contexts = workings.record_of(records, place.node), workings.records(trail[:-1])
    if record is None:
        raise StudioError(f"this is in no record of {container.name!r}")
    if len(records) == 1:
        raise StudioError(f"this is the only record of {container.name!r}; include another first")
    starts = starts_of(workings, records)
    weights = record_weights(workings, container, records, contexts) | {starts[record]: -EXAMPLE}
    wanted = [one for one, weight in weights.items() if weight == EXAMPLE] or [max(weights, key=weights.__getitem__)]
    good, bad = (_likeness(side).weights(contexts) for side in (wanted[:6], [starts[record]]))
    weights |= {
        one: _LIKE_THE_REJECTED
        for one, weight in weights.items()
        if weight == 1 and bad.get(one, -1) > max(good.get(one, -1), 0) + 0.02
    }
    changed = _reselected(workings, container, contexts, weights | dict.fromkeys(wanted, EXAMPLE))
    if workings.record_of(workings.under(changed, contexts), starts[record]) and not changed.run:
        raise StudioError(
            f"no rule tells this record from the others of {container.name!r}; filter the results instead"
        )
    return put(workings.wrapper, trail, _noted(changed, excluded=workings.key(record)))


def _likeness(starts: Sequence[Element]) -> RecordSimilarity:
    return RecordSimilarity([Seed(start, (start,), (ValueLocation(start),)) for start in starts])


def starts_of(workings: WrapperMatches, records: Sequence[Node]) -> dict[Node, Element]:
    """The element that the container's rule matched for each record."""
    return {record: start for record in records if (start := next(elements(workings.tester.members(record)), None))}


def record_weights(
    workings: WrapperMatches, container: Property, records: Sequence[Node], contexts: Sequence[Node]
) -> dict[Element, float]:
    """The present records stay, the user's examples above all, and what the user rejected stays out."""
    memory, starts = container.memory or Memory(), starts_of(workings, records)
    examples = unmasked(memory.values, map(workings.key, starts))
    weights = {start: EXAMPLE if workings.key(record) in examples else 1.0 for record, start in starts.items()}
    if not memory.excluded:
        return weights
    tags = {start.tag for start in weights}
    peers = (one for context in contexts for tag in tags for one in context.iter_elements(tag))
    others = {one: workings.key(one) for one in peers if one not in weights}
    excluded = unmasked(memory.excluded, others.values())
    for element, own in others.items():
        if own and any(text == own or (container.run and text.startswith(own)) for text in excluded):
            weights[element] = -EXAMPLE
    return weights


def _reselected(
    workings: WrapperMatches, container: Property, contexts: Sequence[Node], weights: dict[Element, float]
) -> Property:
    rule = as_container(ContainerSearch(contexts, weights).ranked()[0])
    return replace(container, css=rule.css, xpath=rule.xpath, mark=None)


def _noted(prop: Property, included: str = "", excluded: str = "", instead_of: str = "") -> Property:
    memory = prop.memory or Memory()
    values = _without((*memory.values, included), excluded, instead_of)
    rejected = _without((*memory.excluded, excluded), included, instead_of)
    return replace(prop, memory=replace(memory, values=kept(values), excluded=kept(rejected)))


def _without(remembered: Sequence[str], *texts: str) -> list[str]:
    return [one for one in remembered if one and not any(matches(one, text) for text in texts)]


def with_value(workings: WrapperMatches, trail: Trail, place: ValueLocation) -> Wrapper:
    leaf, records = get(workings.wrapper, trail), workings.records(trail[:-1])
    record = workings.record_of(records, place.node)
    if record is None:
        if not trail[:-1] or not is_container(get(workings.wrapper, trail[:-1]), trail[:-1]):
            raise StudioError(f"this lies outside the record that holds {leaf.name!r}")
        return with_value(WrapperMatches(_joined(workings, trail[:-1], place), workings.pages), trail, place)
    place = _read_as(leaf, workings.tester.inside(place, record) or place)
    known = [one for one in workings.places(leaf, record) if leaf.many and not holds(one.node, place.node)]
    cell = ExpectedValue(record, (tuple(sorted([*known, place], key=lambda one: position(one.node))),))
    changed = _relearnt(workings, leaf, records, [cell])
    if not workings.tester.values(changed, [record])[0]:  # Its clean-up does not fit this layout.
        layout = learn_leaf(
            workings.tester,
            "",
            [cell],
            [other for other in records if not workings.tester.values(leaf, [other])[0] and other != record],
            leaf.many,
        )
        changed = replace(leaf, otherwise=(*leaf.otherwise, replace(layout, many=False))) if layout else leaf
    texts = [text for found in workings.tester.values(changed, records) for text in found]
    if leaf.type in ("integer", "number", "money", "date") and not leaf.date_order and infer_type(texts) != "text":
        changed = typed(changed, texts, workings.page.language)
    value = next(iter(workings.tester.values(changed, [record])[0]), "")
    return put(
        workings.wrapper,
        trail,
        _noted(
            changed, included=kept([value])[0], instead_of=workings.key(record) if workings.key(record) != value else ""
        ),
    )


def _read_as(leaf: Property, place: ValueLocation) -> ValueLocation:
    """A click shows the element; the property says what is read there."""
    if place.attribute or not isinstance(place.node, Element):
        return place
    if leaf.value_type == "image" and not leaf.attribute:
        return ValueLocation(place.node.select_one("img") or place.node)
    name = leaf.attribute or ("href" if leaf.value_type == "link" else None)
    line = (place.node, *place.node.iter_elements(), *line_to(place.node, None)[::-1][:4])
    return next((ValueLocation(one, name) for one in line if name and one.attr(name)), place)


def without_value(workings: WrapperMatches, trail: Trail, place: ValueLocation) -> Wrapper:
    leaf, records = get(workings.wrapper, trail), workings.records(trail[:-1])
    record = workings.record_of(records, place.node)
    known = workings.places(leaf, record) if record else []
    node = (workings.tester.inside(place, record) or place).node if record else place.node
    rest = [one for one in known if not (holds(one.node, node) or holds(node, one.node) or node in one.nodes)]
    if record is None or len(rest) == len(known):
        raise StudioError(f"this is no value of {leaf.name!r}")
    if rest:
        changed = _relearnt(workings, leaf, records, [ExpectedValue(record, (tuple(rest),))])
        return put(workings.wrapper, trail, _noted(changed, included=kept([rest[0].text])[0]))
    others = [other for other in records if other != record]
    wanted = {_build(workings, leaf, cell.context) for cell in workings.cells(leaf, others) if cell.options}
    if not wanted:
        raise StudioError(f"this is the only value of {leaf.name!r}; include the right one instead")
    build = _build(workings, leaf, record)
    alike = [
        ExpectedValue(other, firm=False)
        for other in others[:200]
        if build not in wanted and _build(workings, leaf, other) == build
    ]
    changed = _relearnt(workings, leaf, records, [ExpectedValue(record), *alike])
    return put(workings.wrapper, trail, _noted(changed, excluded=workings.key(record)))


def _build(workings: WrapperMatches, leaf: Property, record: Node) -> object:
    """The markup of the leaf's value in this record."""
    places = workings.places(leaf, record)[:1]
    return tuple((one.tag, one.attr("class")) for place in places for one in line_to(place.node, record.parent))


def _relearnt(workings: WrapperMatches, leaf: Property, records: Sequence[Node], news: list[ExpectedValue]) -> Property:
    said = {cell.context for cell in news}
    cells = [
        *workings.cells(
            leaf, [record for record in records if record not in said], int(not leaf.many or not news[0].options)
        ),
        *news,
    ]
    known = {cell.context for cell in cells}
    found = learn_leaf(
        workings.tester, leaf.name, cells, [record for record in records if record not in known], leaf.many
    )
    if found is None or workings.tester.failures(found, cells):
        raise StudioError(f"this contradicts the earlier examples of {leaf.name!r}: no rule fits them all")
    return relocated(leaf, found)
