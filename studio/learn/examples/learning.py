"""A wrapper from the values of some records: `studio.learn`.

1. The examples are checked, and their values located on the pages (`locating/`).
2. `studio.segment` decides which nodes are the records, unless each page is one. `records/` writes their rule.
3. For each name, `ranking/` searches the best rule. A name that holds records goes through the same steps again.
4. `assembly/` adds types and landmarks.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from studio.features import remember
from studio.learn.assembly.finishing import kept
from studio.learn.assembly.landmarks import with_signs_at
from studio.learn.data.sources import learnt_bucket
from studio.learn.examples.example_pages import PageExample, must_be_list, one_for_each_page, page_examples
from studio.learn.examples.example_records import ExampleError, ExampleRecord
from studio.learn.examples.lists import PlacedList, best_list, plainest_list
from studio.learn.examples.value_rules import Learnt, learnt_leaf
from studio.learn.naming.buckets import bucket_name
from studio.learn.records.container_rules import container_of, with_lone_record
from studio.model import Memory, Property, Wrapper, validate
from studio.page import Node, Page

_OUTER_RECORDS = 200  # In which a nested list is sought.
_AT_EACH_END = 3  # Records of a list that may be a heading or a pager.
_NO_VALUES = ExampleRecord("", {}, {}, frozenset(), ())


def learn(examples: Sequence[tuple[Page, Sequence[Any]]], many: bool | None = None, name: str = "wrapper") -> Wrapper:
    """Return a wrapper from pages, each with some of its records. A page with none only checks the rules."""
    given = page_examples(examples)
    pages = list(dict.fromkeys(page for page, _ in examples))
    bucket, nodes = learnt_bucket(given, pages, many, _bucket)
    if any(child.name == bucket.name for child in bucket.children):
        bucket = replace(bucket, name="record")
    bucket = with_signs_at(bucket, list(dict.fromkeys(example.page_index.page for example in given)), nodes)
    addresses = tuple(page.url for page in pages if page.url)
    start, samples = addresses[:1] if bucket.many else addresses, addresses if len(addresses) > 1 else ()
    wrapper = Wrapper(name=name, start=start, samples=samples, buckets=(bucket,))
    validate(wrapper)
    return remember(wrapper, *pages)


def _bucket(examples: list[PageExample], documents: Sequence[Node], many: bool | None) -> Learnt:
    """Return a list, or one record for each page. With `many=None`, the examples and the pages decide."""
    with_examples = {example.context for example in examples}
    if many is not False:
        is_list = must_be_list(examples, many)
        found = best_list(examples, documents)
        if found and (is_list or found.segmentation.is_list):
            return _outer_list(found, examples, documents)
        if is_list:
            raise _no_list(examples)
    others = [document for document in documents if document not in with_examples]
    return _with_children(Property(name="item"), one_for_each_page(examples), others)


def _outer_list(found: PlacedList, examples: Sequence[PageExample], documents: Sequence[Node]) -> Learnt:
    """Return the bucket. Examples that seem to contradict each other may be misplaced, so they get a second turn."""
    try:
        return _list(found, documents)
    except ExampleError:
        if plainest := plainest_list(examples, documents):
            with suppress(ExampleError):
                return _list(plainest, documents)
        raise


def _list(found: PlacedList, contexts: Sequence[Node]) -> Learnt:
    segmentation, tester = found.segmentation, found.examples[0].tester
    container = container_of(tester.page, contexts, segmentation)
    records = tester.records(container, contexts)
    examples = _in_their_records(found, records)
    known = {example.context for example in examples}
    ends = [*records[:_AT_EACH_END], *records[_AT_EACH_END:][-_AT_EACH_END:]]
    junk = [record for record in ends if record not in known and segmentation.is_junk(tester.members(record))]
    should_be_empty = [examples[0]._replace(record=_NO_VALUES, context=record, locations={}) for record in junk]
    others = [record for record in records if record not in known and record not in junk]
    memory = Memory(values=kept(tester.key(example.context) for example in examples))
    container = replace(container, name=bucket_name(segmentation.start_elements), memory=memory)
    container, nodes = _with_children(container, examples + should_be_empty, others)
    return Learnt(with_lone_record(container), nodes)


def _in_their_records(found: PlacedList, records: Sequence[Node]) -> list[PageExample]:
    """Return the examples, each with its own record as its context."""
    owners = {node: record for record in records for node in found.examples[0].tester.members(record)}
    examples = []
    for example, start in zip(found.examples, found.segmentation.starts, strict=True):
        if start not in owners:
            where = example.record.where
            raise ExampleError(f"the examples contradict each other: {where} is in no list with the others")
        examples.append(example._replace(context=owners[start]))
    return examples


def _with_children(container: Property, examples: Sequence[PageExample], others: Sequence[Node]) -> Learnt:
    """Return the container with a child for each name. `others` are its records that are no examples."""
    names = dict.fromkeys(name for example in examples for name in example.record.names)
    children = [_child(name, examples, others) for name in names]
    nodes = [node for child in children for node in child.nodes]
    return Learnt(replace(container, children=tuple(child.prop for child in children)), nodes)


def _child(name: str, examples: Sequence[PageExample], others: Sequence[Node]) -> Learnt:
    inner = [
        parent._replace(record=record, locations={})
        for parent in examples
        for record in parent.record.nested.get(name, ())
        if any(record.every_value())
    ]
    if inner and any(name in example.record.lists for example in examples):
        return _inner_list(name, inner, [*(example.context for example in examples), *others[:_OUTER_RECORDS]])
    if inner:
        return _with_children(Property(name=name), inner, others)
    if any(example.record.values.get(name) for example in examples):
        return learnt_leaf(name, examples, others)
    raise ExampleError(f"{examples[0].record.where}: {name!r} is empty in every example; give one record that has it")


def _inner_list(name: str, examples: Sequence[PageExample], contexts: Sequence[Node]) -> Learnt:
    found = best_list(examples, contexts)
    if found is None:
        raise _no_list(examples)
    container, nodes = _list(found, contexts)
    return Learnt(replace(container, name=name), nodes)


def _no_list(examples: Sequence[PageExample]) -> ExampleError:
    where = " and ".join(example.record.where for example in examples[:2])
    return ExampleError(
        f"{where}: no element, run of elements or separator bounds one record here. Check that the values of each"
        " example belong together; for plain text, mark up one record and use `studio markup`"
    )
