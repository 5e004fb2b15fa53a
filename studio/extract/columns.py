"""The evaluator. It works by column: one property at a time, over all the records of its container."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, islice
from typing import Any

from studio.errors import WrapperError
from studio.extract.amounts import AmountReader, current_price
from studio.extract.cleaning import clean
from studio.extract.data_values import are_data, with_numbers_marked
from studio.extract.gaps import is_missing, shared_gaps
from studio.extract.layouts import other_layouts
from studio.extract.locating import Locator
from studio.extract.machine_dates import machine_date
from studio.extract.reading import Texts, joined, read, reads_text
from studio.extract.status.result import Record
from studio.extract.tracing import Sourced, SourcedRecord, unsourced
from studio.extract.typed import Typist
from studio.model import Property
from studio.page import Match, Node, Page, tidy
from studio.values import NUMERIC_TYPES

Contexts = Sequence[Node | None]


class Evaluator:
    """One pass over one page. `column` gives one value for each context. `defer` is the `Typist`'s."""

    def __init__(self, page: Page, raw: bool = False, tracing: bool = False, defer: bool = False) -> None:
        self.page, self.raw, self.tracing = page, raw, tracing
        self.locator = Locator(page)
        self.typist = Typist(page, defer)
        self.amounts = AmountReader(page)
        self.dropped = self.blank = 0
        self.lacking: dict[str, None] = {}  # The names of the keys that some record lacked.

    def column(self, prop: Property, contexts: Contexts) -> list[Any]:
        """The property's value in each context. Where it is missing, the other layouts are tried in turn."""
        values = self._containers(prop, contexts) if prop.children else self._leaves(prop, contexts)
        if not prop.otherwise:
            return values
        for layout in other_layouts(prop):
            gaps = [at for at, value in enumerate(values) if is_missing(value)]
            others = self.column(layout, [contexts[at] for at in gaps]) if gaps else []
            for at, other in zip(gaps, others, strict=True):
                if not is_missing(other):
                    values[at] = _shaped(other, prop.is_list)
        return values

    def _containers(self, prop: Property, contexts: Contexts) -> list[Any]:
        """A record in each context, or a list of them for a container that repeats."""
        if prop.grammar:
            from studio.extract.markup.records import find_records

            found = self.from_fields(prop, [record.fields for record in find_records(prop.grammar, self.page)])
            return [found if prop.many else next(iter(found), None) for _ in contexts]
        if not prop.many:
            return self.records(prop, [_node(match) for match in self.locator.first(prop, contexts)])
        groups = self.locator.every(prop, contexts)
        matches: Any = list(chain.from_iterable(groups))
        records = self.records(prop, matches if prop.css else list(map(_node, matches)))
        return [list(filter(None, group)) for group in _regrouped(records, groups)]

    def records(self, prop: Property, nodes: Contexts) -> list[Record | None]:
        """A record for each node; None where it holds nothing, or lacks a key."""
        return self._assembled(prop, [self.column(child, nodes) for child in prop.children], nodes)

    def from_fields(self, prop: Property, found: list[dict[str, str]]) -> list[Record]:
        """The records for a grammar's texts, which have no nodes."""
        columns, nodes = [], [None] * len(found)
        for child in prop.children:
            texts = [fields.get(child.attribute or child.name) for fields in found]
            values = self.finished(child, [[tidy(text, child.lines)] if text else [] for text in texts])
            columns.append(list(map(self._traced, values, nodes, nodes)) if self.tracing else values)
        return list(filter(None, self._assembled(prop, columns, nodes)))

    def _assembled(self, prop: Property, columns: list[list[Any]], nodes: Contexts) -> list[Record | None]:
        """The records that these columns of values make."""
        name = prop.children[0].name
        records: list[Any] = [{name: value} for value in columns[0]]
        for child, column in zip(prop.children[1:], columns[1:], strict=True):
            name = child.name
            for record, value in zip(records, column, strict=True):
                record[name] = value
        if self.tracing:
            records = [self._sourced(record, node) for record, node in zip(records, nodes, strict=True)]
        return self.sifted(prop, columns, records)

    def sifted(self, prop: Property, columns: list[list[Any]], records: list[Any]) -> list[Record | None]:
        """The records, with None for each that is blank or lacks a key. `columns` holds their values by child."""
        paired = list(zip(prop.children, columns, strict=True))
        for at in shared_gaps([column for child, column in paired if not has_fallback(child)] or columns):
            if prop.many and records[at] is not None:
                self.blank += 1
            records[at] = None
        for child, column in paired:
            if not child.key or is_empty_list(child):
                continue
            for at in shared_gaps([column]):
                if records[at] is not None:
                    records[at] = None
                    self.dropped += 1 if prop.many else 0
                    self.lacking[child.name] = None
        return records

    def _leaves(self, prop: Property, contexts: Contexts) -> list[Any]:
        """The value in each context of a property that has no children."""
        try:
            if prop.is_list or prop.join or prop.json or prop.steps:
                return self._gathered(prop, contexts)
            matches = self._firsts(prop, contexts)
            values = self.typed(prop, self._read(prop, matches), range(len(contexts)))
        except WrapperError as error:
            raise WrapperError(f"{self.page.name}, property {prop.name!r}: {error}") from None
        return list(map(self._traced, values, matches, contexts)) if self.tracing else values

    def amount_texts(self, prop: Property, contexts: Contexts) -> list[str | None]:
        """The text in each context from which the property, were it money, would read its number."""
        matches = self.locator.first(prop, contexts)
        return self.amounts.texts(replace(prop, type="money"), matches, read(prop, matches))

    def _firsts(self, prop: Property, contexts: Contexts) -> list[Match | None]:
        """The match that counts in each context: the first, but for money the first that is not struck out."""
        if prop.value_type != "money" or self.raw or prop.struck or prop.run or prop.steps:
            return self.locator.first(prop, contexts)
        groups = zip(self.locator.every(prop, contexts), contexts, strict=True)
        return [group[0] if len(group) == 1 else current_price(group, context) for group, context in groups]

    def _read(self, prop: Property, matches: Sequence[Match | None]) -> Texts:
        """The texts to clean and type. The markup says more of a number or a date than its visible text does."""
        texts = read(prop, matches)
        if self.raw or not reads_text(prop):
            return texts
        if prop.value_type in NUMERIC_TYPES and self.page.has_read_data and are_data(matches):
            return with_numbers_marked(matches, texts)
        if prop.value_type in NUMERIC_TYPES:
            return self.amounts.texts(prop, matches, texts)
        if prop.value_type == "date" and not (prop.steps or prop.block):
            return [machine_date(match) or text for match, text in zip(matches, texts, strict=True)]
        return texts

    def _gathered(self, prop: Property, contexts: Contexts) -> list[Any]:
        """The values in the general case, where a record may have any number of texts before and after the steps."""
        if prop.many or prop.join or prop.json or any(step.do == "join" for step in prop.steps):
            groups = self.locator.every(prop, contexts)
        else:
            groups = [[] if match is None else [match] for match in self.locator.first(prop, contexts)]
        if prop.join:
            found: Any = [[joined(group, prop.lines, prop.hidden)] for group in groups]
        else:
            found = _regrouped(self._read(prop, list(chain.from_iterable(groups))), groups)
        values = self.finished(prop, [_texts(group) for group in found])
        if not self.tracing:
            return values
        return list(map(self._traced, values, (group[0] if group else None for group in groups), contexts))

    def finished(self, prop: Property, texts: list[list[str]]) -> list[Any]:
        """Each record's texts, cleaned, typed, and shaped as one value or a list."""
        if prop.steps:
            texts = [clean(group, prop.steps) for group in texts]
        if not prop.is_list:
            return self.typed(prop, [group[0] if group else None for group in texts], range(len(texts)))
        owners = [at for at, group in enumerate(texts) for _ in group]
        values = self.typed(prop, list(chain.from_iterable(texts)), owners)
        return [[value for value in group if value is not None] for group in _regrouped(values, texts)]

    def typed(self, prop: Property, texts: list[Any], owners: Sequence[int]) -> list[Any]:
        return texts if self.raw else self.typist.values(prop, texts, owners)

    def _traced(self, value: Any, match: Match | None, context: Node | None) -> Any:
        node = _node(match) or context
        return value if is_missing(value) else Sourced(value, node and self.locator.ranges.original(node))

    def _sourced(self, record: Record, node: Node | None) -> SourcedRecord:
        sourced, ranges = SourcedRecord(record), self.locator.ranges
        sourced.nodes = tuple(map(ranges.original, ranges.members.get(node, [node]))) if node else ()
        return sourced


def has_fallback(prop: Property) -> bool:
    """Whether a step gives the property a value on any page, so that having one says nothing of the page."""
    return any(step.do in ("default", "constant") for step in prop.steps)


def is_empty_list(prop: Property) -> bool:
    """Whether it is a list that is key only because it holds its records' keys. Its parent stands without them."""
    return prop.many and any(child.key for child in prop.children)


def _node(match: Match | None) -> Node | None:
    return None if isinstance(match, str) else match


def _regrouped(flat: list[Any], groups: Sequence[Sequence[Any]]) -> list[list[Any]]:
    """The flat list, cut into lists as long as the groups."""
    remaining = iter(flat)
    return [list(islice(remaining, len(group))) for group in groups]


def _texts(found: list[Any]) -> list[str]:
    return [text for item in found if item for text in (item if isinstance(item, list) else (item,))]


def _shaped(value: Any, as_list: bool) -> Any:
    """Another layout's value as a list or as one value, whichever the property gives."""
    if isinstance(value, Sourced):
        return Sourced(_shaped(unsourced(value), as_list), value.node)
    if isinstance(value, list):
        return value if as_list else value[0]
    return [value] if as_list else value
