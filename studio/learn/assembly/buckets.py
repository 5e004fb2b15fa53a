"""A whole bucket from records whose nodes and values are all known."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from studio.learn.assembly.empty_lists import holder_for
from studio.learn.assembly.landmarks import with_signs
from studio.learn.assembly.leaves import leaf_in_records
from studio.learn.locations import LocatedRecord
from studio.learn.ranking.rule_tester import RuleTester
from studio.learn.ranking.sampling import varied
from studio.learn.records.containers import container_in
from studio.model import Property
from studio.page import Node

_ENOUGH = 400  # Records from which the rules of values are learnt; the container's is learnt from all.


def bucket_for(
    examples: Sequence[LocatedRecord], name: str = "item", many: bool = True, quick: bool = False
) -> Property:
    """Return the bucket that gives these records, which are all those of their pages.

    One with no values only shows where a record is.
    `quick` is for examples that a program guessed: it settles for rules that are right on most of them.
    """
    tester = RuleTester(examples[0].page, quick)
    bucket = Property()
    if many:
        documents = list(dict.fromkeys(example.page.document for example in examples))
        bucket = container_in([example.nodes for example in examples], documents)
        own = [example.nodes for example in examples if example.page is tester.page]
        bucket = replace(bucket, holder=holder_for(tester.page, own))
    return with_signs(replace(bucket, name=name, children=_children(tester, bucket, examples)), examples)


def _children(tester: RuleTester, container: Property, examples: Sequence[LocatedRecord]) -> tuple[Property, ...]:
    examples = [example for example in examples if example.values]
    names = dict.fromkeys(name for example in examples for name in example.values)
    some = varied(examples, (example.nodes[0] for example in examples), _ENOUGH)
    for name in names:  # The sample may lack a rare value.
        first = next((example for example in examples if example.values.get(name)), None)
        if first and not any(first is other for other in some):
            some.append(first)
    contexts = [tester.context(example.nodes, container) for example in some]
    children = (
        _nested(tester, name, some, contexts) or leaf_in_records(tester, name, some, contexts) for name in names
    )
    return tuple(filter(None, children))


def _nested(
    tester: RuleTester, name: str, parents: Sequence[LocatedRecord], contexts: Sequence[Node]
) -> Property | None:
    """Return the inner container of this name, or None if the name holds no records."""
    examples = []
    for parent, context in zip(parents, contexts, strict=True):
        if isinstance(items := parent.values.get(name), list):
            examples += [_record_in_copy(tester, item, context) for item in items if isinstance(item, LocatedRecord)]
    if not examples:
        return None
    container = container_in([example.nodes for example in examples], contexts)
    children = _children(tester, container, examples)
    return replace(container, name=name, children=children) if children else None


def _record_in_copy(tester: RuleTester, example: LocatedRecord, context: Node) -> LocatedRecord:
    """Return the example in the copy from which its parent, a run of siblings, is read."""
    if context not in tester.ranges.members:
        return example
    nodes = tuple(tester.ranges.copied(node, context) or node for node in example.nodes)
    return LocatedRecord(
        example.page, nodes, {name: _value_in_copy(tester, value, context) for name, value in example.values.items()}
    )


def _value_in_copy(tester: RuleTester, value: Any, context: Node) -> Any:
    if isinstance(value, list):
        return [_value_in_copy(tester, item, context) for item in value]
    if isinstance(value, LocatedRecord):
        return _record_in_copy(tester, value, context)
    return value and (tester.inside(value, context) or value)
