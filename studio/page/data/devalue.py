"""The format of `__NUXT_DATA__`: a flat array in which objects and arrays hold the places of their members.

[{"name": 1, "tags": 2}, "Dune", [1]]        {"name": "Dune", "tags": ["Dune"]}
"""

from typing import Any

from studio.limits import DATA_DEPTH
from studio.page.data.json_text import Number

_SPELT_OUT = ("Date", "URL", "BigInt")  # These hold their text in place of a reference.


def unflattened(flat: list[Any]) -> Any:
    """Return the value that the array stands for. A reference to a value from within itself is null."""
    done: dict[int, Any] = {}

    def value_at(place: Any, depth: int) -> Any:
        is_place = isinstance(place, Number) and place.isdecimal() and len(place) < 10 and int(place) < len(flat)
        if not is_place or depth > DATA_DEPTH - 2:
            return None
        at = int(place)
        if at not in done:
            done[at] = None
            done[at] = opened(flat[at], depth + 1)
        return done[at]

    def opened(value: Any, depth: int) -> Any:
        if isinstance(value, dict):
            return {key: value_at(place, depth) for key, place in value.items()}
        if not isinstance(value, list):
            return value
        if not value or type(value[0]) is not str:
            return [value_at(place, depth) for place in value]
        kind, *parts = value
        if kind in _SPELT_OUT:
            return parts[0] if parts else None
        return _typed(kind, parts, [value_at(place, depth) for place in parts])

    return value_at(Number("0"), 0)


def _typed(kind: str, parts: list[Any], values: list[Any]) -> Any:
    """Return a Set as an array, a Map as an object, and a wrapper such as `Reactive` as what it wraps."""
    if kind == "Set":
        return values
    if kind in ("Map", "null"):
        keys = values[::2] if kind == "Map" else parts[::2]
        return {key: value for key, value in zip(keys, values[1::2], strict=False) if isinstance(key, str)}
    return values[0] if values else None
