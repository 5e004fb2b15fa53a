"""A clicked value becomes a bucket, or a further column of one."""

from bisect import bisect
from collections.abc import Sequence
from dataclasses import replace

from studio.cutting import squashed
from studio.errors import StudioError
from studio.features import class_stems, elements, holds, position, semantic_classes
from studio.learn.assembly.finishing import kept
from studio.learn.assembly.landmarks import with_signs_at
from studio.learn.assembly.leaves import with_address_type
from studio.learn.assembly.type_inference import typed_in
from studio.learn.interactive.matches import WrapperMatches, is_container, relocated
from studio.learn.locations import ValueLocation
from studio.learn.naming.buckets import bucket_name
from studio.learn.naming.columns import name_for
from studio.learn.ranking.layouts import learn_leaf
from studio.learn.ranking.rule_tester import ExpectedValue
from studio.learn.records.container_rules import container_of, with_lone_record
from studio.model import Memory, Property, Trail, Wrapper, unique_name, walk
from studio.model.edits import append, free_name, get, put
from studio.page import BLOCKS, Node
from studio.segment import record_beside, segment_by_elements, segment_by_examples

_KEPT = 0.8  # The share of its records that a list must keep when its boundary moves.
_NEW = " "  # Stands for the name of the new column, which no property can have.


def new_bucket(workings: WrapperMatches, at: Trail, place: ValueLocation, many: bool | None) -> tuple[Wrapper, Trail]:
    """`at` is an empty bucket to fill, if there is one."""
    wrapper, documents = workings.wrapper, workings.records(())
    found = segment_by_examples(workings.page, documents, [{_NEW: [place]}]) if many is not False else None
    bucket = Property(name="item")
    if found and (many or found.is_list):
        bucket = container_of(workings.page, documents, found)
        bucket = replace(bucket, name=bucket_name(found.start_elements))
    records = workings.under(bucket, documents)
    record = workings.record_of(records, place.node)
    if record is None:
        bucket, records, record = Property(name="item"), documents, documents[0]
    name = at[0] if at else free_name(wrapper, (), bucket.name)
    leaf = _column(workings, records, record, place, [], many=None if many is None else False)
    memory = Memory(values=(workings.key(record),)) if bucket.many else None
    name = name if name != leaf.name or at else free_name(wrapper, (), "item")
    bucket = with_signs_at(replace(bucket, name=name, children=(leaf,), memory=memory), [workings.page], [place.node])
    bucket = with_lone_record(bucket)
    return put(wrapper, at, bucket) if at else append(wrapper, (), bucket), (name, leaf.name)


def new_column(workings: WrapperMatches, into: Trail, place: ValueLocation, many: bool | None) -> tuple[Wrapper, Trail]:
    wrapper, holder, records = workings.wrapper, get(workings.wrapper, into), workings.records(into)
    own = [record for record in records if workings.page_of(record) is workings.page]
    if not own:
        raise StudioError(f"{holder.name!r} has no record on this page; open one of its pages, or start a new bucket")
    record = workings.record_of(own, place.node)
    if record is None and holder.many and (wider := _widened(workings, into, own, place)):
        return new_column(WrapperMatches(put(wrapper, into, wider), workings.pages), into, place, many)
    record = record or record_beside(workings.page, own, place.element) or _neighbours(workings, own, place)[-1]
    for child in holder.children or holder.follow:
        if child.children and child.many and workings.record_of(workings.records((*into, child.name)), place.node):
            return new_column(workings, (*into, child.name), place, many)
        if not child.children and any(_is_same(workings, one, place) for one in workings.places(child, record)):
            return wrapper, (*into, child.name)
    taken = [prop.name for trail, prop in walk([get(wrapper, into[:1])]) if len(trail) > 1]
    if (
        many is not False
        and is_container(holder, into)
        and (inner := _inner_list(workings, records, record, place, taken))
    ):
        return put(wrapper, into, replace(holder, children=(*holder.children, inner))), (
            *into,
            inner.name,
            inner.children[0].name,
        )
    known = [one for child in holder.children if not child.children for one in workings.places(child, record)[:1]]
    leaf = _column(workings, records, record, place, taken, many, known)
    followed = not is_container(holder, into)
    if len(into) > 1 and not followed:
        leaf = _qualified(leaf, holder.name, taken)
    holder = (
        replace(holder, follow=(*holder.follow, leaf))
        if followed
        else replace(holder, children=(*holder.children, leaf))
    )
    if len(into) == 1 and holder.signs is not None:
        holder = with_signs_at(
            holder, [workings.page], [workings.tester.runs.original(one.node) for one in (*known, place)]
        )
    return put(wrapper, into, with_lone_record(holder)), (*into, leaf.name)


def _inner_list(
    workings: WrapperMatches, records: Sequence[Node], record: Node, place: ValueLocation, taken: list[str]
) -> Property | None:
    """A container inside the record, where the value belongs to one of several like blocks that each hold more."""
    inner = workings.tester.inside(place, record)
    own = segment_by_examples(workings.page, [record], [{_NEW: [inner]}]) if inner else None
    if not (inner and own and own.start_elements and own.is_list and own.sure_count > 1):
        return None
    start = own.start_elements[0]
    is_block = start.tag in ("li", "tr", "article") or (start.tag in BLOCKS and bool(semantic_classes(start)))
    if not is_block or squashed(ValueLocation(start).text) == squashed(inner.element.text):
        return None
    contexts = [record, *(other for other in records[:200] if other != record)]
    container = container_of(
        workings.page, contexts, segment_by_examples(workings.page, contexts, [{_NEW: [inner]}]) or own
    )
    items = workings.under(container, records)
    item = workings.record_of(items, place.node)
    if item is None:
        return None
    leaf = _column(workings, items, item, place, taken, None)
    name = bucket_name([start], [*taken, leaf.name])
    return replace(container, name=name, children=(_qualified(leaf, name, taken),))


