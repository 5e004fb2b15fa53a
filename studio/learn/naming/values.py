"""What a column's values are, where they show it themselves: ratings, places, prices, dates."""

import re
from collections.abc import Iterable, Sequence
from functools import cache

from studio.learn.naming.gazetteer import GIVEN_NAMES, JOB_WORDS, PLACES
from studio.values import CURRENCY, DATE, OUT_OF

_MOST = 0.7  # The share of the values that must agree.
_SOME = 0.3  # The share of firms that state their legal form.
_MANY = 0.4  # The share that must be in the gazetteer, which has only the commonest words.
_LONGEST_PRICE = 40  # Characters, with words such as "from".
_LONGEST = 80  # Characters of a value that is one of these and not a text that mentions one.
_FIGURE = r"\d[\d.,]*"
_CLOCK = r"\d\d?[:.]\d\d ?(?:[ap]\.?m\.?|uhr|h)|\d\d? ?[ap]\.?m\.?"
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_TOWN = r"[^\W\d_a-z][^\W\d]+(?:[ .'-]+[^\W\d]+){0,3}"
_STREET = r"street|st|road|rd|avenue|ave|boulevard|blvd|drive|dr|lane|ln|way|court|ct|place|pl|highway|hwy|parkway"

# Each is matched at the start of a value. Those of the first table leave no doubt.
_TELLING = {
    "rating": rf"(?i)(?:rated |rating:? )?\d(?:[.,]\d+)? ?(?:{OUT_OF} ?(?:5|10)(?:[.,]0)?(?![\d/])"
    r"|stars?\b)|[★☆⭐]{3,}",
    "reviews": rf"(?i)\(?{_FIGURE}k? (?:customer )?(?:reviews?|ratings?|avis|bewertungen|opiniones|recensioni)\)?$",
    "isbn": r"(?:ISBN(?:-13)?:? )?97[89](?:[- ]?\d){10}$",
    "email": r"[\w.+-]+@[\w-]+\.[\w.-]+$",
    "phone": r"(?:\+\d[\d ()./-]{8,}|\(\d{3}\) ?\d{3}[ -]\d{4}|\d{3}-\d{3}-\d{4})$",
    "address": rf"\d+\w? (?:[\w.'-]+ ){{1,4}}(?i:{_STREET})\b|[^\d,]+(?: \d[\w -]*)?, \d{{4,5}} {_TOWN}",
    "location": rf"(?:[A-Z]{{1,2}}-)?(?!(?:19|20)\d\d )\d{{4,5}} {_TOWN}(?: ?[/(,].*)?$"
    rf"|{_TOWN}, ?[A-Z]{{2}}(?: \d{{5}})?(?:,? USA?)?(?: \(.*\))?$|{_TOWN} \(\d{{2}}(?:\d{{3}})?\)$"
    rf"|[^,]+,.* [A-Z]{{1,2}}\d[A-Z\d]?(?: \d[A-Z]{{2}})?$",
    "author": r"[Bb]y:? [A-Z]",
    "size": rf"(?i){_FIGURE} ?(?:[kmg]b?|k?bytes)$",
}
_LIKELY = {
    "area": rf"(?i)(?:ca\. )?{_FIGURE}(?: ?[-–] ?{_FIGURE})? ?(?:m²|m2|sq\.? ?(?:ft|m)|ft²)$",
    "mileage": r"(?i)\d{1,3}(?:[.,' ]\d{3})+ ?(?:km|mi|miles)$",
    "discount": r"(?i)(?:[-−]|save )\d\d? ?%$|\d\d? ?% off$",
    "year": r"\(?(?:19|20)\d\d\)?$",
    "duration": r"(?i)(?:\d+ ?h(?:rs?)? ?)?\d+ ?min(?:ute)?s?$|\d+h \d+m$",
    "time": rf"(?i)(?:{_CLOCK})(?: ?[-–] ?(?:{_CLOCK}))?$",
    "date": rf"(?i)(?:[^\W\d]+[.,:]? ){{0,2}}(?:{DATE.pattern}|{_MONTH} '?\d\d?\b|\d\d? {_MONTH}(?!\w))"
    r"|\d{4}年\d\d?月|(?:[a-z]+ ){0,2}(?:(?:\d+\+?|an?) ?[a-z]+ ago$|(?:vor|il y a|hace) \d+ \w+$|today\b|yesterday\b)"
    r"|just (?:now|posted)$",
    "reading time": r"(?i)\d+[ -]min(?:ute)?s?\.? read$",
    "job type": r"(?i)(?:(?:full|part)[ -]?time|contract|permanent|temporary|internship|vollzeit|teilzeit)$",
}
_OTHER_AMOUNTS = {
    "discount": r"(?i)(?:you )?save\b|.*\b(?:off|sparen|rabatt)$",
    "shipping": r"(?i).*\b(?:shipping|delivery|postage|versand|livraison|envío)",
}
_AMOUNT = re.compile(rf"{CURRENCY} ?\d|\d(?:[,.][-–])? ?{CURRENCY}(?![^\W\d])")
_PAY_PERIOD = re.compile(r"(?i)(?:/|\b(?:per|an?) )(?:year|yr|annum|hour|hr)\b")
_LEGAL_FORM = re.compile(r".\b(?:GmbH|AG|KG|Inc|LLC|Ltd|Limited|Corp|plc|S\.A|SARL|B\.V)\b")
_UNIT = re.compile(rf"{_FIGURE}[kK]?\+? (?:m² )?([^\W\d]{{3,}})")


