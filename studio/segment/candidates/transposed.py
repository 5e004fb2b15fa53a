"""Records that lie across lists: each value is the item at the same index of another row or list.

<tr><th>Plan  <td>Basic <td>Pro
<tr><th>Price <td>$5    <td>$9      Two records: (Basic, $5) and (Pro, $9).
"""

from collections.abc import Hashable, Sequence
from itertools import islice
from typing import NamedTuple

from studio.extract import paired
from studio.features import (
    ValueShape,
    class_stems,
    common_ancestor,
    elements,
    ends_with_colon,
    holds,
    is_figure,
    line_to,
    short_text,
)
from studio.page import Element, Node, Page
from studio.segment.candidates.elements import ElementSegmentation
from studio.segment.examples import SURE_LIST_SUPPORT, Example, Seed, first_value

_LEVELS = 4  # How far above a value its item may be.
_COMPARED = 30  # Items of each list.
_FEWEST_COLUMNS = 3  # With fewer, a row is a label and its values.
_SAME_SHAPE = 0.4  # The likeness from which two texts are values of one kind.


class TransposedRecord(NamedTuple):
    """One example as a record across lists. Its seed is its item in the first list."""

    seed: Seed
    partners: dict[str, Element]  # By name: the item of another list that holds the value.

    @property
    def lists(self) -> list[Element]:
        """The parent of the seed, then of each partner."""
        return list(elements(item.parent or item for item in (self.seed.start, *self.partners.values())))

    @property
    def is_labelled(self) -> bool:
        """Whether its rows are named, as a table's columns usually are."""
        return all(map(list_label, self.partners.values()))

    @property
    def is_gallery(self) -> bool:
        """Whether the first list is a row of pictures."""
        return all(item.select_one("img") for item in _items(self.seed.start)[:_COMPARED])


class TransposedSegmentation(ElementSegmentation):
    """The records are the items of the first list, and of its like where the lists come again further down."""

    def __init__(self, examples: list[TransposedRecord], contexts: Sequence[Node]) -> None:
        self.examples = examples
        shared = frozenset(name for example in examples for name in example.partners)
        super().__init__([example.seed for example in examples], shared, contexts)

    def _weigh(self, contexts: Sequence[Node]) -> dict[Element, float]:
        peers = self.similarity.weights(contexts)
        partner_lists = {parent for example in self.examples for parent in example.lists[1:]}
        lists = {seed.start.parent for seed in self.seeds} | (_repeated_lists(self.examples[0]) - partner_lists)
        last_items = {peer.parent: peer for peer in peers if peer.parent in lists}
        labels = set(map(list_label, (*last_items.values(), *self.start_elements)))

        def is_record(peer: Element) -> bool:
            return peer.parent in lists and peer not in labels and bool(short_text(peer) or peer.select_one("img"))

        return {peer: 1.0 if is_record(peer) else -1.0 for peer in peers}

    @property
    def is_list(self) -> bool:
        return self.support >= SURE_LIST_SUPPORT


def transposed_segmentations(
    page: Page, contexts: Sequence[Node], examples: Sequence[Example]
) -> list[TransposedSegmentation]:
    """Return the candidate that reads every example across lists, if there is one."""
    records = []
    for example in examples:
        if not (record := _transposed_record(page, example)):
            return []
        records.append(record)
    are_apart = len({record.seed.start for record in records}) == len(records)
    if are_apart and any(all(holds(context, parent) for parent in records[0].lists) for context in contexts):
        return [TransposedSegmentation(records, contexts)]
    return []


def _transposed_record(page: Page, example: Example) -> TransposedRecord | None:
    """Return the example as an item that holds its first value, with a partner for each value outside that item."""
    first = first_value(example)
    for start in reversed(line_to(first.node, None)[-_LEVELS:]):
        inside = {name: values[0] for name, values in example.items() if holds(start, values[0].node)}
        partners = {
            name: partner
            for name, values in example.items()
            if name not in inside and (partner := partner_of(page, start, values[0].element))
        }
        is_whole = len(inside) + len(partners) == len(example)
        if is_whole and (partners or _heads_a_column(start)) and _is_uniform(start):
            values = tuple(dict.fromkeys((first, *inside.values())))
            return TransposedRecord(Seed(start, (start,), values, tuple(inside)), partners)
    return None


