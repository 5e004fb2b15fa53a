"""The date that a node states for programs, which is more exact than the one it shows.

<time datetime="2024-03-05T23:30:00-08:00">3 days ago</time>
"""

import re
from datetime import UTC, datetime

from studio.page import Element, Match, visible_text
from studio.values import read_date

_ATTRIBUTES = (
    "datetime",
    "content",
    "data-datetime",
    "data-date",
    "data-time",
    "data-timestamp",
    "data-utime",
    "title",
)
_HOLDERS = ", ".join(f"[{name}]" for name in _ATTRIBUTES)
_STARTS_AS_ISO = re.compile(r"\d{4}-\d\d-\d\d")
_EPOCH = re.compile(r"(1\d{9})(?:\d{3})?")  # Seconds or milliseconds since 1970.


def machine_date(match: Match | None) -> str | None:
    """The date that the element states; else the only one stated inside it; else that of the `<time>` around it."""
    if not isinstance(match, Element):
        return None
    if own := _stated(match):
        return own
    inside = {date for element in match.select(_HOLDERS) if (date := _stated(element))}
    if inside:
        return inside.pop() if len(inside) == 1 else None
    around = match.closest("time")
    return _stated(around) if around and visible_text(around) == visible_text(match) else None


def _stated(element: Element) -> str | None:
    for name in _ATTRIBUTES:
        written = (element.attr(name) or "").strip()
        if _STARTS_AS_ISO.match(written) and read_date(written):
            return written
        if name.startswith("data-") and (epoch := _EPOCH.fullmatch(written)):
            return datetime.fromtimestamp(int(epoch[1]), UTC).isoformat()
    return None
