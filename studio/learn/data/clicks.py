"""What a click on a data page means: the list around the value, and the value's column."""

from collections.abc import Sequence
from dataclasses import replace

from studio.errors import StudioError
from studio.features import holds
from studio.learn.assembly.finishing import kept
from studio.learn.data.columns import column_name, column_type, list_name
from studio.learn.data.rules import data_container
from studio.learn.data.structure import is_item, is_json, is_leaf, records_around
from studio.learn.interactive.matches import WrapperMatches
from studio.learn.locations import ValueLocation
from studio.learn.ranking.rule_tester import ExpectedValue
from studio.model import Memory, Property
from studio.page import Element, Node, has_markup, members

_TYPED_RECORDS = 200


def clicked_list(matches: WrapperMatches, location: ValueLocation) -> Property | None:
    """Return the list whose record holds the value, or None if it is in none.

    Of lists inside each other it is the outermost that has several records, so that the inner ones become its columns.
    """
    documents = matches.records(())
    around = list(records_around(location.element, matches.page.document))
    lists = [(record, data_container([record], documents)) for record in reversed(around)]
    several = [pair for pair in lists if len(matches.under(pair[1], documents[:1])) > 1]
    for record, container in (several or lists[-1:])[:1]:
        return replace(container, name=list_name(record))
    return None


def nearest_record(records: Sequence[Node], location: ValueLocation) -> Node:
    """Return the first of the records that share a value outside them, such as their feed's title."""
    top = next(above for above in location.node.ancestors if any(holds(above, record) for record in records))
    if any(records_around(location.element, top)):
        raise StudioError("this value is in another list; start a new bucket for it")
    return next(record for record in records if holds(top, record))


def clicked_inner_list(
    matches: WrapperMatches, records: Sequence[Node], record: Node, location: ValueLocation, taken: Sequence[str]
) -> Property | None:
    """Return a container for the value if it lies in an object of an array inside the record."""
    if not holds(record, location.element) or location.attribute:
        return None
    inner = [one for one in records_around(location.element, record) if is_item(one) and not is_leaf(one)]
    if not inner:
        return None
    container = data_container([inner[-1]], records)
    inner_records = matches.under(container, records)
    if len(inner_records) <= len(records) and len({one.parent for one in inner_records}) == len(inner_records):
        return None  # Each record has one.
    leaf = clicked_data_leaf(matches, inner_records, inner[-1], location, taken, many=None)
    return replace(container, name=list_name(inner[-1], [*taken, leaf.name]), children=(leaf,))


def clicked_data_leaf(
    matches: WrapperMatches,
    records: Sequence[Node],
    record: Node,
    location: ValueLocation,
    taken: Sequence[str],
    many: bool | None,
) -> Property:
    """Return the named and typed leaf for a click. An array of plain values, or one of them, gives a list."""
    items = _items(location, record) if many is not False else []
    locations = [ValueLocation(item) for item in items] or [_as_read(location)]
    leaf = matches.learn(Property(many=bool(items or many)), [ExpectedValue.at(record, locations)], records)
    if leaf is None:
        raise StudioError("no rule reaches this value from the record; start a new bucket for it")
    name = column_name(locations[0], record, taken)
    if not leaf.html:
        found = [one for other in records[:_TYPED_RECORDS] for one in matches.locations(leaf, other)]
        leaf = replace(leaf, type=column_type(name, found or locations))
    return replace(leaf, name=name, memory=Memory(values=kept([locations[0].text])))


def _items(location: ValueLocation, record: Node) -> list[Element]:
    element = location.element
    if location.attribute or element == record:
        return []
    if is_json(element):
        items = members(element)
        if element.attr("type") != "array" or not all(map(is_leaf, items)):
            raise StudioError("this holds several values; unfold it and click one of them")
        return [item for item in items if item.text]
    is_cell = element.parent == record and isinstance(record, Element) and is_json(record)
    if is_cell or not is_item(element):
        return []
    return [one for one in members(element.parent or element) if one.tag == element.tag and one.text]


def _as_read(location: ValueLocation) -> ValueLocation:
    """Return the location of the text that a string of HTML shows, and any other as it is."""
    is_html = not location.attribute and has_markup(location.node.text)
    return replace(location, html="body") if is_html and replace(location, html="body").text else location
