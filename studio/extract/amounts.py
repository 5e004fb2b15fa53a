"""The text from which a number is read: without struck-out prices, and with cents set apart from the whole part."""

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from itertools import takewhile

from turbohtml import SelectorSyntaxError

from studio.extract.cleaning import clean
from studio.lazy import lazy_regex
from studio.model import Property
from studio.page import Element, Match, Node, Page, is_former_price, is_struck, left_out, tidy, visible_text
from studio.page.struck import MAYBE_STRUCK, former_prices, omitting_selectors
from studio.page.text import BLOCKS, text_without
from studio.values import CENTS_MARK, CENTS_SIGNS, CURRENCY, NUMBER

_EDGE, _RAISED = "\x01", "\x02"  # Written around each element; the second around those that are set as cents are.
_CENTS_CLASS = lazy_regex(r"(?<!per)(?<!re)cent(?!er|r)|fraction|decimal|penn|minor", re.IGNORECASE)
_GAP = rf"[\s{_EDGE}{_RAISED}]*"
_WHOLE = rf"(?<![\d.,])(?P<whole>\d+(?:[\s.,'’]\d{{3}})*)(?P<sign>{_GAP}[{CENTS_SIGNS}])?"
_PRICE_END = rf"(?={_GAP}(?:{CURRENCY}|/|\*|$))"
# <b>12</b> <i>.</i> <b>99</b>; $12<sup>99</sup>; <span>12</span><span>99</span> €
_SPLIT_AT_POINT = lazy_regex(rf"(?<=\d)(?=\s*[.,]?\s*[{_EDGE}{_RAISED}]){_GAP}([.,]){_GAP}(?=\d\d(?!\d))")
_CENTS = rf"(?P<cents>\d\d)(?!{_GAP}[\d%]|[.,]\d)"
_RAISED_CENTS = lazy_regex(rf"{_WHOLE}{_GAP}{_RAISED}{_GAP}{_CENTS}(?={_GAP}(?:{CURRENCY}{_GAP})?{_RAISED})")
_CENTS_APART = lazy_regex(rf"{_WHOLE}{_GAP}{_EDGE}\s*{_CENTS}{_PRICE_END}")
_CENTS_TOUCHING = lazy_regex(rf"{_WHOLE}{_EDGE}+{_CENTS}(?={_EDGE})")
# Where digits touch that are two numbers: $12<sup>1</sup>; <b>$12.50</b><i>3 left</i>; <b>$12</b><i>20% off</i>
_BETWEEN_NUMBERS = lazy_regex(
    rf"(?<=[\d{_EDGE}]){_RAISED}(?=\d{_RAISED})|(?<=\d[.,]\d\d)[{_EDGE}{_RAISED}]+(?=\d)"
    rf"|(?<=\d){_EDGE}+(?=\d+(?:{_GAP}%| (?!{CURRENCY})[^\W\d]))"
)
_LONGEST = 2000  # Characters in a cell that may be a price.
_SELECTORS = 300  # Rules of a page's style sheets that are tried.
_DIGIT, _FIGURE, _HAS_CURRENCY = lazy_regex(r"\d"), lazy_regex(NUMBER), lazy_regex(CURRENCY)


