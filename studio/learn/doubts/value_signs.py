"""The signs that a column's rule gives the wrong thing in some record."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice, product

from studio.cutting import squashed
from studio.features import holds, is_figure
from studio.learn.doubts.columns import Column
from studio.learn.doubts.doubt import Doubt, Sign
from studio.learn.doubts.places import Place, place_of, places_with_text
from studio.learn.doubts.weights import LIMITS
from studio.learn.locations import ValueLocation
from studio.learn.ranking.field_similarity import FieldSimilarity
from studio.page import Node


def value_doubts(column: Column, columns: Sequence[Column]) -> Iterator[Doubt]:
    """Yield the doubts about one of the `columns`, the weightiest first."""
    if column.leaf.many or not column.examples:
        return
    records = [record for record in column.records if record not in column.settled]
    field = FieldSimilarity(column.matches.page, column.examples, [], records)
    filled = [record for record in records if column.values[record]]
    yield from _missed_values(column, columns, field, [record for record in records if not column.values[record]])
    yield from _rival_values(column, filled)
    yield from _odd_values(column, filled)
    yield from _second_values(column, filled)
    yield from _cut_values(column, filled)


def _missed_values(
    column: Column, columns: Sequence[Column], field: FieldSimilarity, empty: Sequence[Node]
) -> Iterator[Doubt]:
    """Yield a doubt for each empty record with an element like the examples' that no other column reads.

    <li><h3>Kettle</h3> <b class=price>$9</b>
    <li><h3>Lamp</h3>   <b class=offer>$7</b>
    """
    example = column.examples[0][1]
    is_expected = bool(example.attribute) and len(column.filled) >= LIMITS["always"] * len(column.records)
    for record in empty:
        taken = [one for other in columns if (one := other.location(record)) and one.attribute == example.attribute]
        for element in islice(record.iter_elements(example.element.tag), int(LIMITS["elements"])):
            text = ValueLocation(element, example.attribute).text
            if not text or any(holds(one.node, element) or holds(element, one.node) for one in taken):
                continue
            if is_expected or (
                column.could_be(text) and field.similarity(record, [element], text) >= LIMITS["like_field"]
            ):
                yield column.doubt(Sign.MISSED_VALUE, record, element, text)


def _rival_values(column: Column, filled: Sequence[Node]) -> Iterator[Doubt]:
    """Yield a doubt for each record in which a place that has all the examples' values has another than the rule.

    <tr><td>[1] <td>1 <td>Ann
    <tr><td>[2] <td>2 <td>Bo
    <tr><td>3   <td>4 <td>Cy      The rank, or last year's?
    """
    if column.leaf.value_type in ("link", "image"):
        return
    found = (places_with_text(record, column.text_in(record)) for record, _ in column.examples)
    places: set[Place] = set.intersection(*found)
    for record, place in product(filled, sorted(places)):
        if (element := place.find(record)) and column.is_rival(record, element):
            twins = filter(None, (place.find(example) for example, _ in column.examples))
            doubt = column.doubt(Sign.RIVAL_VALUE, record, element, ValueLocation(element).text)
            yield replace(doubt, in_examples=tuple(map(column.on_page, twins)))


def _odd_values(column: Column, filled: Sequence[Node]) -> Iterator[Doubt]:
    """Yield a doubt for each text among figures, where only its position tells a value from its neighbours.

    <li><h3>Tides</h3> <span>1998</span> <span>2h 5m</span>
    <li><h3>Moss</h3>  <span>Opens on 8 May</span>

    Words alone, such as "On request", are the usual stand-in for a figure.
    """
    are_figures = all(is_figure(column.text_in(record)) for record, _ in column.examples)
    record, example = column.examples[0]
    if column.leaf.column or not are_figures or place_of(example.element, record).among < 2:
        return
    for record in filled:
        value = column.values[record]
        if not is_figure(value) and any(map(str.isdigit, value)) and (location := column.location(record)):
            yield column.doubt(Sign.ODD_VALUE, record, location.element)


def _second_values(column: Column, filled: Sequence[Node]) -> Iterator[Doubt]:
    """Yield a doubt for each record in which the rule matches more things than in the examples.

    <li><b class=amount>$9</b>
    <li><b class=amount>$7</b> – <b class=amount>$12</b>
    """
    for record in filled:
        if second := column.second_values.get(record):
            yield column.doubt(Sign.SECOND_VALUE, record, second, ValueLocation(second).text)


def _cut_values(column: Column, filled: Sequence[Node]) -> Iterator[Doubt]:
    """Yield a doubt for each value that is only a part of its element, where the examples are all of theirs.

    <p>18055 Rostock</p>
    <p>18055 Rostock <i>/ Centre</i></p>
    """
    wholes = [squashed(location.element.text) for _, location in column.examples]
    values = [squashed(column.text_in(record)) for record, _ in column.examples]
    if column.leaf.attribute or wholes != values:
        return
    for record in filled:
        if location := column.location(record):
            whole = ValueLocation(location.element).text
            if len(squashed(whole)) > len(squashed(column.values[record])):
                yield column.doubt(Sign.CUT_VALUE, record, location.element, whole)
