"""Finds the one number that a text stands for, before its decimal separator is known.

"12 reviews", "4.5 out of 5", "Was $42 Now $22", "$3.50 / 100 g"    one number
"10-20", "2 for $5", "SW1A 1AA", "02214", "+49 30 1234"             none: a part of it would mislead
"""

import re
from functools import lru_cache
from typing import NamedTuple

from studio.lazy import lazy_regex
from studio.values.currencies import CENTS_SIGNS, CURRENCY, CURRENCY_SIGNS
from studio.values.scales import EAST_ASIAN_POWERS, OUT_OF, scale_at

# Arabic's decimal sign never groups thousands. It also stands before cents that only the markup sets apart.
CENTS_MARK = "٫"
# The text of a regular expression for a number without its sign: "12", "1,299.50", "1 299,50".
NUMBER = r"(?:\d{1,3}(?:[ '’\xa0\u202f\u2009]\d{3}(?!\d))+|\d+)(?:[.,]\d+)*"

_FIGURE = lazy_regex(
    rf"(?P<digits>(?:{NUMBER}|(?<![^\s{CURRENCY_SIGNS}(+-])[.,]\d+)(?:{CENTS_MARK}\d+)?)"
    r"(?:[eE](?P<power>[-+]?\d{1,3})\b)?"
)
_NARROW = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | str.maketrans(
    "−–\xa0\u202f\u2009٬", "--   '", "\u200b\u200e\u200f\u061c\u2060\ufeff\xad"
)
_RAISED = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹", "0123456789")
_RAISED_CENTS = lazy_regex(r"(?<=\d)[.,]?([⁰¹²³⁴-⁹]{2})(?![⁰¹²³⁴-⁹])")
_CENTS_AFTER_SIGN = lazy_regex(
    rf"(?<![\d.,])(\d+(?:[ .,]\d{{3}})*) ?([{CENTS_SIGNS}]) ?(\d\d)(?![\d%]|[.,]\d| ?[{CENTS_SIGNS}%])"
)
_EAST_ASIAN_PART = lazy_regex(rf"(\d+(?:,\d{{3}})*)([{''.join(EAST_ASIAN_POWERS)}]*)")
_EAST_ASIAN_SUM = lazy_regex(
    rf"(?<![\d.,])(?:\d[\d,]{{0,8}}[{''.join(EAST_ASIAN_POWERS)}]{{1,2}} ?){{1,4}}"
    rf"(?:\d[\d,]{{0,8}}[{''.join(EAST_ASIAN_POWERS)}]{{1,2}}|\d,?\d{{2,3}}(?!\d))"
)
# Numbers that only describe the value: a scale's top, a unit's power, a footnote.
_ASIDES = lazy_regex(
    rf"(?<=\d)(?: stars?)? ?{OUT_OF} ?(?:5|10|100)(?:[.,]0)?(?![\d/]|[.,]\d)"
    r"|(?:(?<=m)|(?<=ft))[23]\b|\[\d{1,3}\]"
)
# Beside a price: a former price, a discount, the quantity that it buys, a closing remark.
_FORMER = "was|were|before|rrp|msrp|list price|save|statt|uvp|vorher|avant|au lieu de|antes|prima|anziché|было"
_PRICE_ASIDES = lazy_regex(
    rf"\b(?i:{_FORMER}):? ?(?:{CURRENCY} ?{NUMBER}|{NUMBER} ?{CURRENCY})|-?{NUMBER} ?%"
    rf"|(?:/|\b(?:per|pro|par|por|je)\b) ?{NUMBER} ?(?!{CURRENCY})[^\W\d]+|\([^()]*\)$"
)
_HAS_CURRENCY = lazy_regex(CURRENCY)
# A dash is a minus only where it touches the number or its currency and follows no word, or starts the text.
_MINUS = lazy_regex(rf"(?:(?<!\w)-|^- |^[▲△](?=\d[\d,]*円))(?:{CURRENCY} ?)?$|{CURRENCY} ?-$")
_OPENING, _CLOSING = lazy_regex(rf"(?:{CURRENCY} ?)?\( ?(?:{CURRENCY} ?)?"), lazy_regex(rf"\.? ?{CURRENCY}? ?\)")
_CURRENCY_END, _CURRENCY_START = lazy_regex(rf"{CURRENCY} ?-?$"), lazy_regex(rf" ?{CURRENCY}")
_CODE_BEFORE = lazy_regex(r"(?:[A-Za-wyzА-я]|[A-Za-zА-я][-_])$")  # "A17" and "A-17", but not "x2".
# "221B", "1012 AB", "1½" and "10³", but no unit: "60W", "1024 MB".
_NOT_WHOLE_AFTER = lazy_regex(
    r"(?![LVWXGT]\b)[A-Z]\b|(?:(?<=\b\d{4}) )?[A-Z]{2}$(?<![KMGT]B|ML|KG|CM|MM|KM|MP|HP|PS|SF)| ?[¼-¾⅐-⅞⁰¹²³⁴-⁹]"
)
_BILLIONS = lazy_regex(r"\d+[.,]\d\d?B\b")  # Without a fraction, "221B" is a house.
_MINOR_UNIT = lazy_regex(r" ?(?:¢|(?:cents?|ct|pence)\b)|p\b(?!\.)")
_CODE = lazy_regex(r"0\d\d|\+\d(?: ?\d){7}")  # No quantity starts as "02214" or "+4930123456" does.
_LONGEST = 2000  # Characters in a text that stands for a number.


