"""The last resort for a list whose items have many kinds of markup: one selector for each kind.

<ol><li>Mix the flour and water</li></ol>
<p class="tip">Let it rest</p>
<div class="step">Bake</div>            ol > li, .tip, .step
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from studio.features import class_stems, line_to
from studio.learn.candidates.readings import SPLIT_LINES
from studio.learn.locations import ValueLocation, nearest_block
from studio.learn.ranking.rule_tester import ExpectedValue, RuleTester
from studio.learn.records.container_search import EXAMPLE, ContainerSearch
from studio.model import Property
from studio.page import Node

_KINDS = 8


def mixed_list_leaf(tester: RuleTester, name: str, examples: Sequence[ExpectedValue]) -> Property | None:
    """Return a leaf with a list of selectors that gives all the examples, or None."""
    for example in examples:
        for items in example.options:
            selectors = [_css_for(tester, example.context, kind) for kind in _by_markup(items)[:_KINDS]]
            if not all(selectors):
                continue
            by_element = Property(name=name, css=", ".join(dict.fromkeys(selectors)), many=True)
            for leaf in (by_element, replace(by_element, lines=True, steps=(SPLIT_LINES,))):
                if not tester.failures(leaf, examples):
                    return leaf
    return None


def _by_markup(items: Sequence[ValueLocation]) -> list[list[ValueLocation]]:
    """Return the items' elements in groups with the same tags and classes. A part of a text counts as its block."""
    kinds: dict[object, list[ValueLocation]] = defaultdict(list)
    for item in items:
        whole = item if item.is_uncut_element else ValueLocation(nearest_block(item.node, None) or item.element)
        kinds[tuple((step.tag, class_stems(step)) for step in line_to(whole.node, None)[-4:])].append(whole)
    return list(kinds.values())


def _css_for(tester: RuleTester, context: Node, items: Sequence[ValueLocation]) -> str:
    """Return the best CSS for just these items, or an empty text."""
    wanted = {inner.element: EXAMPLE for item in items if (inner := tester.inside(item, context))}
    selectors = ContainerSearch([context], wanted).ranked() if wanted else []
    return next((selector.css for selector in selectors if selector.css), "")