def _qualified(leaf: Property, container: str, taken: Sequence[str]) -> Property:
    """Where an outer record has the name, "item title" says more than "title_2"."""
    stem, _, number = leaf.name.rpartition("_")
    clashes = number.isdigit() and stem in taken
    return replace(leaf, name=unique_name(f"{container} {stem}", taken)) if clashes else leaf


def _is_same(workings: WrapperMatches, known: ValueLocation, place: ValueLocation) -> bool:
    node = workings.tester.runs.original(known.node)
    related = holds(node, place.node) or holds(place.node, node)
    return related and known.attribute == place.attribute and squashed(known.text) == squashed(place.text)


def _column(
    workings: WrapperMatches,
    records: Sequence[Node],
    record: Node,
    place: ValueLocation,
    taken: list[str],
    many: bool | None,
    rivals: Sequence[ValueLocation] = (),
) -> Property:
    """Named and typed from all of its values."""
    tester, others = workings.tester, [other for other in records if other != record]
    items = _items(workings, record, place) if many is not False else []
    cell = ExpectedValue(record, (tuple(items or [place]),), rivals=tuple(rivals))
    leaf = learn_leaf(tester, "", [cell], others, many=bool(items or many))
    if leaf is None:
        raise StudioError("no rule reaches this value from the record; start a new bucket for it")
    leaf = typed_in(tester, with_address_type(leaf), records)
    like = [
        replace(one, node=tester.runs.original(one.node), last=None)
        for other in others[:4]
        for one in workings.places(leaf, other)[:1]
    ]
    name = name_for(workings.page, [place, *like], leaf.value_type, taken)
    return replace(leaf, name=unique_name(name, taken), memory=Memory(values=kept([(items or [place])[0].text])))


def _items(workings: WrapperMatches, record: Node, place: ValueLocation) -> list[ValueLocation]:
    """The value and its like, where it is one item of a list inside its record: a tag, an ingredient."""
    inner = workings.tester.inside(place, record)
    boundary = segment_by_elements(workings.page, [record], [{_NEW: [inner]}]) if inner and inner.is_whole else None
    if inner is None or boundary is None or not boundary.repeats:
        return []
    start = boundary.seeds[0].start
    peers = [
        one
        for one, weight in boundary.weights.items()
        if weight > (0.4 if start.tag == "a" else 0.6) and one.parent == start.parent
    ]
    only_links = start.tag == "a" and all(one.tag == "a" for one in elements(start.parent or ()))
    named = (
        class_stems(start)
        and start.tag not in ("td", "tr", "div")
        and all(class_stems(one) == class_stems(start) for one in peers)
    )
    listed = start.tag == "li" and ":" not in start.text[:40]
    if (
        len(peers) < 2
        or not (only_links or named or listed)
        or squashed(ValueLocation(start).text) != squashed(inner.element.text)
    ):
        return []
    holders = [one if start == inner.element else one.select_one(inner.element.tag) or one for one in peers]
    return [item for one in holders if (item := ValueLocation(one, place.attribute)).text]


def _neighbours(workings: WrapperMatches, records: Sequence[Node], place: ValueLocation) -> list[Node]:
    """The record before the place, and the one after it."""
    at = position(place.node)
    after = bisect(records, at, key=lambda record: position(workings.tester.runs.original(record)))
    return list(records[max(after - 1, 0) : after + 1])


def _widened(workings: WrapperMatches, into: Trail, records: Sequence[Node], place: ValueLocation) -> Property | None:
    """The container with a boundary that takes in the place, if each record then has such a value of its own."""
    holder, contexts = get(workings.wrapper, into), workings.records(into[:-1])
    leaves = [child for child in holder.children if not child.children]
    for record in _neighbours(workings, records, place):
        known = {
            leaf.name: [_original(workings, one) for one in places]
            for leaf in leaves
            if (places := workings.places(leaf, record))
        }
        found = segment_by_examples(workings.page, contexts, [{**known, _NEW: [place]}]) if known else None
        if found is None or _NEW in found.shared:
            continue
        container = container_of(workings.page, contexts, found)
        wider = workings.under(container, contexts)
        if len(wider) >= _KEPT * len(workings.records(into)) and workings.record_of(wider, place.node):
            children = [_moved(workings, child, workings.records(into), wider) for child in holder.children]
            if None not in children:
                rule = {
                    "css": container.css,
                    "xpath": container.xpath,
                    "run": container.run,
                    "holder": container.holder,
                }
                return replace(holder, **rule, children=tuple(filter(None, children)), mark=None)  # type: ignore[arg-type]
    return None


def _original(workings: WrapperMatches, place: ValueLocation) -> ValueLocation:
    original = workings.tester.runs.original
    return replace(place, node=original(place.node), last=place.last and original(place.last))


def _moved(workings: WrapperMatches, child: Property, old: Sequence[Node], new: Sequence[Node]) -> Property | None:
    """The child, with a rule that gives in the new records what it gave in the old."""
    before, after = (workings.tester.evaluator.column(child, records) for records in (old, new))
    if list(filter(None, before)) == list(filter(None, after)) or child.children:
        return child if any(after) else None
    cells = []
    for record in old[:30]:
        wider = workings.record_of(new, workings.tester.runs.original(record))
        places = tuple(_original(workings, one) for one in workings.places(child, record))
        cells += [ExpectedValue(wider, (places,) if places else ())] if wider else []
    leaf = learn_leaf(workings.tester, child.name, cells, [], child.many)
    return leaf and relocated(child, leaf)
