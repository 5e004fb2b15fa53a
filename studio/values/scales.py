"""Words and letters that multiply a number: "1.2k", "3 Mio.", "5 lakh", "1.2万"."""

from studio.lazy import lazy_regex
from studio.values.locales import primary_language

# The text of a regular expression for what stands between a score and the top of its scale: "4 out of 5".
OUT_OF = r"(?:out of|of|von|van|sur|de|su|av|z|из|/)"

_WORDS_BY_POWER = {
    2: "hundred",
    3: "thousand thousands tsd tausend mil mille mila duizend tusen tys tis тыс тис тысяч тысячи тысяча ribu rb "
    "nghìn ngàn ألف آلاف हज़ार हजार",
    5: "lakh lakhs lac lacs लाख",
    6: "million millions millionen mio mln mn mlj millón millon millones milhão milhões milione milioni miljoen "
    "miljon miljoner millioner milion miliony milionów milionů milyon millió млн миллион миллиона миллионов juta jt "
    "triệu مليون ملايين",
    7: "crore crores करोड़",
    9: "billion billions bn bln milliard milliards milliarde milliarden mrd mld md mds miliardo miliardi miljard "
    "miljarder milliarder miliard miliardy miliardów bilhão bilhões milyar miliar млрд миллиард миллиарда миллиардов "
    "tỷ مليار",
    12: "trillion trillions tn trn billionen billón billones trilhão trilhões triliun трлн",
}
_POWERS = {word: power for power, words in _WORDS_BY_POWER.items() for word in words.split()}
# Words that mean something else, or nothing, in other languages.
_LONG_SCALE = {"billion": 12, "billions": 12}
_POWERS_BY_LANGUAGE = {
    "en": {"mil": 6},
    "de": _LONG_SCALE | {"bio": 12},
    "fr": _LONG_SCALE,
    "pt": {"mi": 6, "bi": 9},
    "tr": {"bin": 3, "b": 3},
    "no": {"mill": 6},
    "nb": {"mill": 6},
    "cs": {"mil": 6},
    "id": {"m": 9},
}
_MONEY_POWERS = {"k": 3, "m": 6, "mm": 6, "b": 9, "t": 12, "cr": 7}  # Elsewhere "5m" is a length.
_LETTER_POWERS = {"k": 3, "K": 3, "M": 6}

EAST_ASIAN_POWERS = {
    "百": 2,
    "千": 3,
    "万": 4,
    "萬": 4,
    "億": 8,
    "亿": 8,
    "兆": 12,
    "백": 2,
    "천": 3,
    "만": 4,
    "억": 8,
    "조": 12,
}
_EAST_ASIAN = lazy_regex(rf" ?([{''.join(EAST_ASIAN_POWERS)}]+)(?![米克瓦卡])")  # 千米 is a kilometre.
_WORD = lazy_regex(r"( ?)((?:[^\W\d_]|[\u0900-\u0963])+)(?!\w|[-&.][^\W\d])")  # Not in "T-shirt", "B&B" or "k.A.".
_RUPEES = lazy_regex(r"₹|\b(?:Rs|INR)(?![a-z])")


def scale_at(text: str, start: int, is_money: bool, language: str | None) -> tuple[int, int]:
    """The power of ten that the words from `start` on stand for, and where they end.

    Several multiply, as in "2 mil millones".
    """
    if found := _EAST_ASIAN.match(text, start):
        return sum(EAST_ASIAN_POWERS[sign] for sign in found[1]), found.end()
    if text[start:].strip() == "CR" and not _RUPEES.search(text):  # A credit on a statement, and no crore.
        return 0, start
    total = 0
    while (found := _WORD.match(text, start)) and (power := _power_of(found[2], bool(found[1]), is_money, language)):
        total, start = total + power, found.end()
    return total, start


def _power_of(word: str, is_apart: bool, is_money: bool, language: str | None) -> int:
    folded = word.casefold()
    local = _POWERS_BY_LANGUAGE.get(primary_language(language), {})
    if folded in local and (is_money or word != "m"):
        return local[folded]
    if is_money and folded in _MONEY_POWERS and not (is_apart and word in ("b", "t")):  # "€15 t/m" is "up to".
        return _MONEY_POWERS[folded]
    if word in _LETTER_POWERS and not (is_apart and word == "K"):  # "2700 K" is a temperature.
        return _LETTER_POWERS[word]
    return _POWERS.get(folded, 0)
