"""A clicked value becomes a bucket, or a further column of one."""

from collections.abc import Sequence
from dataclasses import replace

from studio.cutting import squashed
from studio.errors import StudioError
from studio.features import holds
from studio.learn.assembly.landmarks import with_signs_at
from studio.learn.interactive.clicked_values import CLICKED, clicked_leaf, inner_list, qualified
from studio.learn.interactive.matches import WrapperMatches, is_container, leaves_of
from studio.learn.interactive.widening import neighbours, widened
from studio.learn.locations import ValueLocation
from studio.learn.naming.buckets import bucket_name
from studio.learn.records.container_rules import container_of, with_lone_record
from studio.model import Property, Trail, Wrapper, walk
from studio.model.edits import append, free_name, get, put
from studio.model.memory import Memory
from studio.page import Node
from studio.segment import record_beside, segment_by_examples


def new_bucket(matches: WrapperMatches, at: Trail, location: ValueLocation, many: bool | None) -> tuple[Wrapper, Trail]:
    """Return the wrapper with a bucket for the value, and its trail. `at` is an empty bucket to fill, if any."""
    wrapper, bucket = matches.wrapper, _first_container(matches, location, many)
    records = matches.under(bucket, matches.records(()))
    record = matches.record_of(records, location.node) or records[0]
    leaf = clicked_leaf(matches, records, record, location, taken=[], many=None if many is None else False)
    name = at[0] if at else free_name(wrapper, (), bucket.name)
    if name == leaf.name and not at:
        name = free_name(wrapper, (), "item")
    memory = Memory(values=(matches.key(record),)) if bucket.many else None
    bucket = replace(bucket, name=name, children=(leaf,), memory=memory)
    bucket = with_lone_record(with_signs_at(bucket, [matches.page], [location.node]))
    return put(wrapper, at, bucket) if at else append(wrapper, (), bucket), (name, leaf.name)


def _first_container(matches: WrapperMatches, location: ValueLocation, many: bool | None) -> Property:
    """Return the list around the value, or else the container whose one record is the page."""
    documents = matches.records(())
    found = None if many is False else segment_by_examples(matches.page, documents, [{CLICKED: [location]}])
    if found and (many or found.is_list):
        container = container_of(matches.page, documents, found)
        if matches.record_of(matches.under(container, documents), location.node):
            return replace(container, name=bucket_name(found.start_elements))
    return Property(name="item")


def new_column(
    matches: WrapperMatches, into: Trail, location: ValueLocation, many: bool | None
) -> tuple[Wrapper, Trail]:
    """Return the wrapper with a column for the value under `into`, and its trail; or the column that has it already.

    A value beside the records widens them if each has its own. Otherwise they share it, as a group does its heading.
    """
    wrapper, parent = matches.wrapper, get(matches.wrapper, into)
    on_page = [record for record in matches.records(into) if matches.page_of(record) is matches.page]
    if not on_page:
        raise StudioError(f"{parent.name!r} has no record on this page; open one of its pages, or start a new bucket")
    record = matches.record_of(on_page, location.node)
    if record is None and parent.many and (wider := widened(matches, into, on_page, location)):
        return new_column(WrapperMatches(put(wrapper, into, wider), matches.pages), into, location, many)
    record = record or record_beside(matches.page, on_page, location.element)
    record = record or neighbours(matches, on_page, location)[-1]
    for child in parent.children or parent.follow:
        trail = (*into, child.name)
        if child.children and child.many and matches.record_of(matches.records(trail), location.node):
            return new_column(matches, trail, location, many)
        if not child.children and any(_is_same(matches, one, location) for one in matches.locations(child, record)):
            return wrapper, trail
    return _with_new_child(matches, into, record, location, many)


def _with_new_child(
    matches: WrapperMatches, into: Trail, record: Node, location: ValueLocation, many: bool | None
) -> tuple[Wrapper, Trail]:
    wrapper, parent, records = matches.wrapper, get(matches.wrapper, into), matches.records(into)
    taken = [prop.name for trail, prop in walk([get(wrapper, into[:1])]) if len(trail) > 1]
    is_followed_link = not is_container(parent, into)
    if many is not False and not is_followed_link and (inner := inner_list(matches, records, record, location, taken)):
        parent = replace(parent, children=(*parent.children, inner))
        return put(wrapper, into, parent), (*into, inner.name, inner.children[0].name)
    known = [one for leaf in leaves_of(parent) for one in matches.locations(leaf, record)[:1]]
    is_inner = len(into) > 1 and not is_followed_link
    avoided = [child.name for child in parent.children] if is_inner else taken
    leaf = clicked_leaf(matches, records, record, location, avoided, many, rivals=known)
    if is_followed_link:
        parent = replace(parent, follow=(*parent.follow, leaf))
    else:
        leaf = qualified(leaf, parent.name, taken) if is_inner else leaf
        parent = replace(parent, children=(*parent.children, leaf))
    if len(into) == 1:
        parent = _with_new_signs(matches, parent, [*known, location])
    return put(wrapper, into, with_lone_record(parent)), (*into, leaf.name)


def _with_new_signs(matches: WrapperMatches, bucket: Property, locations: Sequence[ValueLocation]) -> Property:
    if bucket.signs is None:
        return bucket
    return with_signs_at(bucket, [matches.page], [matches.tester.on_page(one).node for one in locations])


def _is_same(matches: WrapperMatches, known: ValueLocation, clicked: ValueLocation) -> bool:
    node = matches.tester.ranges.original(known.node)
    overlap = holds(node, clicked.node) or holds(clicked.node, node)
    return overlap and known.attribute == clicked.attribute and squashed(known.text) == squashed(clicked.text)
