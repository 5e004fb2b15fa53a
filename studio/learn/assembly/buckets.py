"""A whole bucket from records whose nodes and values are all known."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from studio.learn.assembly.empty_lists import holder_for
from studio.learn.assembly.landmarks import with_signs
from studio.learn.locations import Example
from studio.learn.ranking.layouts import leaf_of, varied
from studio.learn.ranking.rule_tester import Bench
from studio.learn.records.containers import container_in
from studio.model import Property
from studio.page import Node

_ENOUGH = 400  # Records from which the rules of values are learnt; the container's is learnt from all.


def bucket_for(examples: Sequence[Example], name: str = "item", many: bool = True, quick: bool = False) -> Property:
    """The examples are all the records of their pages. One with no values only shows where a record is.

    `quick` is for examples that a program guessed: it settles for rules that are right on most of them.
    """
    bench = Bench(examples[0].page, quick)
    bucket = Property()
    if many:
        documents = list(dict.fromkeys(example.page.document for example in examples))
        bucket = container_in(bench.page, [example.nodes for example in examples], documents)
        own = [example.nodes for example in examples if example.page is bench.page]
        bucket = replace(bucket, holder=holder_for(bench.page, own))
    return with_signs(replace(bucket, name=name, children=_children(bench, bucket, examples)), examples)


def _children(bench: Bench, container: Property, examples: Sequence[Example]) -> tuple[Property, ...]:
    examples = [example for example in examples if example.values]
    names = dict.fromkeys(name for example in examples for name in example.values)
    firsts = {
        id(one): one for name in names for one in [next((e for e in examples if e.values.get(name)), None)] if one
    }
    some = varied(examples, (example.nodes[0] for example in examples), _ENOUGH)
    some += [example for example in firsts.values() if not any(example is other for other in some)]
    contexts = [bench.context(example.nodes, container) for example in some]
    children = (_nested(bench, name, some, contexts) or leaf_of(bench, name, some, contexts) for name in names)
    return tuple(filter(None, children))


def _nested(bench: Bench, name: str, parents: Sequence[Example], contexts: Sequence[Node]) -> Property | None:
    examples, records = [], []
    for parent, context in zip(parents, contexts, strict=True):
        value = parent.values.get(name)
        for example in value if isinstance(value, list) else ():
            if isinstance(example, Example):
                examples.append(seen := _as_seen(bench, example, context))
                records.append(seen.nodes)
    if not records:
        return None
    container = container_in(bench.page, records, contexts)
    children = _children(bench, container, examples)
    return replace(container, name=name, children=children) if children else None


def _as_seen(bench: Bench, example: Example, context: Node) -> Example:
    """The example in the copy from which its parent, a run of siblings, is read."""
    if context not in bench.runs.members:
        return example
    nodes = tuple(bench.runs.copied(node, context) or node for node in example.nodes)
    return Example(example.page, nodes, {name: _seen(bench, value, context) for name, value in example.values.items()})


def _seen(bench: Bench, value: Any, context: Node) -> Any:
    if isinstance(value, list):
        return [_seen(bench, item, context) for item in value]
    if isinstance(value, Example):
        return _as_seen(bench, value, context)
    return value and (bench.inside(value, context) or value)
