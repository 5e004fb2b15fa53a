"""Dates as pages spell them, to ISO 8601."""

import re
from collections import Counter
from collections.abc import Iterable
from datetime import date, datetime
from functools import lru_cache
from typing import Literal

from studio.values.locales import date_order_of, months_of

DateOrder = Literal["DMY", "MDY", "YMD"]

_ISO_MOMENT = re.compile(r"\d{4}-\d\d-\d\dT\d\d:\d\d(?::\d\d(?:\.\d+)?)?(?:Z|[-+]\d\d:?\d\d)?")
_NUMERIC = re.compile(r"(?<![\d.])(\d{1,4}) ?(?:([-/.])|[年년]) ?(\d{1,2}) ?(?(2)\2|[月월]) ?(\d{4}|\d{1,2})(?!\d)")
_TIME = re.compile(r"(?<!\d)([01]?\d|2[0-3]):([0-5]\d)(?::([0-5]\d))?(?: ?([ap])\.?m\b)?", re.IGNORECASE)
_WORD = r"[^\W\d_]{3,12}\.?"
_DAY = r"\d{1,2}(?:st|nd|rd|th|er|º|\.)?"
_WORDY = re.compile(
    rf"\b(?:{_DAY}[ -](?:de |of )?{_WORD},?[ -](?:de )?(?:\d{{4}}|\d\d(?!:))|{_WORD} {_DAY},? \d{{4}}"
    rf"|\d{{4}}\.? {_WORD} \d{{1,2}})\b"
)
_ORDERS: tuple[DateOrder, ...] = ("DMY", "MDY")


def choose_date_order(texts: Iterable[str], language: str | None = None) -> DateOrder | None:
    """The order of a column's all-number dates, or None where day and month cannot be told apart."""
    open_dates = [found for text in texts if (found := _NUMERIC.search(text)) and len(found[1]) < 4]
    fits = Counter(order for found in open_dates for order in _ORDERS if _day(found, order))
    if fits["DMY"] != fits["MDY"]:
        return "DMY" if fits["DMY"] > fits["MDY"] else "MDY"
    if not open_dates:
        return None
    return date_order_of(language) or ("DMY" if all(found[2] == "." for found in open_dates) else None)


def is_ambiguous(text: str) -> bool:
    """Whether the text is two different days, depending on the order."""
    found = _NUMERIC.search(text)
    return bool(found and len({_day(found, order) for order in _ORDERS} - {None}) > 1)


def read_date(text: str, order: DateOrder | None = None, language: str | None = None) -> str | None:
    """The first whole date in the text, with its time where it has one. Never a guess: None if ambiguous."""
    if moment := _ISO_MOMENT.search(text):
        try:
            return datetime.fromisoformat(moment[0]).isoformat()
        except ValueError:
            return None
    if found := _NUMERIC.search(text):
        days = {_day(found, one) for one in ((order,) if order else _ORDERS)} - {None}
        day = days.pop() if len(days) == 1 else None
    else:
        day = next(filter(None, (_wordy_day(found[0], language) for found in _WORDY.finditer(text))), None)
    return day.isoformat() + _time(text) if day else None


def _day(found: re.Match[str], order: DateOrder) -> date | None:
    parts = dict(zip("YMD" if len(found[1]) == 4 else order, (found[1], found[3], found[4]), strict=True))
    year = int(parts["Y"])
    if len(parts["Y"]) == 2:
        year += 2000 if year < 69 else 1900  # The pivot of POSIX.
    try:
        return date(year, int(parts["M"]), int(parts["D"])) if len(parts["Y"]) in (2, 4) else None
    except ValueError:
        return None


@lru_cache(maxsize=4096)
def _wordy_day(text: str, language: str | None) -> date | None:
    word = max(re.findall(r"[^\W\d_]+", text), key=len)
    month = _month_number(word.casefold(), language)
    numbers = re.findall(r"\d+", text)
    day, year = numbers[::-1] if len(numbers[0]) == 4 else numbers
    found = _NUMERIC.search(f"{day}/{month}/{year}")
    return found and _day(found, "DMY")


def _month_number(word: str, language: str | None) -> int | None:
    """The page's own language is asked first, since abbreviations clash between languages."""
    return next(filter(None, (months_of(tag).get(word) for tag in (language, *COMMON_LANGUAGES))), None)


COMMON_LANGUAGES = ("en", "en-GB", "de", "fr", "es", "it", "pt", "nl", "ru", "pl", "sv", "da", "tr", "uk", "cs", "id")


def _time(text: str) -> str:
    found = _TIME.search(text)
    if not found:
        return ""
    hour = int(found[1]) % 12 + 12 * (found[4].lower() == "p") if found[4] else int(found[1])
    return f"T{hour:02}:{found[2]}:{found[3] or '00'}"
