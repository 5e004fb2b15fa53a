"""The type of a column, from all of its texts. In doubt it is text, which loses nothing."""

import re
from collections.abc import Sequence
from typing import Literal

from studio.lazy import lazy_regex
from studio.values.currencies import CURRENCY
from studio.values.dates import read_date
from studio.values.numbers import choose_decimal, read_number
from studio.values.scales import scale_at
from studio.values.spelling import CENTS_MARK, NUMBER, narrowed

InferredType = Literal["text", "integer", "number", "money", "date"]

DECIDING_TEXTS = 500  # Distinct texts that decide a type or a format.
_FIGURE = lazy_regex(rf"{NUMBER}(?:{CENTS_MARK}\d+)?")
_MONEY = lazy_regex(rf"[-(]? ?(?:{CURRENCY} ?[-+(]?0|[-+]?0(?:,-)? ?{CURRENCY})\)?\*?")  # With 0 for the figure.
_PLAIN = lazy_regex(rf"-?{NUMBER}")
_NO_QUANTITY = lazy_regex(r"0\d|\d{12}")
# Words in a property's name or rule.
_CODE_WORDS = lazy_regex(
    r"zip|zipcode|post(?:al)?code|postal|plz|cep|pin|pincode|phone|telephone|tel|telefon|mobile|fax|"
    r"code|id|sku|isbn|issn|ean|upc|gtin|mpn|ref|reference|account|serial"
)
_QUANTITY_WORDS = lazy_regex(
    r"count|total|amount|price|cost|salary|population|views|votes|score|points|quantity|qty|stock|mileage|area|"
    r"size|year|reviews|downloads|followers|visitors|sales|revenue|height|length|weight|distance|capacity"
)
_PLACEHOLDERS = frozenset({"-", "--", "---", "–", "—", "−", "..", "...", "…", "n/a", "n.a.", "k.a.", "k. a.", "s/o"})
_YEARS = range(1400, 2101)
_FOUR_DIGIT_CODES = 4  # So many texts of four digits, and no others, are postcodes.

DATE = lazy_regex(
    r"\d{1,4}[-/.]\d\d?[-/.]\d{1,4}|\d\d?\w{0,2}\.? (?:de )?[^\W\d]{3,}\.?,? (?:de )?\d{4}"
    r"|[^\W\d]{3,}\.? \d\d?\w{0,2},? \d{4}"
)
_BESIDE_A_DATE = lazy_regex(
    r"T?\d\d?:\d\d[:\d.]*(?: ?[AaPp]\.?[Mm]\b)?(?:Z| ?[-+]\d\d:?\d\d| [A-Z]{1,3}T\b)?|^[^\W\d]{2,10}(?=[.,]* *$)|\W+"
)
_VERSION = lazy_regex(r"\d+\.\d\.\d+|[\d.]{,6}")
_DATE_LENGTH, _DATE_WORDS = 36, 3


def infer_type(texts: Sequence[str], language: str | None = None, name: str = "") -> InferredType:
    """A type that all texts but placeholders have, so that no value is lost. `name` may say that digits are a code."""
    distinct = [narrowed(text) for text in dict.fromkeys(texts) if text and not is_placeholder(text)]
    deciding = distinct[:DECIDING_TEXTS]
    if not distinct:
        return "text"
    if all(_is_money(text, language) for text in distinct):
        return "money" if _are_numbers(deciding, language) else "text"
    if all(map(_PLAIN.fullmatch, distinct)) and not _are_codes(distinct, name) and _are_numbers(deciding, language):
        decimal = choose_decimal(deciding, language)
        return "number" if any(decimal in text for text in distinct) else "integer"
    if all(_is_date(text, language) for text in deciding) and len(set(map(_beside_the_date, deciding))) == 1:
        return "date"
    return "text"


def _is_money(text: str, language: str | None) -> bool:
    """Whether the text is an amount with its currency, and nothing else."""
    found = _FIGURE.search(text)
    if not found:
        return False
    _, end = scale_at(text, found.end(), True, language)
    after = text[end:].removeprefix(".") if end > found.end() else text[end:]
    return bool(_MONEY.fullmatch(f"{text[: found.start()]}0{after}"))


def _are_numbers(texts: list[str], language: str | None) -> bool:
    decimal = choose_decimal(texts, language)
    return all(read_number(text, decimal, language) is not None for text in texts)


def _are_codes(texts: list[str], name: str) -> bool:
    """Whether the digits are postcodes, phone numbers or article numbers, of which the next may start with a zero.

    Quantities differ in length, or are round: 10115, 80331 and 20095 are codes; 45000 and 52000 are not.
    """
    if any(map(_NO_QUANTITY.match, texts)):
        return True
    digits = [text.replace(" ", "") for text in texts]
    words = re.findall("[a-z]+", re.sub("(?<=[a-z])(?=[A-Z])", " ", name).lower())
    if not all(map(str.isdigit, digits)) or any(map(_QUANTITY_WORDS.fullmatch, words)):
        return False
    if any(map(_CODE_WORDS.fullmatch, words)):
        return True
    widths = set(map(len, digits))
    if len(widths) > 1 or all(text.endswith("00") for text in digits):
        return False
    if digits != texts:
        return min(widths) >= 9  # "601 234 567" is a phone number, and "12 345" a quantity.
    if widths == {4}:
        return len(texts) >= _FOUR_DIGIT_CODES and not all(int(text) in _YEARS for text in texts)
    return min(widths) > 4


def _is_date(text: str, language: str | None) -> bool:
    if len(text) > _DATE_LENGTH or len(re.findall(r"\d+", text)) < 2 or _VERSION.fullmatch(text):
        return False
    has_few_words = len(re.findall(r"[^\W\d]{3,}", text)) <= _DATE_WORDS
    return has_few_words and bool(read_date(text, "DMY", language) or read_date(text, "MDY", language))


def _beside_the_date(text: str) -> str:
    """What typing would lose; a weekday before the date and a time after it do not count."""
    if not DATE.search(text):
        return ""
    before, _, after = DATE.sub("\n", text, count=1).partition("\n")
    return _BESIDE_A_DATE.sub("", before) + _BESIDE_A_DATE.sub("", f" {after}")


def is_placeholder(text: str) -> bool:
    """Whether the text only says that a table's cell has no value: a dash, or "n/a"."""
    return text.casefold() in _PLACEHOLDERS
