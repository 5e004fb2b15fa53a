"""A column's type and format, chosen once from all of its texts."""

import re
from collections.abc import Sequence
from dataclasses import replace

from studio.model import Property, ValueType
from studio.values import choose_date_order, choose_decimal, read_date, read_integer, read_number
from studio.values.dates import is_ambiguous

_NUMBER = r"[-+−–]?(?:\d{1,3}(?:[ '’]\d{3})+|\d+)(?:[.,]\d+)*"
_CURRENCY = (
    r"(?:[A-Z]{0,3}[$€£¥₹₩₽₺₪₫฿]|USD|EUR|GBP|CHF|JPY|CAD|AUD|SEK|NOK|DKK|PLN|CZK|INR|BRL|kr\.?|zł|Kč|Rs\.?|円|元)"
)
_MONEY = re.compile(rf"[-−–(]? ?(?:{_CURRENCY} ?{_NUMBER}|{_NUMBER}(?:,-)? ?{_CURRENCY})\)?\*?")
_PLAIN = re.compile(_NUMBER)
_CODE = re.compile(r"0\d|\+|\d{12}")  # Postcodes, phone numbers and article numbers are not amounts.
DATE = re.compile(
    r"\d{1,4}[-/.]\d\d?[-/.]\d{1,4}|\d\d?\w{0,2}\.? (?:de )?[^\W\d]{3,}\.?,? (?:de )?\d{4}"
    r"|[^\W\d]{3,}\.? \d\d?\w{0,2},? \d{4}"
)
_BESIDE_A_DATE = re.compile(
    r"T?\d\d?:\d\d[:\d.]*(?: ?[AaPp]\.?[Mm]\b|Z|[-+]\d\d:?\d\d)?|^[^\W\d]{2,10}(?=[.,]* *$)|\W+"
)
_DATE_LENGTH = 36
_DECIDING = 500  # Distinct texts that decide a type.


def kind_of(texts: Sequence[str], language: str | None = None) -> ValueType:
    """A type that every text has, so that typing loses no value."""
    distinct = [text for text in dict.fromkeys(texts) if text]
    if not distinct:
        return "text"
    if all(map(_MONEY.fullmatch, distinct)):
        return "money" if _are_numbers(distinct, language) else "text"
    if (
        all(map(_PLAIN.fullmatch, distinct))
        and not any(map(_CODE.match, distinct))
        and _are_numbers(distinct, language)
    ):
        decimal = choose_decimal(distinct[:_DECIDING], language)
        return "number" if any(decimal in text for text in distinct) else "integer"
    if not all(_is_date(text, language) for text in distinct[:_DECIDING]):
        return "text"
    return "date" if len(set(map(_beside_the_date, distinct[:_DECIDING]))) == 1 else "text"


def _beside_the_date(text: str) -> str:
    """What typing would lose; a weekday before the date and a time after it do not count."""
    before, _, after = DATE.sub("\n", text, 1).partition("\n")
    return _BESIDE_A_DATE.sub("", before) + _BESIDE_A_DATE.sub("", f" {after}") if DATE.search(text) else ""


def _are_numbers(texts: list[str], language: str | None) -> bool:
    decimal = choose_decimal(texts[:_DECIDING], language)
    return all(read_number(text, decimal) is not None for text in texts[:_DECIDING])


def _is_date(text: str, language: str | None) -> bool:
    if len(text) > _DATE_LENGTH or len(re.findall(r"\d+", text)) < 2 or re.fullmatch(r"\d+\.\d\.\d+|[\d.]{,6}", text):
        return False
    few_words = len(re.findall(r"[^\W\d]{3,}", text)) <= 3
    return few_words and bool(read_date(text, "DMY", language) or read_date(text, "MDY", language))


def typed(prop: Property, texts: Sequence[str], language: str | None = None, kind: ValueType | None = None) -> Property:
    """The property with the type of these texts, or with `kind`, and with their format where they show it."""
    if prop.children or prop.value_type in ("link", "image"):
        return prop
    kind = kind or kind_of(texts, language)
    distinct = [text for text in dict.fromkeys(texts) if text][:_DECIDING]
    prop = replace(prop, type=kind, decimal=None, date_order=None)
    if kind == "date":
        return replace(prop, date_order=choose_date_order(distinct, language))
    if kind in ("integer", "number", "money") and any(re.search(r"\d[.,]\d", text) for text in distinct):
        decimal = choose_decimal(distinct, language)
        whole = kind != "integer" or all(read_integer(text, decimal) == read_number(text, decimal) for text in distinct)
        return replace(prop, decimal=decimal, type=kind if whole else "number")
    return prop


def is_undecided(prop: Property, texts: Sequence[str]) -> bool:
    """Whether the user must say if the day or the month comes first."""
    return prop.type == "date" and prop.date_order is None and any(map(is_ambiguous, texts))
