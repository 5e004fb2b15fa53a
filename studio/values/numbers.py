"""Numbers and amounts of money, as pages spell them.

Finding a text's number is slow, but the texts of a column mostly differ only in their digits. So it is found once for
each layout, such as "$11.10" for "$24.50".
"""

import math
import re
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from typing import Literal, NamedTuple

from studio.lazy import lazy_regex
from studio.values.locales import decimal_of
from studio.values.spelling import CENTS_MARK, Spelling, spelling_of

Decimal = Literal[".", ","]

DECIMALS: tuple[Decimal, ...] = (".", ",")
_WELL_GROUPED = {
    ".": lazy_regex(r"(?:\d*|[^\D0]\d{0,2}(?:,\d{2,3})*,\d{3})(?:\.\d+)?"),
    ",": lazy_regex(r"(?:\d*|[^\D0]\d{0,2}(?:\.\d{3})+)(?:,\d+)?"),
}
_GROUPING = {".": ",", ",": "."}
_TO_LAYOUT = bytes.maketrans(b"23456789", b"11111111")
_ONE_FIGURE = lazy_regex(r"\D*([01](?:[01.,]*[01])?)\D*")
_MOST_DIGITS = 300
_INTEGER_BOUND = 2**63  # Result files hold 64 bits.


class _Layout(NamedTuple):
    """Where the digits stand in texts of one layout, and how Python writes what is around them."""

    digits: slice
    sign: str
    exponent: str
    decimals: tuple[Decimal, ...]  # With which they are well spelt.


def fitting_decimals(text: str) -> tuple[Decimal, ...]:
    """The decimal separators with which the text's number is well spelt; none where it has no point or comma."""
    if "." not in text and "," not in text and text.isascii():
        return ()
    if layout := _layout_of(_layout_key(text), None, False):
        return () if text[layout.digits].isdigit() else layout.decimals
    spelling = spelling_of(text)
    return _decimals_of(spelling.digits) if spelling and not spelling.digits.isdigit() else ()


def proven_decimal(texts: Iterable[str]) -> Decimal | None:
    """The decimal separator that most texts allow alone, as "899,50" does and "1.299" does not."""
    fits = Counter(map(fitting_decimals, texts))
    if fits[(".",)] == fits[(",",)]:
        return None
    return "." if fits[(".",)] > fits[(",",)] else ","


def choose_decimal(texts: Iterable[str], language: str | None = None) -> Decimal:
    """The decimal separator of a column: by the texts that allow only one, else by the page's language."""
    return proven_decimal(texts) or decimal_of(language)


def read_number(text: str, decimal: Decimal = ".", language: str | None = None, is_money: bool = False) -> float | None:
    """The text's one number, or None where it has none that is well spelt with this separator.

    In money, brackets are a minus and "m" is a million. A currency in the text makes it money.
    """
    literal = _literal(text, decimal, language, is_money)
    number = float(literal) if literal else math.inf
    return number if math.isfinite(number) else None


def read_integer(text: str, decimal: Decimal = ".", language: str | None = None) -> int | None:
    """As `read_number`, but exact; None for a fraction, or past the 64 bits that result files hold."""
    literal = _literal(text, decimal, language, False)
    if literal is None:
        return None
    number = int(literal) if literal.lstrip("-").isdigit() else float(literal)
    return int(number) if abs(number) < _INTEGER_BOUND and number == int(number) else None


def _literal(text: str, decimal: Decimal, language: str | None, is_money: bool) -> str | None:
    """The text's number as Python writes it."""
    if layout := _layout_of(_layout_key(text), language, is_money):
        digits = text[layout.digits]
    elif (spelling := spelling_of(text, is_money, language)) and len(spelling.digits) <= _MOST_DIGITS:
        digits, layout = spelling.digits, _layout(spelling, slice(None))
        if CENTS_MARK in digits:
            return layout.sign + re.sub("[.,]", "", digits).replace(CENTS_MARK, ".") + layout.exponent
    else:
        return None
    if decimal not in layout.decimals:
        return None
    return layout.sign + digits.replace(_GROUPING[decimal], "").replace(",", ".") + layout.exponent


def _layout_key(text: str) -> bytes:
    return text[:_MOST_DIGITS].encode(errors="replace").translate(_TO_LAYOUT)


@lru_cache(maxsize=4096)
def _layout_of(key: bytes, language: str | None, is_money: bool) -> _Layout | None:
    """The layout of short texts with one figure. None for others, whose meaning may depend on their digits."""
    text = key.decode()
    found = _ONE_FIGURE.fullmatch(text) if len(text) < _MOST_DIGITS else None
    spelling = spelling_of(text, is_money, language) if found else None
    return _layout(spelling, slice(*found.span(1))) if found and spelling and spelling.digits == found[1] else None


def _layout(spelling: Spelling, digits: slice) -> _Layout:
    exponent = f"e{spelling.power}" if spelling.power else ""
    return _Layout(digits, "-" if spelling.is_negative else "", exponent, _decimals_of(spelling.digits))


def _decimals_of(digits: str) -> tuple[Decimal, ...]:
    return tuple(mark for mark in DECIMALS if _WELL_GROUPED[mark].fullmatch(digits))
