"""The texts that name values.

    <tr><th>Weight</th><td>3 kg</td></tr>      a node before the value: `label_before`
    <li>Weight: 3 kg</li>                      the start of the value's own text: `leading_label`
    <li><i class="icon-scale"></i> 3 kg</li>   a picture: `icons_before`

Any short text may stand before a value, so a `Label` carries the doubt that it is one.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from studio.features.classes import split_words
from studio.features.nodes import elements, is_blank, short_text
from studio.features.tags import HEADINGS
from studio.page import UNSEEN, Element, Node
from studio.values import COLON, DATE

COLONS = (":", "：")
LONGEST_LABEL = 48  # Characters.
# The doubt that a text is a label, and not one record's data.
SURE, LIKELY, UNLIKELY = 0.0, 1.0, 4.0
_HEADING_DOUBT, _BOLD_DOUBT = 2.5, 3.0

_LEADING = re.compile(rf"\s*([^\W\d][^:：\d]{{0,38}}{COLON})\s*\S")
_NUMBERED_LEADING = re.compile(rf"[\W\d]{{0,4}}([^\W\d][^:：\d]{{0,30}}?)\s*{COLON}\s*")
_LAST_WORD = re.compile(rf"(?<![^\W\d])([^\W\d]+)\s?{COLON}")
_TRAILING = re.compile(rf"{_LAST_WORD.pattern}\s*$")
_LABEL_CLASSES = frozenset({"label", "lbl", "key", "term", "caption", "legend"})
_LEVELS = 5  # Ancestors of the value that are searched.
_SIBLINGS = 8  # Searched at each level.
_LABEL_WORDS = 4
_LABEL_PIECES = 5


class Label(NamedTuple):
    node: Node  # A sibling of the value, or of one of its ancestors.
    beside: Node  # The value, or that ancestor.
    text: str
    doubt: float


def ends_with_colon(text: str) -> bool:
    return text.endswith(COLONS)


def without_colon(label: str) -> str:
    """ "Weight" for "Weight :"."""
    return label.strip(" :：")


def leading_label(text: str) -> str | None:
    """The label that opens a text and has a value after it, as written: "Weight:" for "Weight: 3 kg"."""
    found = _LEADING.match(text)
    return found[1] if found else None


def split_label(text: str) -> tuple[str, str]:
    """The opening label and the rest: ("Weight", "3 kg") for "- Weight: 3 kg". Without a label, ("", text)."""
    found = _NUMBERED_LEADING.match(text) if ":" in text or "：" in text else None
    return (found[1], text[found.end() :]) if found else ("", text)


def trailing_label(text: str) -> str | None:
    """The last word of a label that ends the text: "price" for "Oak desk, list price: "."""
    found = _TRAILING.search(text[-LONGEST_LABEL:])
    return found[1] if found else None


def labels_in(text: str) -> list[str]:
    """The last word of each label in the text."""
    return _LAST_WORD.findall(text) if ":" in text or "：" in text else []


def label_of(node: Node, within: Node | None = None) -> str | None:
    """The label of a value: "Weight" for the cell after `<th>Weight:</th>`, and for "Weight: 3 kg"."""
    label = label_before(node, within)
    if label and label.doubt < UNLIKELY and not (isinstance(label.node, Element) and label.node.tag in HEADINGS):
        return without_colon(label.text)
    leading = leading_label(short_text(node))
    return without_colon(leading) if leading else None


def label_before(node: Node, within: Node | None) -> Label | None:
    """The nearest text before the node and inside `within`, if it is short enough to be a label."""
    for step in islice((node, *node.ancestors), _LEVELS):
        if step == within:
            break
        for sibling in islice(step.previous_siblings, _SIBLINGS):
            if not _is_silent(sibling) and without_colon(text := short_text(sibling)):
                fits = len(text) <= LONGEST_LABEL and re.search(r"[^\W\d]", text) and not _has_many_pieces(sibling)
                return Label(sibling, step, text, _doubt(sibling, text)) if fits else None
    return None


def icons_before(node: Node) -> Iterator[Element]:
    """The empty elements that open the value or stand just before it."""
    children = node if isinstance(node, Element) else ()
    for side in (children, node.previous_siblings):
        nearest = next((other for other in side if not is_blank(other)), None)
        if isinstance(nearest, Element) and nearest.tag in ("i", "span", "svg") and not nearest.text.strip():
            yield nearest


@lru_cache(maxsize=4096)
def mentions_name(text: str, name: str) -> bool:
    """Whether the text holds a word of a property's name: `Price:` or `.product-price` for `price`."""
    wanted = {word.removesuffix("s") for word in split_words(name) if len(word) > 2}
    lowered = text.lower()
    if not any(word in lowered for word in wanted):  # Much cheaper than splitting a long text.
        return False
    return any(word.removesuffix("s") in wanted for word in split_words(text))


def _has_many_pieces(node: Node) -> bool:
    """Whether it has more texts than a label does. The start of a whole card may be short, and end in a colon."""
    return isinstance(node, Element) and len(list(islice(node.stripped_strings, _LABEL_PIECES + 1))) > _LABEL_PIECES


def _is_silent(node: Node) -> bool:
    return is_blank(node) or (isinstance(node, Element) and node.tag in UNSEEN)


def _doubt(node: Node, text: str) -> float:
    """The doubt that this node, which says `text`, is a label."""
    if ends_with_colon(text):
        return UNLIKELY if DATE.search(text) else SURE
    if not isinstance(node, Element) or node.tag == "h1":
        return UNLIKELY
    if _is_marked_as_label(node, text):
        return SURE
    if len(text.split()) > _LABEL_WORDS or node.tag == "a" or node.select_one("a") or re.search(r"\d", text):
        return UNLIKELY
    if node.tag in HEADINGS:
        return _HEADING_DOUBT
    if _is_one_of_pairs(node):
        return LIKELY
    return _BOLD_DOUBT if node.tag in ("b", "strong") else UNLIKELY


def _is_marked_as_label(element: Element, text: str) -> bool:
    if element.tag in ("th", "dt", "label") or _LABEL_CLASSES.intersection(split_words(element.attr("class") or "")):
        return True
    inner = element.select_one("th:not([colspan]), dt, label")
    return inner is not None and short_text(inner) == text


def _is_one_of_pairs(element: Element) -> bool:
    """Whether the element opens a row of two things, as its counterpart in a neighbouring row does.

    <div><span>Weight</span><span>3 kg</span></div>
    <div><span>Colour</span><span>Oak</span></div>
    """
    row = element.parent
    if not isinstance(row, Element) or not _opens_pair(row, element.tag):
        return False
    around = (next(elements(side), None) for side in (row.previous_siblings, row.next_siblings))
    return any(other is not None and other.tag == row.tag and _opens_pair(other, element.tag) for other in around)


def _opens_pair(row: Element, tag: str) -> bool:
    parts = [child for child in islice(row, _SIBLINGS) if not is_blank(child) and without_colon(short_text(child))]
    return len(parts) == 2 and isinstance(parts[0], Element) and parts[0].tag == tag
