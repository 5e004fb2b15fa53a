"""One leaf from records whose values are known by their nodes, as in discovery and repair."""

from collections.abc import Sequence
from dataclasses import replace

from studio.learn.locations import LocatedRecord, ValueLocation
from studio.learn.ranking.layouts import learn_leaf
from studio.learn.ranking.rule_tester import ExpectedValue, RuleTester
from studio.model import Property
from studio.page import Node


def leaf_for(container: Property, examples: Sequence[LocatedRecord], name: str) -> Property | None:
    """Return the leaf that gives each example's value of this name, and its like in the container's other records."""
    tester = RuleTester(examples[0].page)
    contexts = [tester.context(example.nodes, container) for example in examples]
    known = {node for example in examples for node in example.nodes}
    documents = list(dict.fromkeys(example.page.document for example in examples))
    records = tester.records(container, documents) if container.many else []
    others = [record for record in records if known.isdisjoint(tester.members(record))]
    return leaf_in_records(tester, name, examples, contexts, others)


def leaf_in_records(
    tester: RuleTester,
    name: str,
    examples: Sequence[LocatedRecord],
    contexts: Sequence[Node],
    others: Sequence[Node] = (),
) -> Property | None:
    """Return the leaf that gives each example's value of this name from that example's context."""
    expected, many = [], False
    for example, context in zip(examples, contexts, strict=True):
        value = example.values.get(name)
        many = many or isinstance(value, list)
        items = value if isinstance(value, list) else [value]
        expected.append(ExpectedValue.at(context, [item for item in items if isinstance(item, ValueLocation)]))
    leaf = learn_leaf(tester, name, expected, others, many)
    return leaf and with_address_type(leaf)


def with_address_type(leaf: Property) -> Property:
    """Return the leaf as a link if it reads a whole `href`, and as an image if it reads a whole `src`."""
    if leaf.steps or leaf.attribute not in ("href", "src"):
        return leaf
    return replace(leaf, url=True) if leaf.attribute == "href" else replace(leaf, type="image")
