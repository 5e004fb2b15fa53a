"""Small stand-ins for many values, and for long ones."""

from collections.abc import Sequence
from typing import TypeVar

T = TypeVar("T")
_HEAD, _TAIL = 150, 50


def spread(items: Sequence[T], limit: int) -> Sequence[T]:
    """At most `limit` of the items, evenly spaced from the first to the last."""
    if len(items) <= limit:
        return items
    return [items[at * (len(items) - 1) // (limit - 1)] for at in range(limit)]


def abridged(text: str) -> str:
    """The text, without its middle if it is long."""
    return text if len(text) <= _HEAD + _TAIL + 1 else f"{text[:_HEAD]}…{text[-_TAIL:]}"


def squeezed(text: str) -> str:
    """The text without white space, since designs differ in where they put it."""
    return "".join(text.split())
