"""Dates that count from the time of the fetch: "3 days ago", "vor 2 Stunden", "yesterday at 5 pm", "3天前"."""

import re
from calendar import monthrange
from datetime import date, datetime, timedelta

from studio.lazy import lazy_regex
from studio.values.times import with_time

_DAYS_BY_WORD = {
    -2: "day before yesterday|vorgestern|avant-hier|anteayer|anteontem|eergisteren|позавчера|przedwczoraj|"
    "前天|一昨日|그저께",
    2: "day after tomorrow|übermorgen|après-demain|pasado mañana|dopodomani|overmorgen|послезавтра|后天|明後日|모레",
    -1: "yesterday|gestern|hier|ayer|ontem|ieri|gisteren|вчера|вчора|wczoraj|včera|i ?går|dün|kemarin|"
    "昨天|昨日|어제|أمس",
    0: "today|tonight|heute|aujourd['’]hui|hoy|hoje|oggi|vandaag|сегодня|сьогодні|dzisiaj|dziś|dnes|i ?dag|bugün|"
    "hari ini|今天|今日|本日|오늘|اليوم",
    1: "tomorrow|morgen|demain|mañana|amanhã|domani|завтра|jutro|zítra|i ?morgon|yarın|besok|明天|明日|내일",
}
_UNITS = {
    "seconds": r"s|secs?|second\w*|sek\w*|segundos?|сек\w*|saniye|detik|秒钟?|초",
    "minutes": r"m|mins?|minu\w*|мин\w*|хв\w*|dakika|menit|分钟|分鐘|分|분",
    "hours": r"h|hrs?|hours?|stunden?|std|heures?|horas?|or[ae]|uur|час\w*|ч|годин\w*|godz\w*|hodin\w*|timm\w+|"
    r"timer?|saat|jam|个?小时|小時|時間|시간",
    "days": r"d|days?|tag(?:en?)?|jours?|d[ií]as?|giorn[oi]|dag(?:en|ar|e)?|день|дн\w+|dni|dzień|dny|dnem|gün|hari|"
    r"天|日|일",
    "weeks": r"w|wks?|weeks?|wochen?|semaines?|semanas?|settiman[ae]|weken|недел\w+|тиж\w+|tydzień|tygod\w+|veck\w+|"
    r"hafta|minggu|周|週間?|주",
    "months": r"mos?|months?|monat(?:en?)?|mois|m[eê]s(?:es|e|i)?|maand(?:en)?|месяц\w*|місяц\w*|miesi\w+|månad\w*|"
    r"ay|bulan|个月|個月|[かヶカ]月|개월|달",
    "years": r"y|yrs?|years?|jahr(?:en?)?|ans?|años?|anos?|ann[oi]|jaar|года?|лет|рік|рок\w+|rok|lata?|år|yıl|"
    r"tahun|年|년",
}
_NO_LETTER_BEFORE, _NO_LETTER_AFTER = "(?<![a-zà-žа-я])", "(?![a-zà-žа-я])"


def _whole_words(words: str) -> str:
    return f"{_NO_LETTER_BEFORE}(?:{words}){_NO_LETTER_AFTER}"


_ONE = _whole_words("an?|one|eine[mr]?|une?|un[ao]|uma?|een|en|ett") + "['’ ]"
_SPAN = (
    rf"(?:(?<![\d.,])(?P<count>\d{{1,4}}) ?|{_ONE})"
    rf"(?:{'|'.join(f'(?P<{unit}>{words})' for unit, words in _UNITS.items())}){_NO_LETTER_AFTER}"
)
_PAST = _whole_words("ago|vor|il y a|hace|há|atrás|fa|geleden|назад|тому|temu|před|sedan|siden|önce|lalu|前|전")
_FUTURE_BEFORE = _whole_words("in|dans|dentro de|en|em|tra|fra|через|za|om")
_FUTURE = f"{_FUTURE_BEFORE} (?:about )?§|§ ?{_whole_words('from now|sonra|后|後|후')}"  # With § for a span of time.
_IDIOMS = {r"half an hour": "30 minutes", r"\blast (week|month|year)\b": r"1 \1 ago", "a few seconds": "0 seconds"}
_NOW = _whole_words("just now|moments ago|gerade eben|soeben|à l['’]instant|ahora mismo|только что|刚刚|たった今|방금")

