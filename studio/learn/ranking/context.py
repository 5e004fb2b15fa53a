"""What stands around a value in its record: its label, its line, its sentence."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import islice

from studio.features import (
    EMPHASIS,
    HEADINGS,
    LIKELY,
    SURE,
    UNLIKELY,
    Label,
    class_stems,
    elements,
    ends_with_colon,
    is_blank,
    label_before,
    labels_in,
    leading_label,
    short_text,
    trailing_label,
)
from studio.learn.selectors.labels import icon_of
from studio.page import BLOCKS, Element, Node, Text


def share_labels(texts: Sequence[str]) -> bool:
    """Whether these records label their values at all."""
    labels = Counter(label for text in texts for label in set(labels_in(text[:2000])))
    return max(labels.values(), default=0) > 1


def lead_of(before: str) -> str:
    """The sign or the kind of word just before a part of a text."""
    last = before.rstrip()[-1:]
    return "9" if last.isdigit() else "a" if last.isalpha() else "$" if last and last in "$€£¥₹" else last


def line_starts(parent: Node, first: Node) -> list[Node]:
    """The first node of each line; the given one stands for its own."""
    starts: list[Node] = []
    fresh = True
    for node in islice(parent, 200):
        if isinstance(node, Element) and node.tag in BLOCKS and node != first:
            fresh = True
        elif not is_blank(node) and (fresh or node == first):
            starts[len(starts) - (not fresh) :] = [node]
            fresh = False
    return starts


def label_in(node: Node, context: Node, before: str) -> tuple[str, float]:
    """The text that may name the value, and the doubt that it does."""
    if word := trailing_label(before):
        return word, SURE
    if icon := icon_of(node):
        return icon.css, SURE
    label = label_before(node, context) if not before.strip() else None
    text = re.sub(r"\d+|s\b", "", label.text) if label else ""
    if label and label.doubt <= LIKELY and not _is_data(label, context):
        return text, label.doubt
    inside = leading_label(short_text(node)) if not before else None
    return (inside, LIKELY) if inside else (text, UNLIKELY)


def _is_data(label: Label, context: Node) -> bool:
    """A record's own heading, or the first cell of its row."""
    tag = label.node.tag if isinstance(label.node, Element) else ""
    own = isinstance(context, Element) and label.node.parent == context and not ends_with_colon(label.text)
    return tag in HEADINGS or (own and not (tag in ("dt", "label") and getattr(context, "tag", "") != "run"))


def open_ends_of(nodes: Sequence[Node]) -> frozenset[str]:
    """Where the sentence goes on without being taken."""
    skipped = elements(after for node in nodes[:-1] if (after := node.next_sibling) and after not in nodes)
    ends = {
        "before": _goes_on(nodes[0].previous_sibling, False),
        "inside": any(one.tag in EMPHASIS and not class_stems(one) for one in skipped),
        "after": _goes_on(nodes[-1].next_sibling, True),
    }
    return frozenset(end for end, is_open in ends.items() if is_open)


def _goes_on(sibling: Node | None, forward: bool) -> bool:
    if isinstance(sibling, Text):
        return bool(sibling.data.strip())
    if not isinstance(sibling, Element) or sibling.tag in BLOCKS or not sibling.text.strip():
        return False
    beyond = sibling.next_sibling if forward else sibling.previous_sibling
    return (sibling.tag in EMPHASIS and not class_stems(sibling)) or (
        isinstance(beyond, Text) and bool(beyond.data.strip())
    )
