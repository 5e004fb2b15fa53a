"""Numbers and amounts of money, as pages spell them."""

import math
import re
from collections import Counter
from collections.abc import Iterable
from typing import Literal

from studio.values.locales import decimal_of
from studio.values.spelling import CENTS_MARK, Spelling, spelling_of

Decimal = Literal[".", ","]

DECIMALS: tuple[Decimal, ...] = (".", ",")
_WELL_GROUPED = {
    ".": re.compile(r"(?:\d*|[^\D0]\d{0,2}(?:,\d{2,3})*,\d{3})(?:\.\d+)?"),
    ",": re.compile(r"(?:\d*|[^\D0]\d{0,2}(?:\.\d{3})+)(?:,\d+)?"),
}
_PLAIN = re.compile(r"[$€£]?([1-9][0-9]{0,2}(?:[.,][0-9]{3})*(?:[.,][0-9]{1,2})?|[1-9][0-9]*)(?: €)?")  # Most are.
_MOST_DIGITS = 300
_INTEGER_BOUND = 2**63  # Result files hold 64 bits.


def fitting_decimals(text: str) -> list[Decimal]:
    """The decimal separators with which the text's number is well spelt; none where it has no point or comma."""
    spelling = _spelling(text, is_money=False, language=None)
    if spelling is None or spelling.digits.isdigit():
        return []
    return [mark for mark in DECIMALS if _WELL_GROUPED[mark].fullmatch(spelling.digits)]


def proven_decimal(texts: Iterable[str]) -> Decimal | None:
    """The decimal separator that most texts allow alone, as "899,50" does and "1.299" does not."""
    fits = Counter(mark for text in texts for mark in fitting_decimals(text))
    if fits["."] == fits[","]:
        return None
    return "." if fits["."] > fits[","] else ","


def choose_decimal(texts: Iterable[str], language: str | None = None) -> Decimal:
    """The decimal separator of a column: by the texts that allow only one, else by the page's language."""
    return proven_decimal(texts) or decimal_of(language)


def read_number(text: str, decimal: Decimal = ".", language: str | None = None, is_money: bool = False) -> float | None:
    """The text's one number, or None where it has none that is well spelt with this separator.

    In money, brackets are a minus and "m" is a million. A currency in the text makes it money.
    """
    literal = _literal(_spelling(text, is_money, language), decimal)
    number = float(literal) if literal else math.inf
    return number if math.isfinite(number) else None


def read_integer(text: str, decimal: Decimal = ".", language: str | None = None) -> int | None:
    """As `read_number`, but exact; None for a fraction, or past the 64 bits that result files hold."""
    literal = _literal(_spelling(text, False, language), decimal)
    if literal is None:
        return None
    number = int(literal) if literal.lstrip("-").isdigit() else float(literal)
    return int(number) if abs(number) < _INTEGER_BOUND and number == int(number) else None


def _spelling(text: str, is_money: bool, language: str | None) -> Spelling | None:
    plain = _PLAIN.fullmatch(text)
    return Spelling(plain[1]) if plain else spelling_of(text, is_money, language)


def _literal(spelling: Spelling | None, decimal: Decimal) -> str | None:
    """The number as Python writes it."""
    if spelling is None or len(spelling.digits) > _MOST_DIGITS:
        return None
    digits = spelling.digits
    if CENTS_MARK in digits:
        digits = re.sub("[.,]", "", digits).replace(CENTS_MARK, ".")
    elif _WELL_GROUPED[decimal].fullmatch(digits):
        digits = digits.replace("," if decimal == "." else ".", "").replace(",", ".")
    else:
        return None
    sign = "-" if spelling.is_negative else ""
    return f"{sign}{digits}e{spelling.power}" if spelling.power else sign + digits
