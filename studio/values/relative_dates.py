"""Dates that count from the time of the fetch: "3 days ago", "vor 2 Stunden", "yesterday at 5 pm", "3天前"."""

import re
from calendar import monthrange
from datetime import date, datetime, timedelta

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
