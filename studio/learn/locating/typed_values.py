"""Examples given as numbers or dates, which the page spells in its own way."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice

from studio.extract import AmountReader
from studio.features import is_blank, is_figure, split_words
from studio.learn.assembly.type_inference import typed
from studio.learn.locating.weights import LOCATION
from studio.learn.locations import ValueLocation
from studio.model import Property, ValueType
from studio.page import Element, Page, Text, is_struck
from studio.values import CURRENCY_SIGNS, DATE, DECIMALS, NUMBER, DateOrder, infer_type, read_date, read_number

_COUNTED_CHARACTERS = 150
_SHORT, _FEW_CHILDREN = 60, 9  # Of an element that may be one figure.
_SALE_DEPTH = 2  # Elements from a reduced price up to the one that also holds the former.
_CUTS = 20  # Figures tried in one text.

_SIGN = r"(?:(?<![\w)])[-−])?"
_FIGURE = re.compile(rf"{_SIGN}{NUMBER}[kKM]?\b")
_AMOUNT = re.compile(rf"{_SIGN}[{CURRENCY_SIGNS}]\d+(?:[.,]\d+)*\b(?! \d{{3}})")
_SAYS_MORE = re.compile(r".\(|\d[.):] \w")  # A remark in brackets, or the title after a rank: "1. Up".
_FRACTIONAL = {"price", "cost", "amount", "fee", "rate", "rating", "weight"}  # A whole example of these is chance.
_MEASURE = re.compile(r"\d ?(?:[^\W\d]{1,3}\b|[%°])|\d ?/ ?\d|out of")  # The next one may have a fraction.
_ORDERS: tuple[DateOrder, ...] = ("DMY", "MDY", "YMD")
_PRICE = Property(type="money")


def number_locations(nodes: Iterable[Text], value: float, page: Page) -> Iterator[ValueLocation]:
    """The locations that read as this number: whole texts, and figures cut from them."""
    amounts = AmountReader(page)
    first_digit = f"{abs(value):e}"[0]
    for location in _holders(nodes, f"[{first_digit}{chr(ord(first_digit) + 0xFEE0)}]"):
        location = _with_former_price(location, value, amounts)
        has_markup = location.is_whole and location.element.select_one("*") is not None
        text = amounts.text(_PRICE, location.node) if has_markup else location.uncut
        figures = _FIGURE.findall(text)
        is_plain = _is_plain(text)
        if _reads_as(text, value, page.language) and len(text) <= _SHORT and not _has_other_value(location, value):
            yield _costed(location, text, 0.0 if is_plain else LOCATION["figure_among_words"])
        if has_markup or is_plain:
            continue
        for figure in (*_AMOUNT.findall(text)[:_CUTS], *figures[:_CUTS]):
            if _reads_as(figure, value):
                cost = LOCATION["cut_figure" if figure in figures else "cut_amount"]
                yield _costed(replace(location, part=figure), text, cost)


def date_locations(nodes: Iterable[Text], value: str, language: str | None) -> Iterator[ValueLocation]:
    """The locations that read as this ISO date: a whole text with one date, or a date cut from it."""
    for location in _holders(nodes, value[2:4]):
        text = location.uncut
        dates = DATE.findall(text)
        for part in [None, *dates] if len(dates) < 2 else dates:
            if any(read_date(part or text, order, language) == value for order in _ORDERS):
                yield _costed(replace(location, part=part), text)
                break


def tooltip_date_locations(page: Page, value: str) -> Iterator[ValueLocation]:
    """The tooltips that spell this ISO date, as in `<span title="18 Nov 2026">6 weeks ago</span>`."""
    for name in ("title", "aria-label", "data-tooltip"):
        for element in page.document.select(f"[{name}*='{value[:4]}']"):
            location = ValueLocation(element, name, cost=LOCATION["tooltip_date"])
            dates = (read_date(location.text, order, page.language) or "" for order in _ORDERS)
            if any(date.startswith(value) for date in dates):
                yield location if len(value) > len("YYYY-MM-DD") else _only_the_day(location)


def _only_the_day(location: ValueLocation) -> ValueLocation:
    day = DATE.search(location.text)
    return replace(location, part=day[0]) if day and ":" in location.text else location


def as_numbers(
    leaf: Property, column: Sequence[str], pairs: Sequence[tuple[str, float]], language: str | None
) -> Property:
    """The leaf with a numeric type. `pairs`, the examples as spelt and as given, settle what the column leaves open."""
    leaf = typed(leaf, column, language, _numeric_type(leaf.name, pairs, language))
    is_money = leaf.type == "money"
    marks = [
        mark for mark in DECIMALS if all(read_number(text, mark, language, is_money) == value for text, value in pairs)
    ]
    return replace(leaf, decimal=marks[0]) if len(marks) == 1 else leaf


def as_dates(leaf: Property, column: Sequence[str], pairs: Sequence[tuple[str, str]], language: str | None) -> Property:
    """The leaf with the type of dates, and with the one order that reads all of `pairs` as they were given."""
    leaf = typed(leaf, column, language, "date")
    orders = [order for order in _ORDERS if all(read_date(text, order, language) == value for text, value in pairs)]
    return replace(leaf, date_order=orders[0]) if len(orders) == 1 else leaf


def _numeric_type(name: str, pairs: Sequence[tuple[str, float]], language: str | None) -> ValueType:
    if infer_type([text for text, _ in pairs], language) == "money":
        return "money"
    are_whole = all(isinstance(value, int) and not _MEASURE.search(text) for text, value in pairs)
    return "integer" if are_whole and _FRACTIONAL.isdisjoint(split_words(name)[-1:]) else "number"


def _holders(nodes: Iterable[Text], hint: str) -> Iterator[ValueLocation]:
    """The text nodes that match the hint, and the small elements around them.

    A figure may be set in several elements: `<b>12</b><sup>.50</sup>`.
    """
    seen = set()
    for node in nodes:
        if not re.search(hint, node.data):
            continue
        near = islice(node.ancestors, 2)
        small = [above for above in near if len(above) <= _FEW_CHILDREN and len(above.text.strip()) <= _SHORT]
        is_alone = bool(small) and small[0].text.strip() == node.data.strip()
        for holder in small if is_alone else [node, *small]:
            if holder not in seen:
                seen.add(holder)
                yield ValueLocation(holder, cost=LOCATION["among_siblings"] if isinstance(holder, Text) else 0.0)


def _with_former_price(location: ValueLocation, value: float, amounts: AmountReader) -> ValueLocation:
    """The element that holds both prices of a sale, else the location itself. Other records have no `<ins>`.

    <span class="price"><del>$12</del> <ins>$9</ins></span>
    """
    for above in islice(location.node.ancestors, _SALE_DEPTH):
        if len(above) <= _FEW_CHILDREN and any(isinstance(child, Element) and is_struck(child) for child in above):
            text = amounts.text(_PRICE, above)
            return ValueLocation(above) if infer_type([text]) == "money" and _reads_as(text, value) else location
    return location


def _is_plain(text: str) -> bool:
    """Whether the number, with its unit, is all that the text says."""
    if infer_type([text]) == "money":
        return True
    return len(_FIGURE.findall(text)) <= 1 and is_figure(text) and not _SAYS_MORE.search(text)


def _costed(location: ValueLocation, text: str, cost: float = 0.0) -> ValueLocation:
    return replace(
        location, cost=location.cost + cost + LOCATION["other_character"] * min(len(text), _COUNTED_CHARACTERS)
    )


def _has_other_value(location: ValueLocation, value: float) -> bool:
    """Whether a worded element comes before the one with the number.

    In `<b>Tea</b><i>$2</i>`, the word is no unit, however short: the number is read from its own node.
    """
    first = next((child for child in location.element if not is_blank(child)), None) if location.is_whole else None
    is_worded = isinstance(first, Element) and re.fullmatch(r"\D*[a-z]\D*", first.text) is not None
    return is_worded and any(_reads_as(child.text, value) for child in location.element)


def _reads_as(text: str, value: float, language: str | None = None) -> bool:
    return any(read_number(text, mark, language) == value for mark in DECIMALS)
