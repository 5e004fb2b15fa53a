"""Describes how a value stands in its record: its path, classes, slot, label and sentence."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import islice

from studio.cutting import text_before
from studio.features import (
    EMPHASIS,
    HEADINGS,
    LIKELY,
    SURE,
    UNLIKELY,
    Label,
    child_towards,
    class_stems,
    column_heading,
    common_ancestor,
    elements,
    ends_with_colon,
    holds,
    is_blank,
    is_figure,
    is_utility,
    label_before,
    labels_in,
    leading_label,
    line_to,
    short_text,
    trailing_label,
)
from studio.fields import ValueMarkup
from studio.learn.locations import ValueLocation
from studio.learn.selectors.labels import icon_of
from studio.learn.selectors.marks import is_generated_mark, marks_of
from studio.learn.selectors.weights import DECLARED_MARK
from studio.page import BLOCKS, Element, Node, Page, Text
from studio.values import CURRENCY_SIGNS

_LEVELS = 4  # Of a value's path, on which its classes and its peers are sought.


def markup_of(
    page: Page, record: Node, nodes: Sequence[Node], before: str | None, ignored: frozenset[str]
) -> ValueMarkup:
    """Return the markup of the value in these nodes, less the `ignored` classes.

    `before` precedes a value that was cut from their text.
    """
    is_element = len(nodes) == 1 and isinstance(nodes[0], Element)
    holder = nodes[0] if is_element else nodes[0].parent or nodes[0]
    if not holds(record, holder):
        record = _around_shared(holder, record)
    line = line_to(holder, record)
    peers = peers_of(record, line, ignored) if is_element else _line_starts(holder, nodes[0])
    inner = elements(islice(holder.iter_elements() if is_element else nodes, 12))
    in_cell = line and line[0].tag == "td" and line[0].parent == record
    heading = column_heading(page, line[0]) if in_cell else None
    label, doubt = (heading, SURE) if heading else _label(nodes[0], record, before or "")
    return ValueMarkup(
        path=tuple(step.tag for step in line),
        classes=_classes(line[-1]) - ignored if line else frozenset(),
        classes_above=frozenset().union(*map(_classes, line[-_LEVELS:-1])) - ignored,
        is_figure=is_element and is_figure(short_text(holder)),
        slot=peers.index(nodes[0]) if nodes[0] in peers else 0,
        slots=len(peers),
        label=label,
        label_doubt=doubt,
        lead=None if before is None else _lead(before),
        inner_tags=frozenset(element.tag for element in inner if not _is_plain_emphasis(element)),
        inner_classes=_classes_of_wrapped(holder) if is_element else frozenset(),
        open_ends=frozenset() if is_element else _open_ends(nodes),
    )


def _around_shared(value: Node, record: Node) -> Node:
    """Return what stands in for the record of a value outside it. Which group's heading it is does not count."""
    if _root(value) != _root(record):
        return record
    return child_towards(common_ancestor([value, record]), value) or value


def _root(node: Node) -> Node:
    return [node, *node.ancestors][-1]


def example_markup(
    page: Page, record: Node, location: ValueLocation, ignored: frozenset[str], others: Sequence[Node]
) -> ValueMarkup:
    """Return the markup of an example, with the classes that are its own. `others` are further records."""
    before = text_before(location.uncut, location.part, location.nth) if location.part else None
    markup = markup_of(page, record, location.nodes, before, ignored)
    if not markup.classes or _has_namesake(location.element, record, others):
        return markup
    own = set(markup.classes)
    for element in islice(record.iter_elements(), 300):
        classes = _classes(element)
        if element.tag != location.element.tag or not markup.classes <= classes:
            own -= classes
    return markup._replace(own_classes=frozenset(own))


def _has_namesake(element: Element, record: Node, others: Sequence[Node]) -> bool:
    """Whether some record has the element's classes in its place and in another, so that they name two fields.

    <a class="label"><span class="clipped">urgent</span></a>
    <a class="milestone"><span class="clipped">Spring</span></a>
    """
    classes, place = element.attr("class"), _place(element, record)
    for other in others if classes else ():
        alike = [one for one in other.iter_elements(element.tag) if one.attr("class") == classes]
        if len(alike) > 1 and {place} < {_place(one, other) for one in alike}:
            return True
    return False


def _place(element: Element, record: Node) -> tuple[str, ...]:
    return tuple(step.tag for step in line_to(element, record))


