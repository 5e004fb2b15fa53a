"""Small stand-ins for many values, and for long ones."""

from collections.abc import Sequence
from typing import TypeVar

T = TypeVar("T")
_HEAD, _TAIL = 150, 50


def spread(items: Sequence[T], limit: int) -> Sequence[T]:
    """At most so many, evenly from first to last."""
    return items if len(items) <= limit else [items[at * (len(items) - 1) // (limit - 1)] for at in range(limit)]


def abridged(text: str) -> str:
    return text if len(text) <= _HEAD + _TAIL + 1 else f"{text[:_HEAD]}…{text[-_TAIL:]}"


def squeezed(text: str) -> str:
    """For comparing: designs differ in where they put white space."""
    return "".join(text.split())
