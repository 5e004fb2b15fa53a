"""What a page's language says about its numbers and dates. Exported scripts replace these answers by tables."""

from functools import lru_cache
from typing import TYPE_CHECKING, Literal

if TYPE_CHECKING:
    from babel import Locale


@lru_cache(maxsize=64)
def _locale_of(language: str | None) -> "Locale | None":
    """The locale of a tag such as `de-CH`; of its language alone where the region is unknown."""
    if not language:
        return None
    from babel import Locale, UnknownLocaleError

    tag = language.strip().replace("-", "_")
    for name in (tag, tag.partition("_")[0]):
        try:
            return Locale.parse(name)
        except (UnknownLocaleError, ValueError):
            continue
    return None


def primary_language(language: str | None) -> str:
    """The language of a tag without its region: "de" of `de-CH`, and "" of none."""
    return (language or "").strip().lower().replace("_", "-").partition("-")[0]


def decimal_of(language: str | None) -> Literal[".", ","]:
    """The language's decimal separator; a point where the language is unknown."""
    locale = _locale_of(language)
    return "," if locale and locale.number_symbols["latn"]["decimal"] == "," else "."


def date_order_of(language: str | None) -> Literal["DMY", "MDY", "YMD"] | None:
    """The order of the language's short dates, or None where it has no one order."""
    locale = _locale_of(language)
    if not locale or (locale.language == "en" and not locale.territory):  # Plain English is written both ways.
        return None
    first = locale.date_formats["short"].pattern.lstrip()[0].upper()
    return "YMD" if first == "Y" else "MDY" if first == "M" else "DMY"


@lru_cache(maxsize=64)
def months_of(language: str | None) -> dict[str, int]:
    """The language's month names and abbreviations, in lower case, with their numbers."""
    locale = _locale_of(language)
    tables = [widths[width] for widths in locale.months.values() for width in ("abbreviated", "wide")] if locale else []
    return {name.casefold().rstrip("."): number for table in tables for number, name in table.items()}