class Spelling(NamedTuple):
    digits: str  # With their points and commas.
    power: int = 0  # Of ten, by which they are multiplied.
    is_negative: bool = False


def narrowed(text: str) -> str:
    """The text with ASCII in place of wide letters, digits and punctuation, and of special dashes and spaces."""
    return text if text.isascii() else text.translate(_NARROW)


@lru_cache(maxsize=4096)
def spelling_of(text: str, is_money: bool = False, language: str | None = None) -> Spelling | None:
    """The text's one number. None where it has none, or several, or the number is part of a code."""
    if len(text) > _LONGEST:
        return None
    text = _simplified(narrowed(text).strip())
    is_money = is_money or bool(_HAS_CURRENCY.search(text))
    if len(_FIGURE.findall(text)) > 1:
        text = _ASIDES.sub(" ", text)
    if is_money and len(_FIGURE.findall(text)) > 1:
        text = _PRICE_ASIDES.sub(" ", text).strip()
    spellings = {_spelling_at(found, is_money, language) for found in _FIGURE.finditer(text)}
    is_repeated_price = is_money and len(_HAS_CURRENCY.findall(text)) > 1
    if len(spellings) == 1 and (is_repeated_price or len(_FIGURE.findall(text)) == 1):
        return spellings.pop()
    return None


def _simplified(text: str) -> str:
    """The text with "12€99", "12⁹⁹" and "3万5000" each written as one figure."""
    text = _CENTS_AFTER_SIGN.sub(rf"\1{CENTS_MARK}\3 \2", text) if len(_HAS_CURRENCY.findall(text)) == 1 else text
    if text.isascii():
        return text
    text = _RAISED_CENTS.sub(lambda found: CENTS_MARK + found[1].translate(_RAISED), text)
    return _EAST_ASIAN_SUM.sub(_summed, text)


def _summed(found: re.Match[str]) -> str:
    """Each sign multiplies all the smaller parts before it: 2千5百万 is 25,000,000."""
    parts: list[int] = []
    for digits, signs in _EAST_ASIAN_PART.findall(found[0]):
        part = int(digits.replace(",", ""))
        for sign in signs:
            factor = 10 ** EAST_ASIAN_POWERS[sign]
            while parts and parts[-1] < factor:
                part += parts.pop()
            part *= factor
        parts.append(part)
    return str(sum(parts))


def _spelling_at(found: re.Match[str], is_money: bool, language: str | None) -> Spelling | None:
    text, digits = found.string, found["digits"]
    power, end = scale_at(text, found.end(), is_money, language)
    if not power and (billions := _BILLIONS.match(text, found.start())):
        power, end = 9, billions.end()
    elif is_money and _MINOR_UNIT.match(text, end) and not _HAS_CURRENCY.search(text):
        power = -2
    if _is_part_of_more(found, end, is_money):
        return None
    is_negative = _is_negative(text[: found.start()], digits, text[end:], is_money)
    return Spelling(re.sub("[ '’]", "", digits), power + int(found["power"] or 0), is_negative)


def _is_part_of_more(found: re.Match[str], end: int, is_money: bool) -> bool:
    """Whether the figure, which ends here with its scale, belongs to a code, a fraction or a power."""
    text, digits = found.string, found["digits"]
    before = text[: found.start()]
    if _CODE.match(f"+{digits}" if before.endswith("+") else digits):
        return True
    is_rand = is_money and before == "R"  # That currency is a lone letter.
    if _CODE_BEFORE.search(before) and not (is_rand or _CURRENCY_END.search(before)):
        return True
    return bool(_NOT_WHOLE_AFTER.match(text, end)) and not _CURRENCY_START.match(text, end)


def _is_negative(before: str, digits: str, after: str, is_money: bool) -> bool:
    """Whether a minus stands before the figure or after its cents, or it is money in brackets."""
    in_brackets = is_money and "(" in before and _OPENING.fullmatch(before) and _CLOSING.match(after)
    minus_after = after == "-" and re.search(r"[.,]\d\d$", digits)
    minus_before = any(sign in before for sign in "-▲△") and _MINUS.search(before)  # Slow to compile.
    return bool(minus_before or in_brackets or minus_after)
