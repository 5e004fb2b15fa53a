"""The numbers of JSON, which are read as the data means them: no locale has a say."""

import math
from collections.abc import Sequence
from decimal import Decimal
from typing import Any

from studio.page import Element, Match, Number, is_data

_INTEGER_BOUND, _FLOAT_BOUND = 2**63, 2**53  # Up to these, the columns of result files hold whole numbers exactly.
_SAFE_DIGITS = 16  # Any shorter one is below both.


def are_data(matches: Sequence[Match | None]) -> bool:
    first = next((match for match in matches if isinstance(match, Element)), None)
    return first is not None and is_data(first)


def with_numbers_marked(matches: Sequence[Match | None], texts: list[Any]) -> list[Any]:
    """Return the texts, each as a `Number` where its match is a number of the data."""
    return [
        Number(text) if text and isinstance(match, Element) and match.attr("type") == "number" else text
        for match, text in zip(matches, texts, strict=True)
    ]


def exact_number(text: str, whole: bool) -> int | float | None:
    """Return the number that JSON spells so, or None where it would lose digits. With `whole`, a fraction would."""
    if len(text) < _SAFE_DIGITS and text.isdecimal():
        return int(text)
    try:
        value = float(text)
    except ValueError:
        return None
    if not math.isfinite(value):
        return None
    if not (whole or text.lstrip("-").isdecimal()):
        return value
    exact = Decimal(text)
    return int(exact) if exact == int(exact) and abs(exact) < (_INTEGER_BOUND if whole else _FLOAT_BOUND) else None
