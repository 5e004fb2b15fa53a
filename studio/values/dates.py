"""Dates as pages spell them, to ISO 8601."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from datetime import date, datetime
from functools import lru_cache
from typing import Literal, NamedTuple

from studio.lazy import lazy_regex
from studio.values.locales import date_order_of, months_of
from studio.values.relative_dates import read_relative
from studio.values.spelling import narrowed
from studio.values.times import AFTER_AN_HOUR, with_time

DateOrder = Literal["DMY", "MDY", "YMD"]

COMMON_LANGUAGES = ("en", "en-GB", "de", "fr", "es", "it", "pt", "nl", "ru", "pl", "sv", "da", "tr", "uk", "cs", "id")
_ORDERS: tuple[DateOrder, ...] = ("DMY", "MDY")
_WEEKDAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
_ISO = lazy_regex(r"\d{4}-\d\d-\d\d(?:T\d\d:\d\d(?::\d\d(?:\.\d+)?)?(?:Z|[-+]\d\d(?::?\d\d)?)?)?|\d{8}T\d{6}Z?")
_NUMERIC = lazy_regex(
    r"(?<![\d.:])(\d{1,4}) ?(?:([-/.])|[年년]) ?(\d{1,2}) ?(?(2)\2|[月월]) ?(\d{4}|\d{1,2})(?![\d:])(?: ?[日일号])?"
)
_MONTH = r"(?P<month>[^\W\d_]{3,12})\.?"
_DAY = r"(?P<day>\d{1,2})(?:st|nd|rd|th|er|º)?"
_OF = r"(?:[ -]|\. ?)(?:de |of )?"
# The forms with a month's name or sign, fullest first. A number that starts a time of day is no year.
_NAMED_FORMS = (
    rf"\b{_DAY}{_OF}{_MONTH},?[ -](?:del? )?(?P<year>\d{{4}})\b",
    rf"\b{_MONTH} {_DAY}\.?,? (?P<year>\d{{4}})\b",
    rf"\b(?P<year>\d{{4}})\.? {_MONTH} {_DAY}\b",
    rf"\b{_MONTH} {_DAY}(?= \d\d:\d\d:\d\d(?: [-+\w]+)? (?P<year>\d{{4}})\b)",
    rf"\b{_DAY}{_OF}{_MONTH}(?:[ -]|,? ['’])(?P<year>\d\d)\b(?!{AFTER_AN_HOUR})",
    rf"\b{_MONTH} {_DAY}(?:, |,? ['’])(?P<year>\d\d)$",
    rf"\b(?<!:){_DAY}{_OF}{_MONTH}(?!\w)",
    rf"\b{_MONTH} {_DAY}\b(?![:.]\d)",
    r"(?<![\d年년])(?P<month>\d{1,2}) ?[月월] ?(?P<day>\d{1,2}) ?[日일号]",
)
_NAMED_DATES = tuple(map(lazy_regex, _NAMED_FORMS))
_RANGE_BEFORE = lazy_regex(r"(?<![\d:.])\d\d?(?:st|nd|rd|th|\.)? ?(?:[-~&/]|to|and|bis|au|al) ?$")
_RANGE_AFTER = lazy_regex(rf" ?(?:[-~&]|to|and) ?\d\d?(?!\d|{AFTER_AN_HOUR})")
_MAYBE_YEAR = lazy_regex(r"(?<![-+\d])\d{4}\b|, \d\d$")  # Beside a date that seems to have none.
_LONGEST = 2000  # Characters in a text that stands for a date.


class _Found(NamedTuple):
    """The day, if it is a real one, and the text on either side."""

    day: date | None
    before: str
    after: str


def proven_date_order(texts: Iterable[str]) -> DateOrder | None:
    """The order that most all-number dates allow alone, as "25/02/2024" does and "01/02/2024" does not."""
    fits = Counter(order for found in _year_last(texts) for order in _ORDERS if _numeric_day(found, order))
    if fits["DMY"] == fits["MDY"]:
        return None
    return "DMY" if fits["DMY"] > fits["MDY"] else "MDY"


def choose_date_order(texts: Iterable[str], language: str | None = None) -> DateOrder | None:
    """The order of a column's all-number dates, or None where day and month cannot be told apart."""
    dates = list(_year_last(texts))
    if not dates:
        return None
    by_points: DateOrder | None = "DMY" if all(found[2] == "." for found in dates) else None
    return proven_date_order(found[0] for found in dates) or date_order_of(language) or by_points


