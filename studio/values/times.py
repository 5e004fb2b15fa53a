"""The time of day beside a date, with its half of the day and its zone."""

import re
from contextlib import suppress
from datetime import date, datetime, time, timedelta, timezone, tzinfo

from studio.lazy import lazy_regex
from studio.values.currencies import CURRENCY
from studio.values.locales import primary_language

_HALVES = {
    "morning": r"a\.? ?m\.?|上午|早上|凌晨|午前|오전|새벽|ص|صباحاً|صباحًا|öö|sa|sáng|π\.μ\.|vormittags|morgens|"
    r"du matin|de la mañana|de la madrugada|da manhã|di mattina|утра|in the morning",
    "afternoon": r"p\.? ?m\.?|下午|傍晚|午後|오후|저녁|م|مساءً|مساء|ös|ch|chiều|μ\.μ\.|nachmittags|abends|du soir|"
    r"de l['’]après-midi|de la tarde|da tarde|del pomeriggio|di sera|вечера|in the afternoon|in the evening",
    "midday": "中午|дня|mittags|noon",
    "night": "晚上|夜|밤|de la noche|da noite|ночи|nachts|at night|midnight",
}
_HALF = "|".join(_HALVES.values())
_HALF_BEFORE = "上午|早上|凌晨|午前|오전|새벽|下午|傍晚|午後|오후|저녁|中午|晚上|夜|밤|öö|ös|\\b[ap]m"
# The text of a regular expression for what makes the number before it an hour.
AFTER_AN_HOUR = rf"(?i:[:.]\d\d| ?(?:h\d\d|[時时点點시]|(?:h|uhr|uur|o['’]clock|{_HALF})(?![^\W\d])))"
_CLOCK = lazy_regex(
    rf"(?:(?P<before>{_HALF_BEFORE}) ?)?(?<![\d:+])(?P<hour>\d\d?)(?={AFTER_AN_HOUR})"
    r"(?:(?:[:.]| ?h ?| ?[時时点點시] ?)(?:(?P<minute>\d\d?)(?: ?[分분])?|(?P<thirty>[半반]))"
    r"(?:[:.]? ?(?<!\d)(?P<second>\d\d)(?:(?<=[:.]\d\d)|[秒초])(?P<fraction>[.,]\d+)?)?)?(?!\d)"
    rf"(?: ?(?:[時时点點시]|(?:hrs|h|uhr|uur|o['’]clock)\b))?(?: ?(?P<after>{_HALF})(?![^\W\d]))?",
    re.IGNORECASE,
)
_NAMED_HOURS = {"noon": "12:00", "midday": "12:00", "正午": "12:00", "midnight": "0:00"}
_NAMED_HOUR = lazy_regex(rf"(?<!\d )\b(?:{'|'.join(_NAMED_HOURS)})\b", re.IGNORECASE)
# "4.50 stars" and "$12.30" are no times, though "4.50 pm", "14.30 Uhr" and "14.30 CET" are.
_DECIMAL_WITH_UNIT = lazy_regex(
    rf"{CURRENCY} ?\d\d?\.\d\d\b|(?i:rat(?:ed|ing)|score|version|v):? ?\d\d?\.\d\d\b"
    rf"|(?<![\d:.])\d\d?\.\d\d(?= ?(?:{CURRENCY}|[%★/]|[KMG]B\b|(?!(?i:{_HALF}|h|hrs|uhr|uur|to|bis|local|o)\b)[a-z]+\b"
    r"|Stars?\b|Sterne\b))"
)
_RANGE_START = lazy_regex(r"\d ?(?:-|~|to|bis) ?$")

