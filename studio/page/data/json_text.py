"""The text of JSON or JSON Lines to Python values, with each number as it is spelt."""

import json
from typing import Any

from studio.errors import PageError
from studio.lazy import lazy_regex
from studio.limits import DATA_DEPTH, DATA_VALUES
from studio.page.data.formats import JSON_PREFIX


class Number(str):
    """A number of the data, in the data's own spelling."""

    __slots__ = ()


TOO_DEEP = f"its data is nested deeper than the limit of {DATA_DEPTH} levels"
TOO_MANY = f"its data has more than the limit of {DATA_VALUES:,} values"

# Raw line breaks in strings are let through, and NaN and Infinity count as null: both are common.
DECODER = json.JSONDecoder(parse_float=Number, parse_int=Number, parse_constant=lambda name: None, strict=False)
_PREFIX = lazy_regex(JSON_PREFIX)
_SPACE = lazy_regex(r"\s*")


def read_json(text: str, as_lines: bool = False) -> Any:
    """Return the value of a JSON text. JSON Lines make a list; without `as_lines`, only if they are several."""
    _check_size(text)
    prefix = _PREFIX.match(text)
    at = prefix.end() if prefix else 0
    if prefix and prefix["call"]:
        text = text.rstrip().removesuffix(";").removesuffix(")")
    values = []
    try:
        while at < len(text):
            value, end = DECODER.raw_decode(text, at)
            values.append(value)
            at = _after_space(text, end)
    except json.JSONDecodeError as error:
        cause = error.msg.removesuffix(" at").removesuffix(" starting")
        raise PageError(f"is not valid JSON: {cause} at line {error.lineno}, column {error.colno}") from None
    except RecursionError:
        raise PageError(TOO_DEEP) from None
    if not (values or as_lines):
        raise PageError("is not valid JSON: it is empty")
    return values[0] if len(values) == 1 and not as_lines else values


def json_in(text: str) -> dict[str, Any] | list[Any] | None:
    """Return the object or array that the whole text spells, or None."""
    if not (text.startswith(("{", "[")) and text.endswith(("}", "]"))):
        return None
    try:
        value: dict[str, Any] | list[Any] = DECODER.decode(text)
    except (ValueError, RecursionError):
        return None
    return value


def _check_size(text: str) -> None:
    """Refuse a text with too many values, judged by its commas and line breaks before any value is built."""
    if len(text) > DATA_VALUES and max(text.count(","), text.count("\n") // 2, text.count("[")) > DATA_VALUES:
        raise PageError(TOO_MANY)


def _after_space(text: str, at: int) -> int:
    """Return the first place from `at` on that is no white space."""
    return _SPACE.match(text, at).end()  # type: ignore[union-attr]
