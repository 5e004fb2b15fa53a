"""The values that a page names with a label.

<tr><th>Mayor</th><td>Ann Lee</td></tr>                  a row of two cells
<dt>ZIP:</dt><dd>02214</dd>                              a node after its label
<li>Weight: 3 kg</li>                                    the rest of a text
<tr><th>id<th>notes</tr><tr><td>7<td>Late</tr>           a table of one row, under its headings
"""

from collections import Counter
from collections.abc import Iterator

from studio.features import (
    LIKELY,
    column_heading,
    elements,
    ends_with_colon,
    in_boilerplate,
    is_blank,
    is_heading_row,
    label_before,
    leading_label,
    without_colon,
)
from studio.learn import ValueLocation
from studio.page import BLOCKS, Element, Node, Page, Text, is_shown, visible_text

_LONGEST_VALUE = 2000  # Characters.
_LONGEST_LINE = 120  # Characters of a text that opens with its label. A longer one is a sentence.
_LABEL_WORDS = 4
_MOST_ELEMENTS = 20_000
_CONTROLS = "input, select, textarea, button"


def labelled_values(page: Page) -> dict[str, ValueLocation]:
    """Return the values by their labels, in page order. A label that recurs belongs to a list, and is left out."""
    found = [(label, place) for label, place in _pairs(page) if _is_content(place.element)]
    counts = Counter(label for label, _ in found)
    return {label: place for label, place in found if counts[label] == 1}


def _pairs(page: Page) -> Iterator[tuple[str, ValueLocation]]:
    taken: set[Node] = set()
    for element in page.document.select("body *")[:_MOST_ELEMENTS]:
        if element in taken:
            continue
        if element.tag == "table" and (cells := list(_under_headings(page, element))):
            taken.update(element.iter_elements())
            yield from cells
        elif pair := _after_label(element) or _opening_with_label(element):
            label, place = pair
            taken.update(inner for node in (element, *place.nodes) for inner in _with_descendants(node))
            yield without_colon(label), place


def _under_headings(page: Page, table: Element) -> Iterator[tuple[str, ValueLocation]]:
    rows = table.select("tr")
    if len(rows) == 2 and is_heading_row(rows[0]) and not rows[1].select_one("th"):
        for cell in rows[1].select("td"):
            if heading := column_heading(page, cell):
                yield heading, ValueLocation(cell)


def _after_label(element: Element) -> tuple[str, ValueLocation] | None:
    """Return the element's text and the value that follows it, if the element is a label. A row of cells is none."""
    if element.tag == "tr" and len(list(elements(element))) > 1:
        return None
    value = next((node for node in element.next_siblings if not _is_gap(node)), None)
    label = label_before(value, element.parent) if value is not None else None
    if value is None or not label or label.node != element or label.doubt > LIKELY:
        return None
    if not (element.tag in ("th", "dt") or ends_with_colon(label.text) or _has_fellow(element)):
        return None
    if isinstance(value, Text):
        return label.text, _rest_of_line(value)
    if not isinstance(value, Element) or value.tag == element.tag == "th" or _holds_labels(element):
        return None
    is_plain = not (value.matches(_CONTROLS) or value.select_one(_CONTROLS) or _holds_labels(value))
    return (label.text, ValueLocation(value)) if is_plain and len(value.text) <= _LONGEST_VALUE else None


def _has_fellow(label: Element) -> bool:
    """Whether a row beside the label's opens in the same way. A lone `class="label"` is as often a badge."""
    row = label.parent
    rows = [next(elements(side), None) for side in (row.previous_siblings, row.next_siblings)] if row else []
    firsts = (next(elements(other), None) for other in rows if other is not None)
    return any(one is not None and (one.tag, one.attr("class")) == (label.tag, label.attr("class")) for one in firsts)


def _opening_with_label(element: Element) -> tuple[str, ValueLocation] | None:
    if element.tag not in ("li", "p", "div", "span", "td") or any(elements(element)):
        return None
    text = visible_text(element)
    label = leading_label(text) if len(text) <= _LONGEST_LINE else None
    if not label or len(label.split()) > _LABEL_WORDS or text.endswith("."):
        return None
    return label, ValueLocation(element, part=text.removeprefix(label).strip())


def _rest_of_line(first: Text) -> ValueLocation:
    last: Node = first
    for node in first.next_siblings:
        if isinstance(node, Element) and (node.tag in BLOCKS or node.tag in ("b", "strong", "label")):
            break
        last = node
    return ValueLocation(first, last=None if last == first else last)


def _is_gap(node: Node) -> bool:
    """Whether it only parts a label from its value. An empty cell is a value that is missing."""
    return is_blank(node) or (isinstance(node, Element) and node.tag == "br")


def _holds_labels(element: Element) -> bool:
    return element.select_one("th, dt, label") is not None


def _with_descendants(node: Node) -> list[Node]:
    return [node, *node.iter_elements()] if isinstance(node, Element) else []


def _is_content(element: Element) -> bool:
    """An article's infobox may be an aside."""
    return is_shown(element) and (not in_boilerplate(element) or bool(element.closest("main aside, article aside")))