class AmountReader:
    """Reads the cells of one page's numeric columns."""

    def __init__(self, page: Page) -> None:
        self._page = page

    def texts(self, prop: Property, matches: Sequence[Match | None], plain: list[str | None]) -> list[str | None]:
        """`plain`, the visible texts, with those of the cells that hold elements read anew.

        A cell that is struck out whole is what was picked, unless other cells of the column are not.
        """
        texts, struck = list(plain), []
        for at, match in enumerate(matches):
            if isinstance(match, Element) and match.select_one("*") and not _is_simple(match, plain[at]):
                texts[at] = self.text(prop, match) or None
                if plain[at] and not texts[at]:
                    struck.append(at)
                elif prop.steps and not clean([texts[at] or ""], prop.steps):
                    texts[at] = plain[at]  # The steps pick the struck-out part: "Was (.*)".
        if not any(texts):
            for at in struck:
                texts[at] = self.text(prop, matches[at], keeps_struck=True)
        return texts

    def text(self, prop: Property, cell: Match | None, keeps_struck: bool = False) -> str:
        """The cell's text, as a shopper reads it."""
        if not isinstance(cell, Element):
            return ""
        omitted = set() if prop.hidden else left_out(cell)
        if omitted and not _DIGIT.search(text_without(cell, omitted)):
            omitted = left_out(cell, spoken=True)
        if prop.struck or keeps_struck or is_struck(cell):
            return _with_cents(prop, cell, omitted)
        inside = [element for element in cell.select("*") if _DIGIT.search(element.text)]
        text = _with_cents(prop, cell, omitted | set(filter(is_struck, inside)))
        if is_former_price(cell) and not _DIGIT.search(text):
            return _with_cents(prop, cell, omitted)
        if len(_FIGURE.findall(text.replace(CENTS_MARK, ""))) > 1:
            former = former_prices(inside) | self._styled_out.intersection(inside)
            narrower = _with_cents(prop, cell, omitted | former)
            return narrower if _DIGIT.search(narrower) else text
        return text

    @cached_property
    def _styled_out(self) -> set[Element]:
        """Style sheets are slow to read, so they are asked only about a cell with several numbers."""
        found: set[Element] = set()
        for selector in omitting_selectors(self._page.document)[:_SELECTORS]:
            with suppress(SelectorSyntaxError):
                found.update(self._page.document.select(selector))
        return found


def current_price(matches: Sequence[Match], record: Node | None) -> Match | None:
    """The first match that is no former price, or the first of all where every one is.

    <del><span class="amount">$42</span></del> <ins><span class="amount">$22</span></ins>
    """
    if len(matches) > 1 and _is_former(matches[0], record):
        others = (match for match in matches if isinstance(match, Element) and not _is_former(match, record))
        return next((match for match in others if _DIGIT.search(visible_text(match))), matches[0])
    return matches[0] if matches else None


def _is_simple(cell: Element, shown: str | None) -> bool:
    """Whether the visible text will do, as where all digits are in one node and none is struck: `<b>$</b>12.50`."""
    if shown and len(shown) > _LONGEST:
        return True
    if not shown or cell.select_one(MAYBE_STRUCK):
        return False
    return len(list(filter(_DIGIT.search, cell.strings))) == 1 and bool(_DIGIT.search(shown))


def _is_former(match: Match, record: Node | None) -> bool:
    if not isinstance(match, Element):
        return False
    around = takewhile(lambda node: node != record, (match, *match.ancestors))
    return any(isinstance(node, Element) and is_former_price(node) for node in around)


def _with_cents(prop: Property, cell: Element, omitted: set[Element]) -> str:
    """The text less these elements, with a decimal mark before cents that only the markup sets apart."""
    # Clean-up steps are written for points and commas.
    mark = (prop.decimal or ".") if prop.steps else CENTS_MARK

    def joined(found: re.Match[str]) -> str:
        whole = re.sub(r"\D", "", found["whole"])
        return f"{whole}{mark}{found['cents']}{(found['sign'] or '')[-1:]}"

    text = _SPLIT_AT_POINT.sub(r"\1", re.sub(r"\s+", " ", text_without(cell, omitted, edge=_edge)))
    text = _RAISED_CENTS.sub(joined, text, count=1)
    if CENTS_MARK not in text and (prop.type == "money" or _HAS_CURRENCY.search(text)):
        cents = _CENTS_APART if _CENTS_APART.search(text) else _CENTS_TOUCHING
        text = cents.sub(joined, text, count=1)
    return tidy(_BETWEEN_NUMBERS.sub(" ", text).replace(_EDGE, "").replace(_RAISED, ""))


def _edge(element: Element) -> str:
    if element.tag == "sup" or _CENTS_CLASS.search(element.attr("class") or ""):
        return _RAISED
    return f"{_EDGE} {_EDGE}" if element.tag in BLOCKS else _EDGE
