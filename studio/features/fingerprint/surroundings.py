"""What lies around a value on its page: the elements above it, the texts beside it, and its heading."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice

from studio.features.headings import column_heading, heading_above
from studio.features.nodes import element_of, nodes_beside
from studio.features.samples import squeezed
from studio.page import UNSEEN, Element, Node, Page, Text, tidy, visible_text

_NAMING = ("id", "itemprop", "data-testid", "data-test", "data-qa", "data-label", "rel")
_LEVELS = 7  # Of a path.
_CLASSES = 5  # Of one element.
_LABEL = 40  # Characters of a text beside a value.
_STEPS = 60  # Nodes passed in search of a text.


def innermost(node: Node, value: str) -> Node:
    """The deepest node in this one that holds all of the value."""
    wanted = squeezed(value)
    while wanted:
        inner = next((child for child in node if _is_seen(child) and wanted in squeezed(child.text)), None)
        if inner is None:
            break
        node = inner
    return node


def _is_seen(node: Node) -> bool:
    return isinstance(node, Text) or (isinstance(node, Element) and node.tag not in UNSEEN)


def path_of(node: Node, above: Node | None = None) -> str:
    """The path from below `above` down to the node, such as `div.card > h3.title > a`."""
    steps = []
    for element in islice((node, *node.ancestors), _LEVELS + isinstance(node, Text)):
        if element == above or (isinstance(element, Element) and element.tag == "body"):
            break
        if isinstance(element, Element):
            names = [*(element.attr("class") or "").split()[:_CLASSES], *filter(None, map(element.attr, _NAMING))]
            steps.append(".".join([element.tag, *(squeezed(name)[:60].replace(">", "") for name in names)]))
    return " > ".join(reversed(steps))


def shared_path(paths: Sequence[str]) -> str:
    """The commonest of several records' paths, without the names that only one record has.

    <li id="ada-quill" class="person">...</li>
    <li id="bo-lark" class="person">...</li>    gives `li.person`
    """
    steps = [[step.split(".") for step in path.split(" > ")] for path in paths]
    own = steps[paths.index(Counter(paths).most_common(1)[0][0])]
    alike = [other for other in steps if [step[0] for step in other] == [step[0] for step in own]]
    if len(alike) > 1:
        counts = [Counter(name for other in alike for name in set(other[at])) for at in range(len(own))]
        own = [[name for name in step if count[name] > 1] for step, count in zip(own, counts, strict=True)]
    return " > ".join(map(".".join, own))


def text_before(node: Node, value: str = "") -> str:
    """The end of what is read just before the value, in its own text or in the one before."""
    own, _ = _around(node, value)
    return (own or next(_texts_beside(node, forward=False), ""))[-_LABEL:]


def text_after(node: Node, value: str = "") -> str:
    """The start of what is read just after the value."""
    _, own = _around(node, value)
    return (own or next(_texts_beside(node, forward=True), ""))[:_LABEL]


def _around(node: Node, value: str) -> tuple[str, str]:
    """What a text node holds before and after the value."""
    if not (isinstance(node, Text) and value):
        return "", ""
    before, found, after = tidy(node.data).partition(value)
    return (before.strip(), after.strip()) if found else ("", "")


def _texts_beside(node: Node, forward: bool) -> Iterator[str]:
    for other in islice(nodes_beside(node, forward), _STEPS):
        if isinstance(other, Text) and (text := tidy(other.data)):
            yield text


def heading_of(node: Node, page: Page) -> str:
    """The heading of the node's table column, or else the nearest one above it."""
    element = element_of(node)
    if element is not None and (of_column := column_heading(page, element)):
        return of_column[:_LABEL]
    heading = heading_above(node)
    return visible_text(heading)[:_LABEL] if heading else ""


def place_in(node: Node, record: tuple[Node, ...]) -> float:
    """The share of the record's elements that start before the node."""
    before = 0
    for level in (node, *node.ancestors):
        if level in record:
            before += sum(map(_size, record[: record.index(level)]))
            return before / (sum(map(_size, record)) or 1)
        before += 1 + sum(map(_size, level.previous_siblings))
    return 0.0


def _size(node: Node) -> int:
    return len(list(node.iter_elements(include_self=True)))