_OFFSET = lazy_regex(r"[ (,]*(?P<base>GMT|UTC|UT)? ?(?P<sign>[-+])(?P<hours>\d\d?)(?::?(?P<minutes>[0-5]\d))?(?!\d)")
_ZONE_NAME = lazy_regex(r"[ (\[,]*([A-Z][a-z]+/[A-Za-z_/]+|Eastern|Central(?! Eu)|Mountain|Pacific|[A-ZМСК]{1,5})\b")
_LONG_ZONE_NAME = lazy_regex(r"[ (,]*([A-Z][a-z]+(?: European)?)(?: [A-Z][a-z]+){0,2} [Tt]ime\b")
_HOURS_BY_ZONE = {
    "Z": 0, "UT": 0, "UTC": 0, "GMT": 0, "WET": 0, "WEST": 1, "BST": 1, "CET": 1, "MEZ": 1, "WAT": 1, "CEST": 2,
    "MESZ": 2, "EET": 2, "SAST": 2, "CAT": 2, "EEST": 3, "MSK": 3, "МСК": 3, "EAT": 3, "TRT": 3, "PKT": 5, "IST": 5.5,
    "WIB": 7, "ICT": 7, "HKT": 8, "SGT": 8, "PHT": 8, "AWST": 8, "JST": 9, "KST": 9, "ACST": 9.5, "AEST": 10,
    "ACDT": 10.5, "AEDT": 11, "NZST": 12, "NZDT": 13, "BRT": -3, "ART": -3, "ADT": -3, "EDT": -4, "EST": -5,
    "CDT": -5, "CST": -6, "MDT": -6, "MST": -7, "PDT": -7, "PST": -8, "AKDT": -8, "AKST": -9, "HST": -10,
}  # fmt: skip
_HOURS_BY_LANGUAGE_AND_ZONE = {("zh", "CST"): 8, ("he", "IST"): 2, ("en-ie", "IST"): 1, ("ga", "IST"): 1}
_REGIONS = {
    "ET": "America/New_York", "CT": "America/Chicago", "MT": "America/Denver", "PT": "America/Los_Angeles",
    "Eastern": "America/New_York", "Central": "America/Chicago", "Mountain": "America/Denver",
    "Pacific": "America/Los_Angeles", "Central European": "Europe/Berlin", "Moscow": "Europe/Moscow",
    "Beijing": "Asia/Shanghai", "Japan": "Asia/Tokyo", "India": "Asia/Kolkata", "Greenwich": "UTC",
}  # fmt: skip


def with_time(day: date, text: str, language: str | None) -> str | None:
    """The day in ISO 8601, with the time and zone that the text gives. The text no longer holds the date.

    None where there is a time that cannot be read whole: "25:10", a range, an unknown zone.
    """
    text = _NAMED_HOUR.sub(lambda found: _NAMED_HOURS[found[0].lower()], text)
    if primary_language(language) == "de":
        text = re.sub(r"\bam\b", " ", text)  # It is the German for "on".
    text = _DECIMAL_WITH_UNIT.sub(" ", text)
    found = _CLOCK.search(text)
    if not found:
        return day.isoformat()
    try:
        zone, rest = _zone(text[found.end() :], found, language)
        moment = datetime.combine(day, _clock_time(found), zone)
    except ValueError:
        return None
    is_range = _RANGE_START.search(text[: found.start()]) or _CLOCK.search(rest)
    return None if is_range else moment.isoformat()


def _clock_time(found: re.Match[str]) -> time:
    hour = int(found["hour"])
    if word := found["before"] or found["after"]:
        half = next(half for half, words in _HALVES.items() if re.fullmatch(words, word, re.IGNORECASE))
        hour = _hour_of_day(hour, half)
    minute = 30 if found["thirty"] else int(found["minute"] or 0)
    microseconds = int((found["fraction"] or ".")[1:7].ljust(6, "0"))
    return time(hour, minute, int(found["second"] or 0), microseconds)


def _hour_of_day(hour: int, half: str) -> int:
    if hour > 12:
        return hour
    is_late = {"morning": False, "afternoon": True, "midday": hour not in (10, 11), "night": 6 <= hour < 12}[half]
    return hour % 12 + 12 if is_late else hour % 12


def _zone(text: str, clock: re.Match[str], language: str | None) -> tuple[tzinfo | None, str]:
    """The zone with which the text starts, and the rest of the text."""
    offset = _OFFSET.match(text)
    if offset and _is_offset(offset, clock):
        distance = timedelta(hours=int(offset["hours"]), minutes=int(offset["minutes"] or 0))
        return timezone(-distance if offset["sign"] == "-" else distance), text[offset.end() :]
    named = _LONG_ZONE_NAME.match(text) or _ZONE_NAME.match(text)
    return (_named_zone(named[1], language) if named else None), text


def _is_offset(offset: re.Match[str], clock: re.Match[str]) -> bool:
    """Whether it is a zone, and not the end of a range such as "10:00-12:00"."""
    if offset["base"] or offset["sign"] == "+" or clock["second"]:
        return True
    return offset[0].startswith(" ") or bool(offset["minutes"] and ":" not in offset[0])


def _named_zone(name: str, language: str | None) -> tzinfo | None:
    """None for a word that is no zone. Raises ValueError for one that looks like a zone and is unknown."""
    for tag in ((language or "").lower(), primary_language(language)):
        if (tag, name) in _HOURS_BY_LANGUAGE_AND_ZONE:
            return timezone(timedelta(hours=_HOURS_BY_LANGUAGE_AND_ZONE[tag, name]))
    if name in _HOURS_BY_ZONE:
        return timezone(timedelta(hours=_HOURS_BY_ZONE[name]))
    if name in _REGIONS or "/" in name:
        from zoneinfo import ZoneInfo

        with suppress(LookupError, OSError):
            return ZoneInfo(_REGIONS.get(name, name))
    elif name == "Local" or (name.isupper() and not name.endswith("T")):
        return None
    raise ValueError(f"unknown zone {name}")
