"""The date that a node states for programs, which is more exact than the one it shows.

<time datetime="2024-03-05T23:30:00-08:00">3 days ago</time>
<span title="5 March 2024, 23:30">3 days ago</span>
"""

from datetime import UTC, datetime

from studio.lazy import lazy_regex
from studio.page import Element, Match, visible_text
from studio.values import DATE, infer_type, read_date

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
_TOOLTIPS = ("title", "aria-label", "data-tooltip", "data-tooltip-content", "data-original-title")
_HOLDERS = ", ".join(f"[{name}]" for name in dict.fromkeys(_ATTRIBUTES + _TOOLTIPS))
_STARTS_AS_ISO = lazy_regex(r"\d{4}-\d\d-\d\d")
_EPOCH = lazy_regex(r"(1\d{9})(?:\d{3})?")  # Seconds or milliseconds since 1970.


def machine_date(match: Match | None) -> str | None:
    """The date that the element states; else the only one stated inside it; else that of what only wraps it."""
    if not isinstance(match, Element):
        return None
    if own := _stated(match):
        return own
    inside = {date for element in match.select(_HOLDERS) if (date := _stated(element))}
    if inside:
        return inside.pop() if len(inside) == 1 else None
    around = match.closest("time") or match.closest(_HOLDERS)
    stated = _stated(around) if around else None
    return stated if around and stated and visible_text(around) == visible_text(match) else None


def _stated(element: Element) -> str | None:
    for name in _ATTRIBUTES:
        written = (element.attr(name) or "").strip()
        if _STARTS_AS_ISO.match(written) and read_date(written):
            return written
        if name.startswith("data-") and (epoch := _EPOCH.fullmatch(written)):
            return datetime.fromtimestamp(int(epoch[1]), UTC).isoformat()
    return _in_tooltip(element)


def _in_tooltip(element: Element) -> str | None:
    """The date that a tooltip spells for people, unless the element shows a whole date itself."""
    tooltips = (text for name in _TOOLTIPS if (text := element.attr(name)) and DATE.search(text))
    spelt = next((text for text in tooltips if infer_type([text]) == "date"), None)
    return None if spelt is None or DATE.search(element.text) else spelt