def telling_field(texts: Sequence[str]) -> str | None:
    """The field that values of this form can hardly fail to be: "rating" for "4.5 out of 5"."""
    if all(text.startswith(("http://", "https://", "www.")) for text in texts):
        return "url"
    return _matching(_TELLING, texts)


def likely_field(texts: Sequence[str]) -> str | None:
    """The field that values of this form usually are: "price" for "from $12"."""
    if _are_most([len(text) <= _LONGEST_PRICE and bool(_AMOUNT.search(text)) for text in texts], texts):
        return "salary" if any(map(_PAY_PERIOD.search, texts)) else _matching(_OTHER_AMOUNTS, texts) or "price"
    if sum(bool(_LEGAL_FORM.search(text)) for text in texts if len(text) < _LONGEST) >= _SOME * len(texts):
        return "company"
    if _are_most([_ends_with_country(text) for text in texts], texts) or _are_many(map(_is_place, texts), texts):
        return "location"
    return _matching(_LIKELY, texts)


def shared_unit(texts: Sequence[str]) -> str | None:
    """The word after the figure in most of the values: "rooms" for "4 rooms" and "1 room"."""
    units = [found[1].lower() for text in texts if (found := _UNIT.fullmatch(text))]
    plural = max(units, key=len, default="")
    return plural if _are_most([plural.startswith(unit) for unit in units], texts) else None


def could_be_ratings(texts: Sequence[str]) -> bool:
    """Whether the values are bare figures up to five, with a decimal place."""
    return _are_most([bool(re.fullmatch(r"[0-4][.,]\d\d?|5[.,]0", text)) for text in texts], texts)


def are_people(texts: Sequence[str]) -> bool:
    """Whether the values are two or three capitalised words, of which the first is often a common given name."""
    names = [words for words in map(str.split, texts) if 2 <= len(words) <= 3 and words[-1][0].isupper()]
    have_given_names = _are_many((name[0].lower() in GIVEN_NAMES for name in names), texts)
    return have_given_names and len(names) >= _MOST * len(texts)


def are_job_titles(texts: Sequence[str]) -> bool:
    """Whether many of the values name a job."""
    return _are_many((not JOB_WORDS.isdisjoint(re.findall(r"\w+", text.lower())) for text in texts), texts)


def is_rank(texts: Sequence[str]) -> bool:
    """Whether the values count the records: "1.", "2.", "3."."""
    figures = [text.strip("#.:)([] ") for text in texts[:5]]
    if len(figures) < 3 or not all(figure.isdecimal() and len(figure) < 7 for figure in figures):
        return False
    first = int(figures[0])
    return list(map(int, figures)) == list(range(first, first + len(figures)))


def _is_place(text: str) -> bool:
    """Whether it starts with a large city, alone or before a comma, a dash or a bracket."""
    return re.split(r" ?[,(/]| [-–] ", text, maxsplit=1)[0].lower() in PLACES


def _ends_with_country(text: str) -> bool:
    """As "Lyon, France" does."""
    _, comma, last = text.rpartition(", ")
    return bool(comma) and len(text) < _LONGEST and last.istitle() and last in _countries()


@cache
def _countries() -> frozenset[str]:
    from babel import Locale

    return frozenset(Locale("en").territories.values())


def _matching(patterns: dict[str, str], texts: Sequence[str]) -> str | None:
    short = [text for text in texts if len(text) < _LONGEST]
    for field, pattern in patterns.items():
        if _are_most([bool(re.match(pattern, text)) for text in short], texts):
            return field
    return None


def _are_many(matches: Iterable[bool], texts: Sequence[str]) -> bool:
    return bool(texts) and sum(matches) >= _MANY * len(texts)


def _are_most(matches: list[bool], texts: Sequence[str]) -> bool:
    return bool(texts) and sum(matches) >= _MOST * len(texts)
