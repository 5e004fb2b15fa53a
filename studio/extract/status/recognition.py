"""Whether a page is of the kind that a wrapper was made for."""

import re
from collections.abc import Iterator
from typing import Any

from studio.extract.columns import has_fallback
from studio.extract.gaps import is_missing
from studio.extract.locating import finder
from studio.extract.status.obstacles import (
    Strength,
    find_obstacle,
    obstacle_in_sentence,
    says_much,
    sounds_like_obstacle,
)
from studio.extract.status.result import Obstacle, Record
from studio.model import Property, Rule
from studio.page import Page

ANY_PAGE = Rule(css="html")  # As a bucket's sign: read even a login or error page.

_TELLING_SIGNS = 3  # Where so many signs are all gone, no value that happens to be missing explains it.
_SPECIFIC_RULE = re.compile(r"[#@=]|\.[^\W\d]|\[[^\d]")  # It names an id, a class, an attribute or a label.


def obstacle_to(bucket: Property, page: Page, records: list[Record]) -> Obstacle | None:
    """The obstacle that the page is, unless the bucket's fit outweighs the evidence for it.

    <h1>Page not found</h1><p>Try the search.</p>           `h1` and `p` match, as on any page: NOT_FOUND
    <h1>Page not found</h1><p class=price>$9</p>            `.price` matches too: a mug with that print
    """
    if ANY_PAGE in (bucket.signs or ()):
        return None
    if len(records) > 1 and (_is_specific(bucket) or _has_most_signs(bucket, page)):
        return None
    values = list(_texts(records[0])) if len(records) == 1 else []
    # Most pages have no clue at all, and a complete record outweighs a weak one. That spares reading the page's text.
    is_message = len(values) == 2 and obstacle_in_sentence(values[1]) is not None  # Under the site's name.
    if _is_complete(bucket, records) and not is_message and not find_obstacle(page, Strength.WEAK, values):
        return None
    return find_obstacle(page, _fit(bucket, page, records), values)


def lacks_signs(bucket: Property, page: Page, records: list[Record]) -> bool:
    """Whether a learnt single record has none of its signs, and at most half of its values."""
    if bucket.many or bucket.signs is None or len(bucket.signs) < _TELLING_SIGNS:
        return False
    if any(finder(sign).first(page.document) is not None for sign in bucket.signs):
        return False
    return not records or 2 * sum(map(is_missing, records[0].values())) >= len(records[0])


def _fit(bucket: Property, page: Page, records: list[Record]) -> Strength:
    """How much the values show that this is the right page. One that reads as an obstacle's own words shows nothing."""
    if not records:
        return Strength.NONE
    properties = _read_properties(bucket)
    notices = [prop for prop in properties if _is_notice(records[0].get(prop.name))]
    others = [prop for prop in properties if prop not in notices]
    found = [prop for prop in others if not is_missing(records[0].get(prop.name))]
    has_most_specific = 2 * sum(map(_is_specific, found)) > sum(map(_is_specific, others))
    if has_most_specific or (bucket.many and _is_specific(bucket)) or (found and _has_most_signs(bucket, page)):
        return Strength.STRONG
    # A title may sound like an error. A message further down is the page explaining itself.
    has_message = any(prop is not properties[0] for prop in notices)
    if len(properties) > 1 and 2 * len(found) > len(others) and not has_message:
        return Strength.WEAK
    return Strength.WEAK if says_much(page) else Strength.NONE


def _is_complete(bucket: Property, records: list[Record]) -> bool:
    """Whether the first record has several values, and most of those that it could have."""
    found = sum(not is_missing(value) for value in records[0].values()) if records else 0
    return found > 1 and 2 * found > len(bucket.children)


def _read_properties(bucket: Property) -> list[Property]:
    """The properties whose values come from the page."""
    return [prop for prop in bucket.children or (bucket,) if not has_fallback(prop)]


def _has_most_signs(bucket: Property, page: Page) -> bool:
    signs = bucket.signs or ()
    found = 0
    for sign in signs:
        found += finder(sign).first(page.document) is not None
        if 2 * found > len(signs):
            return True
    return False


def _is_specific(prop: Property) -> bool:
    """Whether the rule would not match on just any page, as `h1` or a meta tag does."""
    if re.search(r"\b(?:meta|title)\[|/(?:meta|title)\b", prop.expression):
        return False
    return bool(prop.grammar or prop.json or prop.heading or _SPECIFIC_RULE.search(prop.expression))


def _is_notice(value: Any) -> bool:
    return isinstance(value, str) and sounds_like_obstacle(value)


def _texts(record: Record) -> Iterator[str]:
    return (value for value in record.values() if isinstance(value, str))
