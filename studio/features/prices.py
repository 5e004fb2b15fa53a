"""Which of a record's amounts is its price, and which the price before a sale.

<p><del><b>$12</b></del> <ins><b>$9</b></ins></p>      <p><b class="regular">$12</b> <b class="sale">$9</b></p>
"""

from itertools import islice

from studio.features.nodes import elements
from studio.features.tags import HEADINGS
from studio.lazy import lazy_regex
from studio.page import Element, Node, Text, former_prices, is_former_price, is_shown
from studio.values import CURRENCY, infer_type

_LEVELS = 4  # From an amount up to the element that marks it as former.
_LONGEST_AMOUNT = 24  # Characters.
_LONGEST_PAIR = 80  # Of an element that holds only prices and their labels.
_MOST_SIBLINGS = 20  # In an element that holds a former price beside the current one.
_TITLES = ", ".join([*sorted(HEADINGS), "a[href]"])
_HAS_CURRENCY = lazy_regex(CURRENCY)


def is_former_amount(node: Node) -> bool:
    """Whether the node is in an element that is struck out, or is the regular price beside a reduced one."""
    for element in elements(islice((node, *node.ancestors), _LEVELS)):
        if len(element.text.strip()) > _LONGEST_PAIR:
            return False
        siblings = _amounts_beside(element)
        is_only_former = len(_HAS_CURRENCY.findall(element.text)) <= 1 and is_former_price(element)
        is_beside_reduced = len(siblings) > 1 and element in former_prices(siblings)
        if is_only_former or (is_beside_reduced and not _are_records(siblings, element)):
            return True
    return False


def _amounts_beside(element: Element) -> list[Element]:
    """The element's siblings that hold an amount, itself included. A long row of them is a list, and not one price."""
    siblings = list(islice(elements(element.parent or ()), _MOST_SIBLINGS + 1))
    return [one for one in siblings if _has_amount(one.text)] if len(siblings) <= _MOST_SIBLINGS else []


def _are_records(siblings: list[Element], element: Element) -> bool:
    """Whether the siblings each have a title, or repeat their classes as the parts of one price do not."""
    classes = [one.attr("class") for one in siblings]
    if classes.count(element.attr("class")) > 1 or len(classes) > len(set(classes)) == 2:
        return True
    return all(any(not _has_amount(title.text) for title in one.select(_TITLES)) for one in siblings)


def amounts_in(record: Node) -> list[Element]:
    """The shown elements whose whole text is one amount of money; of several around one amount, the innermost."""
    found: list[Element] = []
    for node in record.descendants:
        if isinstance(node, Text) and _HAS_CURRENCY.search(node.data):
            holders = elements(islice(node.ancestors, _LEVELS))
            holder = next(filter(is_amount, holders), None)
            if holder and holder not in found and is_shown(holder):
                found.append(holder)
    return found


def is_amount(element: Element) -> bool:
    """Whether the element's whole text is one amount of money."""
    text = " ".join(element.text.split())
    return len(text) <= _LONGEST_AMOUNT and _has_amount(text) and infer_type([text]) == "money"


def _has_amount(text: str) -> bool:
    return bool(_HAS_CURRENCY.search(text)) and any(map(str.isdigit, text))