def is_ambiguous(text: str) -> bool:
    """Whether the text is two different days, depending on the order."""
    return any(len({_numeric_day(found, order) for order in _ORDERS} - {None}) > 1 for found in _year_last([text]))


def read_date(
    text: str, order: DateOrder | None = None, language: str | None = None, now: datetime | None = None
) -> str | None:
    """The text's one date, with its time and zone where it has them. None if it is ambiguous, or a range.

    Relative and yearless dates count from `now`, and are None without it.
    """
    if _ISO.fullmatch(text):
        return _from_iso(text)
    if len(text) > _LONGEST:
        return None
    text = " ".join(narrowed(text).split())
    found = _find(text, order, language, now)
    if found is None:
        return read_relative(text, now, language) if now else None
    if found.day and not (found.before or found.after):
        return found.day.isoformat()
    rest = f"{found.before} | {found.after}"
    if found.day is None or _RANGE_BEFORE.search(found.before) or _RANGE_AFTER.match(found.after):
        return None
    if re.search(r"\d", rest) and _find(rest, order, language, now):
        return None
    return with_time(found.day, rest, language)


def _from_iso(text: str) -> str | None:
    try:
        return (datetime if "T" in text else date).fromisoformat(text).isoformat()
    except ValueError:
        return None


def _year_last(texts: Iterable[str]) -> Iterator[re.Match[str]]:
    """The all-number dates that do not start with a year of four digits."""
    return (found for text in texts if (found := _NUMERIC.search(narrowed(text))) and len(found[1]) < 4)


def _find(text: str, order: DateOrder | None, language: str | None, now: datetime | None) -> _Found | None:
    if found := _NUMERIC.search(text):
        orders: Iterable[DateOrder] = (order,) if order else _ORDERS
        days = {_numeric_day(found, one) for one in orders} - {None}
        return _Found(days.pop() if len(days) == 1 else None, text[: found.start()], text[found.end() :])
    for form in _NAMED_DATES:
        for found in form.finditer(text):
            if month := _month_number(found["month"], language):
                return _Found(_named_day(found, month, now), text[: found.start()], text[found.end() :])
    return None


def _numeric_day(found: re.Match[str], order: DateOrder) -> date | None:
    starts_with_year = len(found[1]) == 4 or not found[2]
    parts = dict(zip("YMD" if starts_with_year else order, (found[1], found[3], found[4]), strict=True))
    return _day(parts["Y"], int(parts["M"]), int(parts["D"]))


def _named_day(found: re.Match[str], month: int, now: datetime | None) -> date | None:
    if year := found.groupdict().get("year"):
        return _day(year, month, int(found["day"]))
    if now is None or _MAYBE_YEAR.search(found.string):
        return None
    return _nearest_day(month, int(found["day"]), found.string[: found.start()].lower(), now.date())


def _nearest_day(month: int, day: int, before: str, today: date) -> date | None:
    """The day of this month and number that is nearest to today. An English weekday before it must agree."""
    days = [one for year in range(today.year - 1, today.year + 2) if (one := _day(str(year), month, day))]
    if weekday := re.search(rf"\b({'|'.join(_WEEKDAYS)})(?:s|rs|(?:s|nes|rs|ur)?day)?\W+$", before):
        days = [one for one in days if _WEEKDAYS[one.weekday()] == weekday[1]]
    return min(days, key=lambda one: abs(one - today), default=None)


def _day(year: str, month: int, day: int) -> date | None:
    number = int(year)
    if len(year) == 2:
        number += 2000 if number < 69 else 1900  # The pivot of POSIX.
    try:
        return date(number, month, day) if len(year) in (2, 4) else None
    except ValueError:
        return None


@lru_cache(maxsize=1024)
def _month_number(word: str, language: str | None) -> int | None:
    """The month's number. The page's own language is asked first, since abbreviations clash between languages."""
    if word.isdigit():
        return int(word)
    return next(filter(None, (months_of(tag).get(word.casefold()) for tag in (language, *COMMON_LANGUAGES))), None)
