"""Numbers and amounts of money, as pages spell them."""

import math
import re
from collections import Counter
from collections.abc import Iterable
from typing import Literal

from studio.values.locales import decimal_of

Decimal = Literal[".", ","]

_DIGITS = r"(?:\d{1,3}(?:[ '’\xa0\u202f]\d{3}(?!\d))+|\d+|(?<![^\s$€£(+−-])(?=[.,]\d))(?:[.,]\d+)*"
_CURRENCY = r"(?:[A-Z]{0,3}[$€£¥₹₩₽₺₪₫฿]|[A-Z]{3})"
# A dash is a minus only where it touches the number or its currency, and follows no word.
_NUMBER = re.compile(
    rf"(?P<minus>(?<!\w)(?:[-−–]|(?<!.)[-−–] )(?:{_CURRENCY}\s?)?|(?<=[A-Z]{{3}})-|^\({_CURRENCY}\s?(?=[\d.,]+\)$))?"
    rf"(?P<digits>{_DIGITS})(?P<power>[eE][-+]?\d{{1,3}}\b)?(?P<scale>[kKM](?![\w/]))?"
)
_SCALES = {"k": 3, "K": 3, "M": 6}
_GROUPED = {
    ".": re.compile(r"(?:\d*|[1-9]\d{0,2}(?:,\d{2,3})*,\d{3})(?:\.\d+)?"),
    ",": re.compile(r"(?:\d*|[1-9]\d{0,2}(?:\.\d{3})+)(?:,\d+)?"),
}
_SPACING = str.maketrans("", "", " '’\xa0\u202f")
_ASCII = str.maketrans("٫٬．，", ".,.,")


def choose_decimal(texts: Iterable[str], language: str | None = None) -> Decimal:
    """The decimal separator of a column: by the texts that allow only one, else by the page's language."""
    spelt = [digits for text in texts if (digits := _digits(_find(text))) and not digits.isdigit()]
    fits = Counter(mark for digits in spelt for mark in ".," if _GROUPED[mark].fullmatch(digits))
    if fits["."] != fits[","]:
        return "." if fits["."] > fits[","] else ","
    return decimal_of(language) if spelt else "."


def read_number(text: str, decimal: Decimal = ".") -> float | None:
    """The first number in the text, or None where there is none that is well spelt with this separator."""
    plain = _plain(text, decimal)
    number = float(plain) if plain else None
    return number if number is not None and math.isfinite(number) else None


def read_integer(text: str, decimal: Decimal = ".") -> int | None:
    """As `read_number`, but exact; None for a fraction, or past the 64 bits that result files hold."""
    plain = _plain(text, decimal)
    number = int(plain) if plain and plain.lstrip("-").isdigit() else read_number(text, decimal)
    return int(number) if number is not None and number == int(number) and abs(number) < 2**63 else None


def _plain(text: str, decimal: Decimal) -> str | None:
    """The number in Python's spelling."""
    found = _find(text)
    digits = _digits(found)
    if not found or not digits or len(digits) > 300 or not _GROUPED[decimal].fullmatch(digits):
        return None
    digits = digits.replace("," if decimal == "." else ".", "").replace(",", ".")
    power = found["power"] or (f"e{_SCALES[found['scale']]}" if found["scale"] else "")
    return ("-" if found["minus"] else "") + digits + power


def _find(text: str) -> re.Match[str] | None:
    return _NUMBER.search(text if text.isascii() else text.translate(_ASCII))


def _digits(found: re.Match[str] | None) -> str:
    return found["digits"].translate(_SPACING) if found else ""