def _heads_a_column(cell: Element) -> bool:
    """Return whether the cell is in a named top row of like values, above a named row of other values."""
    row = cell.parent
    if cell.tag != "td" or not isinstance(row, Element) or next(elements(row.previous_siblings), None) is not None:
        return False
    below = next(elements(row.next_siblings), None)
    if below is None or not all(one.select_one(":scope > th:first-child") for one in (row, below)):
        return False
    beside = [_has_shape_of(cell, other) for other in _items(cell)[:_COMPARED]]
    under = [_has_shape_of(cell, other) for other in below.select(":scope > td")[:_COMPARED]]
    return len(beside) >= _FEWEST_COLUMNS and all(beside) and not any(under) and not cell.closest("thead + *")


def partner_of(page: Page, record: Element, element: Element) -> Element | None:
    """Return the item that holds the element, if it stands at the record's index in another list of like things."""
    parent = record.parent
    if not isinstance(parent, Element) or holds(parent, element) or element.closest("h1, caption"):
        return None
    below_lists = line_to(element, common_ancestor([record, element]))[1:]
    for item in reversed(below_lists[-_LEVELS:]):
        if paired(page, parent, record.tag, _items(item)).get(record) == item and _is_uniform(item):
            return item
    return None


def record_beside(page: Page, records: Sequence[Node], element: Element) -> Element | None:
    """Return the record whose partner in another list holds the element."""
    return next((one for one in islice(elements(records), _COMPARED) if partner_of(page, one, element)), None)


def list_label(item: Element) -> Element | None:
    """Return the element that opens the item's list and is no item: a heading, or words before figures."""
    first, *rest = islice(elements(item.parent or ()), _COMPARED)
    text = short_text(first)
    if first == item or not text:
        return None
    before_figures = is_figure(short_text(item)) and not any(map(str.isdigit, text)) and item.tag == "td"
    stands_out = not any((one.tag, class_stems(one)) == (first.tag, class_stems(first)) for one in rest)
    return first if stands_out or ends_with_colon(text) or before_figures else None


def _items(item: Element) -> list[Element]:
    return [sibling for sibling in elements(item.parent or ()) if sibling.tag == item.tag]


def _is_uniform(item: Element) -> bool:
    """Return whether most others in the item's list look like it, and so are no further values of one record."""
    label = list_label(item)
    others = [other for other in _items(item)[:_COMPARED] if other not in (item, label)]
    filled = [other for other in others if short_text(other) or not short_text(item)]
    alike = sum(_has_classes_of(item, other) and _has_shape_of(item, other) for other in filled)
    is_headed_row = item.tag == "td" and label is not None and label.tag == "th"
    return bool(others) and (2 * alike > len(filled) or is_headed_row)


def _has_shape_of(model: Element, other: Element) -> bool:
    return ValueShape.of([short_text(model)]).likeness(short_text(other)) >= _SAME_SHAPE


def _has_classes_of(model: Element, other: Element) -> bool:
    return class_stems(model) <= class_stems(other) or class_stems(other) <= class_stems(model)


def _repeated_lists(example: TransposedRecord) -> set[Node | None]:
    """Return the rows like the example's first, in a grid with a row of names, a row of prices, then names again."""
    first, *others = example.lists
    rows = list(elements(first.parent or ()))
    if example.is_labelled or not all(other in rows for other in others):
        return set()
    at = rows.index(first)
    period = max(map(rows.index, others)) - at + 1
    return {row for row in rows[at % period :: period] if _row_kind(row) == _row_kind(first)}


def _row_kind(row: Element) -> Hashable:
    first = next(elements(row), row)
    inner_tags = frozenset(inner.tag for inner in first.iter_elements())
    return row.tag, class_stems(row), class_stems(first), inner_tags, is_figure(short_text(first))
