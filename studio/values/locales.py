"""What a page's language says about its numbers and dates."""

from functools import lru_cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from babel import Locale


@lru_cache(maxsize=64)
def locale_of(language: str | None) -> "Locale | None":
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
