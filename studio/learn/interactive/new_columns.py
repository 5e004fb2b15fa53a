"""A clicked value becomes a bucket, or a further column of one."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from studio.cutting import squashed
from studio.errors import StudioError
from studio.features import holds
from studio.learn.assembly.landmarks import with_signs_at
from studio.learn.data.clicks import clicked_list, nearest_record
from studio.learn.interactive.clicked_values import ClickedValue, qualified
from studio.learn.interactive.first_list import first_list
from studio.learn.interactive.matches import WrapperMatches, is_container, leaves_of
from studio.learn.interactive.widening import neighbours, widened
from studio.learn.locations import ValueLocation
from studio.learn.naming.buckets import bucket_name
from studio.learn.records.container_rules import container_of, with_lone_record
from studio.model import Memory, Property, Trail, Wrapper, walk
from studio.model.edits import append, free_name, get, put
from studio.segment import record_beside


class OtherReading(NamedTuple):
    """What else a click could have meant: the list of its like siblings (`many`), or that one value."""

    trail: Trail  # The column, or the inner list, that it would replace.
    many: bool


class NewColumn(NamedTuple):
    wrapper: Wrapper
    trail: Trail
    other_reading: OtherReading | None = None


def new_bucket(matches: WrapperMatches, at: Trail, location: ValueLocation, many: bool | None) -> NewColumn:
    """Return the wrapper with a bucket for the value, and its trail. `at` is an empty bucket to fill, if any."""
    wrapper, bucket = matches.wrapper, _first_container(matches, location, many)
    records = matches.under(bucket, matches.records(()))
    record = matches.record_of(records, location.node) or records[0]
    clicked = ClickedValue(matches, records, record, location)
    leaf = clicked.leaf(taken=[], many=None if many is None else False)
    name = at[0] if at else free_name(wrapper, (), bucket.name)
    if name == leaf.name and not at:
        name = free_name(wrapper, (), "item")
    memory = Memory(values=(matches.key(record),)) if bucket.many else None
    bucket = replace(bucket, name=name, children=(leaf,), memory=memory)
    bucket = with_lone_record(with_signs_at(bucket, [matches.page], [location.node]))
    wrapper = put(wrapper, at, bucket) if at else append(wrapper, (), bucket)
    return _with_leaf(wrapper, (name, leaf.name), clicked)


def _first_container(matches: WrapperMatches, location: ValueLocation, many: bool | None) -> Property:
    """Return the list around the value, or else the container whose one record is the page."""
    documents = matches.records(())
    if matches.page.is_data:
        return (many is not False and clicked_list(matches, location)) or Property(name="item")
    found = None if many is False else first_list(matches.page, documents, location)
    if found and (many or found.is_list):
        container = container_of(matches.page, documents, found)
        if matches.record_of(matches.under(container, documents), location.node):
            return replace(container, name=bucket_name(found.start_elements))
    return Property(name="item")


def new_column(matches: WrapperMatches, into: Trail, location: ValueLocation, many: bool | None) -> NewColumn:
    """Return the wrapper with a column for the value under `into`, and its trail; or the column that has it already.

    A value beside the records widens them if each has its own. Otherwise they share it, as a group does its heading.
    """
    wrapper, parent = matches.wrapper, get(matches.wrapper, into)
    on_page = [record for record in matches.records(into) if matches.page_of(record) is matches.page]
    if not on_page:
        raise StudioError(f"{parent.name!r} has no record on this page; open one of its pages, or start a new bucket")
    record = matches.record_of(on_page, location.node)
    if record is None and matches.page.is_data:
        record = nearest_record(on_page, location)
    if record is None and parent.many and (wider := widened(matches, into, on_page, location)):
        return new_column(WrapperMatches(put(wrapper, into, wider), matches.pages), into, location, many)
    record = record or record_beside(matches.page, on_page, location.element)
    record = record or neighbours(matches, on_page, location)[-1]
    for child in parent.children or parent.follow:
        trail = (*into, child.name)
        if child.children and child.many and matches.record_of(matches.records(trail), location.node):
            return new_column(matches, trail, location, many)
        if not child.children and any(_is_same(matches, one, location) for one in matches.locations(child, record)):
            return NewColumn(wrapper, trail)
    return _with_new_child(ClickedValue(matches, matches.records(into), record, location), into, many)


def read_otherwise(matches: WrapperMatches, reading: OtherReading, location: ValueLocation) -> NewColumn:
    """Return the wrapper in which the other reading of the click has the place of the first, and a column's name."""
    into, old = reading.trail[:-1], get(matches.wrapper, reading.trail)
    records = matches.records(into)
    record = matches.record_of(records, location.node)
    if record is None:
        raise StudioError(f"the clicked value is no longer in a record of {into[-1]!r}; click it again")
    clicked, taken = ClickedValue(matches, records, record, location), _names_in_bucket(matches.wrapper, into)
    leaf = clicked.leaf(taken, reading.many)
    leaf = leaf if old.children else replace(leaf, name=old.name)
    return _with_leaf(put(matches.wrapper, reading.trail, leaf), (*into, leaf.name), clicked)


def _with_leaf(wrapper: Wrapper, trail: Trail, clicked: ClickedValue) -> NewColumn:
    is_list = get(wrapper, trail).many
    return NewColumn(wrapper, trail, OtherReading(trail, not is_list) if is_list or clicked.could_be_list else None)


def _names_in_bucket(wrapper: Wrapper, into: Trail) -> list[str]:
    return [prop.name for trail, prop in walk([get(wrapper, into[:1])]) if len(trail) > 1]


def _with_new_child(clicked: ClickedValue, into: Trail, many: bool | None) -> NewColumn:
    matches, wrapper = clicked.matches, clicked.matches.wrapper
    parent, taken = get(wrapper, into), _names_in_bucket(wrapper, into)
    is_followed_link = not is_container(parent, into)
    if many is not False and not is_followed_link and (inner := clicked.inner_list(taken)):
        parent = replace(parent, children=(*parent.children, inner))
        trail = (*into, inner.name)
        return NewColumn(put(wrapper, into, parent), (*trail, inner.children[0].name), OtherReading(trail, many=False))
    known = [one for leaf in leaves_of(parent) for one in matches.locations(leaf, clicked.record)[:1]]
    is_inner = len(into) > 1 and not is_followed_link
    avoided = [child.name for child in parent.children] if is_inner else taken
    leaf = clicked.leaf(avoided, many, rivals=known)
    if is_followed_link:
        parent = replace(parent, follow=(*parent.follow, leaf))
    else:
        leaf = qualified(leaf, parent.name, taken) if is_inner else leaf
        parent = replace(parent, children=(*parent.children, leaf))
    if len(into) == 1:
        parent = _with_new_signs(matches, parent, [*known, clicked.location])
    return _with_leaf(put(wrapper, into, with_lone_record(parent)), (*into, leaf.name), clicked)


def _with_new_signs(matches: WrapperMatches, bucket: Property, locations: Sequence[ValueLocation]) -> Property:
    if bucket.signs is None:
        return bucket
    return with_signs_at(bucket, [matches.page], [matches.tester.on_page(one).node for one in locations])


def _is_same(matches: WrapperMatches, known: ValueLocation, clicked: ValueLocation) -> bool:
    node = matches.tester.ranges.original(known.node)
    overlap = holds(node, clicked.node) or holds(clicked.node, node)
    return overlap and known.attribute == clicked.attribute and squashed(known.text) == squashed(clicked.text)
