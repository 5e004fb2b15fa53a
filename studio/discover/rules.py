"""A table to a bucket.

The learner finds a rule for each column quickly. What the rules read is compared with the table: the worst are learnt
again in full, those that mostly read something else are dropped, and the rest are typed by what they read.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from studio.cutting import squashed
from studio.discover.columns.column import TableColumn
from studio.discover.columns.hints import hinted_rules
from studio.discover.columns.table import Table
from studio.discover.examples import examples_of, sources_of
from studio.extract import Record, extract
from studio.learn import LocatedRecord, bucket_for, leaf_for, typed
from studio.model import Property, Step, Wrapper

ReadTexts = dict[str, list[str]]  # What the rules read on the sample pages, by column.

_WEIGHTY = 0.1  # A rule that misses this share of the table's text is learnt again, with no short cuts.
_SECOND_TRIES = 2
_COUNTED_LENGTH = 100  # Characters of a missed value that count.
_COMPARED_START = 20  # Characters by which a value is known again.


def bucket_of(table: Table, many: bool = True) -> Property | None:
    """The bucket that reads the table, or None where no column can be given a rule."""
    examples = examples_of(table, many)
    bucket = bucket_for(examples, table.name, many, quick=True)
    rules = {child.name: child for child in bucket.children}
    texts = _read(bucket, rules, table)
    for column, rule in _other_rules(bucket, table, [example for example in examples if example.values], texts):
        again = _read(bucket, rules | {column.name: rule}, table)
        if _error(column, again) < _error(column, texts):
            rules[column.name], texts = rule, again
    is_whole = len(table.aligned) == len(table.records)
    children = _checked(
        _shaped(rules.values(), table.columns), table.columns, texts, table.records[0][0].language, is_whole
    )
    return replace(bucket, children=children) if children else None


def _other_rules(
    bucket: Property, table: Table, examples: list[LocatedRecord], texts: ReadTexts
) -> Iterator[tuple[TableColumn, Property]]:
    """Rules worth trying for the columns that the quick rules read badly."""
    sources = [column for column in dict.fromkeys(sources_of(table.columns).values()) if not column.inner]
    missed = {column: _missed(column, texts) for column in sources}
    least = _WEIGHTY * sum(_missed(column, {}) for column in sources)
    for column in sorted(sources, key=missed.__getitem__, reverse=True)[:_SECOND_TRIES]:
        if missed[column] > least and (rule := leaf_for(bucket, examples, column.name)):
            yield column, rule
    for column in sources:
        if table.hint and any(_error(column, texts)):
            yield from ((column, rule) for rule in hinted_rules(table.hint, column))


def _shaped(rules: Iterable[Property], columns: Sequence[TableColumn]) -> tuple[Property, ...]:
    """One property for each column that has a rule, with the column's name and cuts."""
    by_name, shaped = {rule.name: rule for rule in rules}, []
    for column, source in sources_of(columns).items():
        rule = by_name.get(source.name)
        if rule and column.inner and not column.is_plain_list:
            children = _shaped(rule.children, column.inner)
            if children:
                shaped.append(replace(rule, children=children))
        elif rule:
            shaped.append(replace(_cut(rule, column.values.steps, column.values.joins), name=column.name))
    return tuple(shaped)


def _cut(rule: Property, steps: tuple[Step, ...], joins: bool) -> Property:
    rule = replace(rule, steps=rule.steps + steps, otherwise=tuple(_cut(one, steps, joins) for one in rule.otherwise))
    return replace(rule, many=False, join=True) if joins else rule


def _read(bucket: Property, rules: dict[str, Property], table: Table) -> ReadTexts:
    """What these rules read on the table's pages."""
    children = _shaped(rules.values(), table.columns)
    texts: ReadTexts = defaultdict(list)
    if children:
        wrapper = Wrapper(buckets=(replace(bucket, children=children),))
        for page in dict.fromkeys(page for page, _ in table.records):
            _gather(extract(wrapper, page, raw=True).records, texts)
    return texts


def _gather(records: list[Record], texts: ReadTexts) -> None:
    """Add the values of the records, and of those inside them, to `texts`."""
    for record in records:
        for name, value in record.items():
            items = value if isinstance(value, list) else [value]
            if items and isinstance(items[0], dict):
                _gather(items, texts)
            else:
                texts[name] += filter(None, items)


def _missed(column: TableColumn, texts: ReadTexts) -> int:
    """How many of the column's characters the rules did not read."""
    lacking = Counter(map(squashed, column.texts.values())) - Counter(map(squashed, texts.get(column.name, ())))
    return sum(min(len(text), _COUNTED_LENGTH) * count for text, count in lacking.items())


def _error(column: TableColumn, texts: ReadTexts) -> tuple[int, int]:
    """The characters missed, and then the values read beyond the column's own."""
    return _missed(column, texts), max(0, len(texts.get(column.name, ())) - len(column.texts))


def _checked(
    properties: Sequence[Property],
    columns: Sequence[TableColumn],
    texts: ReadTexts,
    language: str | None,
    is_whole: bool,
) -> tuple[Property, ...]:
    """The properties, typed, less those that mostly read something else. `is_whole`: all records are aligned."""
    by_name, kept = {column.name: column for column in columns}, []
    for prop in properties:
        column, read = by_name[prop.name], texts.get(prop.name, [])
        if prop.children:
            children = _checked(prop.children, column.inner, texts, language, is_whole)
            if children:
                kept.append(replace(prop, children=children))
        elif read and not (is_whole and _is_mostly_wrong(column.values, read)):
            kept.append(_typed(prop, column.values, read, language))
    return tuple(kept)


def _is_mostly_wrong(column: TableColumn, read: list[str]) -> bool:
    """Whether under half of what was read starts as one of the column's values does."""
    starts = {squashed(text)[:_COMPARED_START] for text in column.texts.values()}
    return 2 * sum(squashed(text)[:_COMPARED_START] in starts for text in read) < len(read)


def _typed(prop: Property, column: TableColumn, read: list[str], language: str | None) -> Property:
    if column.is_address:
        return replace(prop, type=column.kind or "text", url=prop.url and column.kind == "link")
    if column.kind and prop.value_type in ("link", "image"):
        # An image's address is not its text, so as text it needs the attribute named.
        prop = replace(prop, type="text", url=False, attribute=prop.attribute or "src")
    return typed(prop, read, language, column.kind)
