"""What some values plainly are, in whatever format."""

import re
from collections.abc import Sequence
from functools import lru_cache

from studio.features import spread
from studio.learn import likely_field, telling_field

_FORMS = {
    "rating": re.compile(r"\d[.,]\d$"),
    "site": re.compile(r"(?:\w{4,5}://)?[\w-]+(?:\.[\w-]+)*\.[a-z]{2,}(?:$|/| ?[›>])"),  # "shop.example › lamps"
}
_READ = 5  # Values from which a column's kind is told.
_BROADER_KINDS = {"salary": "price", "address": "location", "url": "site", "author": ""}


def kind_of(texts: Sequence[str]) -> str:
    """What the values plainly are, such as "date", "price" or "rating"; empty for any other text."""
    return _kind_of(tuple(spread(texts, _READ)))


@lru_cache(maxsize=8192)
def _kind_of(texts: tuple[str, ...]) -> str:
    by_form = (kind for kind, form in _FORMS.items() if all(map(form.match, texts)))
    kind = next(by_form, "") or telling_field(texts) or likely_field(texts) or ""
    return _BROADER_KINDS.get(kind, kind)