def peers_of(record: Node, line: Sequence[Element], ignored: frozenset[str] = frozenset()) -> list[Node]:
    """Return the record's elements that have the tags and classes of this line of elements."""
    level: list[Node] = [line[-_LEVELS - 1] if len(line) > _LEVELS else record]
    for step in line[-_LEVELS:]:
        tag, classes = step.tag, _classes(step) - ignored
        children = (child for parent in level[:30] for child in elements(islice(parent, 100)))
        level = [child for child in children if child.tag == tag and _classes(child) - ignored == classes]
    return level


def share_labels(texts: Sequence[str]) -> bool:
    """Whether the records with these texts label their values: two of them have the same label."""
    labels = Counter(label for text in texts for label in set(labels_in(text[:2000])))
    return max(labels.values(), default=0) > 1


def _classes(element: Element) -> frozenset[str]:
    """Return its classes, microdata and test ids. Within one page, even generated classes tell what is what."""
    marks = marks_of(element)
    telling = (one.css for one in marks if is_generated_mark(one) or (one.cost < DECLARED_MARK and "[" in one.css))
    return class_stems(element).union(telling)


def _classes_of_wrapped(element: Node) -> frozenset[str]:
    """Return the classes of the elements inside that hold the same text: the element only wraps them."""
    text = element.text.strip()
    wrapped = (inner for inner in islice(element.iter_elements(), 2 * _LEVELS) if inner.text.strip() == text)
    return frozenset(name for inner in wrapped for name in _classes(inner) if not is_utility(name))


def _line_starts(parent: Node, first: Node) -> list[Node]:
    """Return the first node of each line of the parent's text. The node `first` stands for its own line."""
    starts: list[Node] = []
    at_line_start = True
    for node in islice(parent, 200):
        if isinstance(node, Element) and node.tag in BLOCKS and node != first:
            at_line_start = True
        elif at_line_start and not is_blank(node):
            starts.append(node)
            at_line_start = False
        elif node == first and not is_blank(node):
            starts[-1] = node
    return starts


def _label(node: Node, record: Node, before: str) -> tuple[str, float]:
    """Return the text or the icon that may name the value, and the doubt that it does."""
    if word := trailing_label(before):
        return word, SURE
    if icon := icon_of(node):
        return icon.css, SURE
    label = None if before.strip() else label_before(node, record)
    stem = re.sub(r"\d+|s\b", "", label.text) if label else ""
    if label and label.doubt <= LIKELY and not _is_data(label, record):
        return stem, label.doubt
    leading = None if before else leading_label(short_text(node))
    return (leading, LIKELY) if leading else (stem, UNLIKELY)


def _is_data(label: Label, record: Node) -> bool:
    """Whether a seeming label is the record's own heading, or the first cell of its row."""
    tag = label.node.tag if isinstance(label.node, Element) else ""
    if tag in HEADINGS:
        return True
    if not isinstance(record, Element) or label.node.parent != record or ends_with_colon(label.text):
        return False
    return tag not in ("dt", "label") or record.tag == "run"  # In a range of siblings, a <dt> starts the record.


def _lead(before: str) -> str:
    last = before.rstrip()[-1:]
    if last.isdigit():
        return "9"
    if last.isalpha():
        return "a"
    return "$" if last and last in CURRENCY_SIGNS else last


def _open_ends(nodes: Sequence[Node]) -> frozenset[str]:
    """Return where the sentence goes on without being taken: before the nodes, between them, or after them."""
    skipped = elements(after for node in nodes[:-1] if (after := node.next_sibling) and after not in nodes)
    ends = {
        "before": _goes_on(nodes[0].previous_sibling, forward=False),
        "inside": any(map(_is_plain_emphasis, skipped)),
        "after": _goes_on(nodes[-1].next_sibling, forward=True),
    }
    return frozenset(end for end, is_open in ends.items() if is_open)


def _goes_on(sibling: Node | None, forward: bool) -> bool:
    if not isinstance(sibling, Element):
        return _has_words(sibling)
    if sibling.tag in BLOCKS or not sibling.text.strip():
        return False
    return _is_plain_emphasis(sibling) or _has_words(sibling.next_sibling if forward else sibling.previous_sibling)


def _has_words(node: Node | None) -> bool:
    return isinstance(node, Text) and not is_blank(node)


def _is_plain_emphasis(element: Element) -> bool:
    return element.tag in EMPHASIS and not class_stems(element)