_ANY_SPAN = "(?:{}|half an hour|a few \\w+)".format(re.sub(r"\(\?P<\w+>", "(?:", _SPAN))
_SPANS = rf"(?:(?:about|almost|over|less than|etwa|environ) )?{_ANY_SPAN}(?:,? (?:and )?{_ANY_SPAN})*"
_LAST = r"\blast (?:week|month|year)\b"
_AGE_WORD = lazy_regex(f"{_PAST}|{_NOW}|{_LAST}")
_AGE = rf"{_SPANS} ?{_PAST}|{_PAST} {_SPANS}|{_NOW}|{_LAST}"
_EXACT_AGE = lazy_regex(_AGE, re.IGNORECASE)
_PAST_DAY = lazy_regex(_whole_words(f"{_DAYS_BY_WORD[-2]}|{_DAYS_BY_WORD[-1]}"))
_RECENT_DAY = (
    _whole_words("|".join(_DAYS_BY_WORD[days] for days in (-2, -1, 0))) + r"(?:,? (?:\w{1,3} )?\d\d?:\d\d(?: ?[ap]m)?)?"
)
_AGE_OR_DAY = lazy_regex(f"{_AGE}|{_RECENT_DAY}", re.IGNORECASE)


def counts_back(text: str) -> bool:
    """Whether the text holds a time such as "2 hours ago", which gives another date whenever it is read."""
    return bool(_AGE_WORD.search(text.lower()) and _EXACT_AGE.search(text))


def states_age(text: str) -> bool:
    """Whether the text says how long ago something was, as "2 hours ago" and "yesterday" do."""
    return counts_back(text) or bool(_PAST_DAY.search(text.lower()))


def without_ages(text: str) -> str:
    """The text without the words that change as time passes: "Ann, 2 hours ago" and "Ann, yesterday" become equal."""
    return _AGE_OR_DAY.sub("", text)


def read_relative(text: str, now: datetime, language: str | None) -> str | None:
    """The date in ISO 8601, as exact as its unit: hours and less give a time, in the zone of `now`."""
    lower = text.lower()
    for idiom, plain in _IDIOMS.items():
        lower = re.sub(idiom, plain, lower)
    spans = list(re.finditer(_SPAN, lower))
    rest = re.sub(_SPAN, "§", lower)
    is_past = bool(re.search(_PAST, rest))
    if spans and (is_past or re.search(_FUTURE, rest)):
        return None if re.search(r"\d", rest) else _shifted(now, spans, -1 if is_past else 1)
    if re.search(_NOW, lower):
        return now.replace(second=0, microsecond=0).isoformat()
    for days, words in _DAYS_BY_WORD.items():
        if found := re.search(_whole_words(words), text, re.IGNORECASE):
            return with_time(now.date() + timedelta(days), text.replace(found[0], " ", 1), language)
    return None


def _shifted(now: datetime, spans: list[re.Match[str]], direction: int) -> str | None:
    counts = {str(span.lastgroup): direction * int(span["count"] or 1) for span in spans}
    months = 12 * counts.pop("years", 0) + counts.pop("months", 0)
    try:
        moment = datetime.combine(_months_later(now.date(), months), now.timetz()) + timedelta(**counts)
    except (ValueError, OverflowError):
        return None
    if counts.keys() <= {"days", "weeks"}:
        return moment.date().isoformat()
    return moment.replace(second=0, microsecond=0).isoformat()


def _months_later(day: date, months: int) -> date:
    year, month = divmod(12 * day.year + day.month - 1 + months, 12)
    return date(year, month + 1, min(day.day, monthrange(year, month + 1)[1]))
