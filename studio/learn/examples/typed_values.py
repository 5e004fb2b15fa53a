"""Examples given as numbers or dates, which the page spells in its own way."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice

from studio.features import is_blank, is_figure, split_words
from studio.learn.assembly.type_inference import DATE, kind_of, typed
from studio.learn.locations import ValueLocation
from studio.model import Property
from studio.page import Element, Text
from studio.values import DateOrder, Decimal, read_date, read_number

_FIGURE = re.compile(r"(?:(?<![\w)])[-−])?\d+(?:[.,]\d+|[ '’]\d{3}(?!\d))*[kKM]?\b")
_AMOUNT = re.compile(r"(?:(?<![\w)])[-−])?[$€£¥₹]\d+(?:[.,]\d+)*\b(?! \d{3})")
_FRACTIONAL = {"price", "cost", "amount", "fee", "rate", "rating", "weight"}  # A whole example of these is chance.
_MEASURE = re.compile(r"\d ?(?:[^\W\d]{1,3}\b|[%°])|\d ?/ ?\d|out of")  # The next one may have a fraction.
_SHORT = 60
_MARKS: tuple[Decimal, ...] = (".", ",")
_ORDERS: tuple[DateOrder, ...] = ("DMY", "MDY", "YMD")


def _holders(nodes: Iterable[Text], hint: str) -> Iterator[ValueLocation]:
    """A figure may be set in several elements: `<b>12</b><sup>.50</sup>`."""
    seen = set()
    for node in nodes:
        if re.search(hint, node.data):
            small = [
                above for above in islice(node.ancestors, 2) if len(above) <= 9 and len(above.text.strip()) <= _SHORT
            ]
            alone = bool(small) and small[0].text.strip() == node.data.strip()
            for holder in small if alone else [node, *small]:
                if holder not in seen:
                    seen.add(holder)
                    yield ValueLocation(holder, cost=0.1 * isinstance(holder, Text))


def number_places(nodes: Iterable[Text], value: float) -> Iterator[ValueLocation]:
    """A whole text will do if the number is all that it says; after words, there may be other numbers next time."""
    for place in _holders(nodes, f"{abs(value):e}"[0]):
        text = place.uncut
        figures = _FIGURE.findall(text)
        plain = len(figures) <= 1 and is_figure(text) and "(" not in text[1:]
        if _reads_as(text, value) and len(text) <= _SHORT and not _has_other_value(place, value):
            yield replace(place, cost=place.cost + 2.2 * (not plain) + len(text) / 100)
        own = isinstance(place.node, Text) or not place.element.select_one("*")
        for figure in (*_AMOUNT.findall(text)[:20], *figures[:20]) if own and not plain else ():
            if _reads_as(figure, value):
                cost = 0.8 if figure in figures else 0.4  # The next amount may have a minus before its currency.
                yield replace(place, part=figure, cost=place.cost + cost + min(len(text), 150) / 100)


def _has_other_value(place: ValueLocation, value: float) -> bool:
    """In `<b>Tea</b><i>$2</i>`, the word is no unit, however short: the number is read from its own node."""
    first = next((child for child in place.element if not is_blank(child)), None) if place.is_whole else None
    worded = isinstance(first, Element) and re.fullmatch(r"\D*[a-z]\D*", first.text) is not None
    return worded and any(_reads_as(child.text, value) for child in place.element)


def _reads_as(text: str, value: float) -> bool:
    return any(read_number(text, mark) == value for mark in _MARKS)


def date_places(nodes: Iterable[Text], value: str, language: str | None) -> Iterator[ValueLocation]:
    for place in _holders(nodes, value[2:4]):
        text = place.uncut
        dates = DATE.findall(text)
        for part in (*[None] * (len(dates) < 2), *dates):
            if any(read_date(part or text, order, language) == value for order in _ORDERS):
                yield replace(place, part=part, cost=place.cost + min(len(text), 150) / 100)
                break


def as_numbers(
    leaf: Property, column: Sequence[str], pairs: Sequence[tuple[str, float]], language: str | None
) -> Property:
    """`pairs` are the examples, as the page spells them and as given. They settle what the column leaves open."""
    whole = all(isinstance(value, int) and not _MEASURE.search(text) for text, value in pairs)
    whole = whole and _FRACTIONAL.isdisjoint(split_words(leaf.name)[-1:])
    kind = "money" if kind_of([text for text, _ in pairs], language) == "money" else "integer" if whole else "number"
    leaf = typed(leaf, column, language, kind)  # type: ignore[arg-type]
    marks = [mark for mark in _MARKS if all(read_number(text, mark) == value for text, value in pairs)]
    return replace(leaf, decimal=marks[0]) if len(marks) == 1 else leaf


def as_dates(leaf: Property, column: Sequence[str], pairs: Sequence[tuple[str, str]], language: str | None) -> Property:
    leaf = typed(leaf, column, language, "date")
    orders = [order for order in _ORDERS if all(read_date(text, order, language) == value for text, value in pairs)]
    return replace(leaf, date_order=orders[0]) if len(orders) == 1 else leaf
