"""What a clicked value is in its record: one value, an item of a list of values, or part of an inner record."""

from collections.abc import Sequence
from dataclasses import replace

from studio.cutting import squashed
from studio.errors import StudioError
from studio.features import class_stems, elements, semantic_classes
from studio.learn.assembly.finishing import kept
from studio.learn.assembly.leaves import with_address_type
from studio.learn.assembly.type_inference import typed_in
from studio.learn.interactive.matches import WrapperMatches
from studio.learn.locations import ValueLocation
from studio.learn.naming.buckets import bucket_name
from studio.learn.naming.columns import name_for
from studio.learn.ranking.rule_tester import ExpectedValue
from studio.learn.records.container_rules import container_of
from studio.model import Property, unique_name
from studio.model.memory import Memory
from studio.page import BLOCKS, Element, Node
from studio.segment import segment_by_elements, segment_by_examples

CLICKED = " "  # Stands for the name of the new column, which no property can have.
_LIKE_LINK, _LIKE_ITEM = 0.4, 0.6  # The similarity from which a sibling is an item of the same list.
_NAMING_RECORDS = 4  # Further records whose values help to name a column.
_OUTER_RECORDS = 200  # In which an inner list is sought.


def clicked_leaf(
    matches: WrapperMatches,
    records: Sequence[Node],
    record: Node,
    location: ValueLocation,
    taken: Sequence[str],
    many: bool | None,
    rivals: Sequence[ValueLocation] = (),
) -> Property:
    """Return the leaf for a click in `record`, named and typed from its values in all the records.

    `taken` are the names in use, `rivals` the other values of the record. With `many=None` the markup decides.
    """
    items = [] if many is False else _list_items(matches, record, location)
    example = ExpectedValue(record, (tuple(items or [location]),), rivals=tuple(rivals))
    leaf = matches.learn(Property(name="", many=bool(items or many)), [example], records)
    if leaf is None:
        raise StudioError("no rule reaches this value from the record; start a new bucket for it")
    leaf = typed_in(matches.tester, with_address_type(leaf), records)
    others = [other for other in records if other != record][:_NAMING_RECORDS]
    alike = [
        replace(matches.tester.on_page(one), last=None)
        for other in others
        for one in matches.locations(leaf, other)[:1]
    ]
    name = name_for(matches.page, [location, *alike], leaf.value_type, taken)
    return replace(leaf, name=unique_name(name, taken), memory=Memory(values=kept([example.options[0][0].text])))


def _list_items(matches: WrapperMatches, record: Node, location: ValueLocation) -> list[ValueLocation]:
    """Return the value and its like if it is an item of a list in its record, such as a tag; else nothing."""
    inner = matches.tester.inside(location, record)
    if inner is None or not inner.is_whole:
        return []
    found = segment_by_elements(matches.page, [record], [{CLICKED: [inner]}])
    if found is None or not found.repeats:
        return []
    item = found.start_elements[0]
    least = _LIKE_LINK if item.tag == "a" else _LIKE_ITEM
    items = [one for one, similarity in found.weights.items() if similarity > least and one.parent == item.parent]
    if len(items) < 2 or not _are_of_one_kind(item, items) or _holds_more(item, inner):
        return []
    if item != inner.element:
        items = [one.select_one(inner.element.tag) or one for one in items]
    return [value for one in items if (value := ValueLocation(one, location.attribute)).text]


def _are_of_one_kind(clicked: Element, siblings: Sequence[Element]) -> bool:
    """Whether like siblings are the items of a list, and not different fields.

    <p><a>oak</a> <a>pine</a></p>                        only links
    <b class="tag">oak</b> <b class="tag">pine</b>       one class
    <ul><li>oak<li>pine</ul>                             list items without labels
    """
    if clicked.tag == "a" and all(one.tag == "a" for one in elements(clicked.parent or ())):
        return True
    classes = class_stems(clicked)
    if classes and clicked.tag not in ("td", "tr", "div") and all(class_stems(one) == classes for one in siblings):
        return True
    return clicked.tag == "li" and ":" not in clicked.text[:40]


def _holds_more(item: Element, location: ValueLocation) -> bool:
    return squashed(ValueLocation(item).text) != squashed(location.element.text)


def inner_list(
    matches: WrapperMatches, records: Sequence[Node], record: Node, location: ValueLocation, taken: Sequence[str]
) -> Property | None:
    """Return a container for the value if it lies in one of several like blocks of the record that each hold more.

    <article><h2>Oak desk</h2>
      <li><b>Ann</b> Solid and heavy</li>
      <li><b>Tom</b> Came late</li></article>
    """
    inner = matches.tester.inside(location, record)
    found = segment_by_examples(matches.page, [record], [{CLICKED: [inner]}]) if inner else None
    if not (inner and found and found.start_elements and found.is_list and found.sure_count > 1):
        return None
    block = found.start_elements[0]
    is_record = block.tag in ("li", "tr", "article") or (block.tag in BLOCKS and bool(semantic_classes(block)))
    if not is_record or not _holds_more(block, inner):
        return None
    contexts = [record, *(other for other in records[:_OUTER_RECORDS] if other != record)]
    found = segment_by_examples(matches.page, contexts, [{CLICKED: [inner]}]) or found
    container = container_of(matches.page, contexts, found)
    inner_records = matches.under(container, records)
    clicked_record = matches.record_of(inner_records, location.node)
    if clicked_record is None:
        return None
    leaf = clicked_leaf(matches, inner_records, clicked_record, location, taken=[], many=None)
    name = bucket_name([block], [*taken, leaf.name])
    return replace(container, name=name, children=(qualified(leaf, name, [*taken, name]),))


def qualified(leaf: Property, container: str, taken: Sequence[str]) -> Property:
    """Return an inner leaf named "review title", where the name "title" is taken in the bucket."""
    clashes = unique_name(leaf.name, taken) != leaf.name
    return replace(leaf, name=unique_name(f"{container} {leaf.name}", taken)) if clashes else leaf
