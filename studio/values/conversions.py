"""From a value as data holds it to the text that a page shows. Each gives None for a text of another kind."""

from datetime import UTC, datetime, tzinfo
from decimal import ROUND_HALF_UP, Decimal

from studio.errors import WrapperError
from studio.lazy import lazy_regex

_PLAIN_NUMBER = lazy_regex(r"-?\d{1,40}(?:\.\d{1,40})?(?:[eE][-+]?\d{1,2})?")
_NUMBER_FORMAT = lazy_regex(
    r"(?P<before>[^#0]*)(?:#(?P<group>[^#0])##)?0(?:(?P<point>[.,])(?P<zeros>0+))?(?P<after>[^#0]*)"
)


def scaled(text: str, factor: str) -> str | None:
    """The number times the factor, exactly: "1250" and "0.01" give "12.50"."""
    if not _PLAIN_NUMBER.fullmatch(factor):
        raise WrapperError(f"the text of a scale step is a number, such as 0.01, not {factor!r}")
    return f"{Decimal(text) * Decimal(factor):f}" if _PLAIN_NUMBER.fullmatch(text) else None


def formatted_number(text: str, number_format: str) -> str | None:
    """The number in a format such as `$#,##0.00`, `#.##0,00 €` or `0.0`, rounded half up."""
    parts = _NUMBER_FORMAT.fullmatch(number_format)
    if not parts:
        raise WrapperError(f"the text of a number step is a format, such as $#,##0.00, not {number_format!r}")
    if not _PLAIN_NUMBER.fullmatch(text):
        return None
    number, places = Decimal(text), len(parts["zeros"] or "")
    rounded = abs(number).scaleb(places).to_integral_value(ROUND_HALF_UP).scaleb(-places)
    marks = str.maketrans({",": parts["group"] or "", ".": parts["point"] or ""})
    sign = "-" if number < 0 else ""
    return sign + parts["before"] + f"{rounded:,.{places}f}".translate(marks) + parts["after"]


def formatted_date(text: str, date_format: str, zone: str | None, language: str | None) -> str | None:
    """An ISO date or time, or seconds since 1970, in a Unicode date format such as `MMM d, y`."""
    from babel import UnknownLocaleError
    from babel.dates import format_datetime, get_timezone

    try:
        time_zone = get_timezone(zone or "UTC")
        moment = _moment(text, time_zone)
        locale = (language or "en").replace("-", "_")
        return format_datetime(moment, date_format, locale=locale) if moment else None
    except (LookupError, ValueError, UnknownLocaleError) as error:
        raise WrapperError(f"the format, zone or language of a date step is unknown: {error}") from None


def _moment(text: str, zone: tzinfo) -> datetime | None:
    """The time in that zone. One that names no zone is left as it is."""
    try:
        is_timestamp = _PLAIN_NUMBER.fullmatch(text)
        moment = datetime.fromtimestamp(float(text), UTC) if is_timestamp else datetime.fromisoformat(text)
        return moment.astimezone(zone) if moment.tzinfo else moment
    except (ValueError, OverflowError, OSError):
        return None
