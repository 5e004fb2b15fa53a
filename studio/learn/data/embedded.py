"""Examples on HTML pages whose values are not all shown, and so are sought in the embedded data.

- A list whose values are all in the data is learnt there.
- A shown list takes its other columns from each record's twin in the data (`twins.py`).
- A single record takes them from their paths.
"""

from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from dataclasses import replace

from studio.learn.data.buckets import data_child, data_list
from studio.learn.data.placement import DataList, Placer, examples_in
from studio.learn.data.twins import twin_columns
from studio.learn.examples.example_pages import PageExample, must_be_list
from studio.learn.examples.example_records import ExampleError, ExampleValue
from studio.learn.examples.value_rules import Learnt
from studio.learn.locating.page_index import PageIndex
from studio.learn.locations import ValueLocation
from studio.model import Property
from studio.page import Element, Node, Page

LearnShown = Callable[[list[PageExample], Sequence[Node], bool | None], Learnt]
_CARRIERS = 3  # So many scripts or attributes of one kind in a page's body belong to its records, one to each.


def with_embedded(
    examples: list[PageExample], pages: Sequence[Page], many: bool | None, shown: LearnShown
) -> Learnt | None:
    """Return the bucket that reads from the data what the pages do not show; None if there is no need or no way."""
    unshown = _names(examples, lambda index, value: not any(map(_is_in_record, index.find(value.value))))
    if not unshown:
        return None
    placer, documents = Placer(examples[0].tester), [page.document for page in pages]
    whole = None if many is False else _embedded_list(placer, examples, pages)
    is_list = must_be_list(examples, many) or (whole is not None and len(whole[1].records) > 1)
    if not is_list:
        return _single_record(placer, examples, documents, many, shown, unshown)
    twinned = None
    with suppress(ExampleError):
        if rest := _without(examples, unshown):
            twinned = _twinned(placer, examples, unshown, shown(rest, documents, True))
    if whole and (twinned is None or len(whole[1].records) >= len(placer.tester.records(twinned.prop, documents))):
        with suppress(ExampleError):
            return Learnt(replace(data_list(placer, whole[1]), embedded=whole[0]), [])
    return twinned


def _twinned(placer: Placer, examples: Sequence[PageExample], unshown: set[str], visible: Learnt) -> Learnt | None:
    columns = twin_columns(placer, examples, unshown, visible.prop)
    return visible._replace(prop=_with_children(visible.prop, columns, examples)) if columns else None


def _embedded_list(
    placer: Placer, examples: Sequence[PageExample], pages: Sequence[Page]
) -> tuple[str, DataList] | None:
    lists = []
    for name in pages[0].embedded_pages():
        trees = [tree for page in pages if (tree := page.embedded(name))]
        if (in_data := examples_in(name, examples)) and (found := placer.best_list(in_data, trees)):
            lists.append((name, found))
    return min(lists, key=lambda pair: pair[1].cost, default=None)


def _single_record(
    placer: Placer,
    examples: list[PageExample],
    documents: Sequence[Node],
    many: bool | None,
    shown: LearnShown,
    unshown: set[str],
) -> Learnt | None:
    """Return the record with those columns from embedded data that no `json` path can read."""
    nested = {name for example in examples for name in example.record.nested}
    unread = _names(examples, lambda index, value: not index.find(value.value)) | (unshown & nested)
    columns = [column for name in sorted(unread) if (column := _embedded_child(placer, name, examples))]
    if not columns:
        return None
    rest = _without(examples, {column.name for column in columns})
    visible = shown(rest, documents, many) if rest else Learnt(Property(name="item"), [])
    return None if visible.prop.many else visible._replace(prop=_with_children(visible.prop, columns, examples))


def _embedded_child(placer: Placer, name: str, examples: Sequence[PageExample]) -> Property | None:
    """Return the property from the data in which its rule needs the fewest cuts and layouts."""
    examples = [example for example in examples if any(value.name == name for value in example.record.every_value())]
    found = []
    for source in examples[0].page_index.page.embedded_pages():
        if in_data := examples_in(source, examples):
            with suppress(ExampleError):
                child = data_child(placer, name, in_data, [])
                found.append(
                    replace(
                        child,
                        embedded=source,
                        otherwise=tuple(replace(one, embedded=source) for one in child.otherwise),
                    )
                )
    return min(found, key=lambda child: (len(child.steps), len(child.otherwise)), default=None)


def _names(examples: Sequence[PageExample], test: Callable[[PageIndex, ExampleValue], bool]) -> set[str]:
    return {value.name for one in examples for value in one.record.every_value() if test(one.page_index, value)}


def _is_in_record(location: ValueLocation) -> bool:
    """Whether the value is in the markup, or in JSON of which each record has its own."""
    if not location.json:
        return True
    element = location.element
    body = element.closest("body")
    if body is None:
        return False
    like = [one for one in body.iter_elements(element.tag) if _carries_like(one, element, location.attribute)]
    carriers = like if location.attribute else {one.parent for one in like}
    return len(carriers) >= _CARRIERS


def _carries_like(one: Element, other: Element, attribute: str | None) -> bool:
    return bool(one.attr(attribute)) if attribute else one.attr("type") == other.attr("type")


def _without(examples: Sequence[PageExample], names: Collection[str]) -> list[PageExample]:
    """Return the examples without these names, less those that have nothing else."""
    records = (example.record.without(names) for example in examples)
    return [
        one._replace(record=record) for one, record in zip(examples, records, strict=True) if any(record.every_value())
    ]


def _with_children(container: Property, more: Sequence[Property], examples: Sequence[PageExample]) -> Property:
    """Return the container with these children too, all in the order of the examples."""
    order = list(dict.fromkeys(name for example in examples for name in example.record.names))
    return replace(
        container, children=tuple(sorted((*container.children, *more), key=lambda one: order.index(one.name)))
    )
