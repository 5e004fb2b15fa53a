"""A bucket from example values that lie in data."""

from collections.abc import Sequence
from dataclasses import replace

from studio.learn.assembly.finishing import finished
from studio.learn.data.columns import column_type, list_name
from studio.learn.data.placement import DataExample, DataList, Placer
from studio.learn.examples.example_records import ExampleError, Scalar
from studio.learn.locations import ValueLocation
from studio.learn.ranking.layouts import learn_leaf
from studio.learn.ranking.rule_tester import ExpectedValue
from studio.model import Property
from studio.page import Element, Node, data_kind, is_data

_TYPED_RECORDS = 200


def data_list(placer: Placer, found: DataList) -> Property:
    """Return the list with a child for each name of its examples."""
    known = {example.context for example in found.examples}
    children = data_children(placer, found.examples, [record for record in found.records if record not in known])
    first = found.examples[0].context
    assert isinstance(first, Element)
    return replace(found.container, name=list_name(first, [child.name for child in children]), children=children)


def data_children(placer: Placer, examples: Sequence[DataExample], others: Sequence[Node]) -> tuple[Property, ...]:
    names = dict.fromkeys(name for example in examples for name in example.record.names)
    return tuple(data_child(placer, name, examples, others) for name in names)


def data_child(placer: Placer, name: str, examples: Sequence[DataExample], others: Sequence[Node]) -> Property:
    """Return the value, the record or the list of this name. Raises an ExampleError if no rule gives it."""
    inner = [
        parent._replace(record=record)
        for parent in examples
        for record in parent.record.nested.get(name, ())
        if any(record.every_value())
    ]
    if not inner:
        return _leaf(placer, name, examples, others)
    if not any(name in example.record.lists for example in examples):
        return Property(name=name, children=data_children(placer, inner, others))
    found = placer.best_list(inner, [*dict.fromkeys(example.context for example in examples), *others])
    if found is None:
        raise ExampleError(f"{inner[0].record.where}: no list in the data has these values in one record")
    return replace(data_list(placer, found), name=name)


def _leaf(placer: Placer, name: str, examples: Sequence[DataExample], others: Sequence[Node]) -> Property:
    tester, many = placer.tester, any(name in example.record.lists for example in examples)
    expected = [_expected(placer, name, example) for example in examples]
    if not any(one.options for one in expected):
        raise ExampleError(
            f"{examples[0].record.where}: {name!r} is empty in every example; give one record that has it"
        )
    leaf = learn_leaf(tester, name, expected, others, many)
    if failed := (tester.failures(leaf, expected) if leaf else expected):
        where = examples[expected.index(failed[0])].record.where
        raise ExampleError(f"{where}, {name}: no one path in the data gives this value and those of the other examples")
    assert leaf
    given = [(example.page, example.context, example.record.values.get(name, [])) for example in examples]
    return _typed_as_data(placer, finished(tester, leaf, given, others), examples, others)


def _expected(placer: Placer, name: str, example: DataExample) -> ExpectedValue:
    values = example.record.values.get(name)
    if not values:
        return ExpectedValue(example.context, firm=name in example.record.values)
    firsts, *later = (_locations(placer, name, example, value) for value in values)
    options = tuple((first, *(_nearest(first, own) for own in later)) for first in firsts)
    return ExpectedValue(example.context, options, partial=name in example.record.lists)


def _locations(placer: Placer, name: str, example: DataExample, value: Scalar) -> list[ValueLocation]:
    found = placer.locations(example.page, example.context, value)
    if not found:
        raise ExampleError(f"{example.record.where}, {name}: {str(value)[:120]!r} is not in the data")
    return sorted(found, key=lambda location: location.cost)


def _nearest(first: ValueLocation, locations: Sequence[ValueLocation]) -> ValueLocation:
    """Return the location of a further item of the list that starts at `first`."""
    return max(locations, key=lambda one: (one.node == first.node, one.element.tag == first.element.tag))


def _typed_as_data(placer: Placer, leaf: Property, examples: Sequence[DataExample], others: Sequence[Node]) -> Property:
    """Return the leaf with the data's own type where its examples were numbers, and as a link where they were links."""
    records = [*(example.context for example in examples), *others[:_TYPED_RECORDS]]
    matches = [one for group in placer.tester.locator.every(leaf, records) for one in group if isinstance(one, Element)]
    locations = [ValueLocation(match) for match in matches if is_data(match) and match.text]
    values = [value for example in examples for value in example.record.values.get(leaf.name, ())]
    if leaf.steps or leaf.attribute or leaf.type == "boolean" or not locations:
        return leaf
    if all(isinstance(value, str) for value in values):
        are_links = all(str(value).startswith(("http://", "https://")) for value in values)
        return replace(leaf, url=True) if are_links else leaf
    if all(data_kind(location.element) == "number" for location in locations):
        return replace(leaf, type=column_type(leaf.name, locations), decimal=".")
    return leaf
