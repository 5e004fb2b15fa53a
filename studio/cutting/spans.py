"""Where a value stands in a text, whatever the white space of either."""

import re
from collections.abc import Iterator
from itertools import islice

Span = tuple[int, int]
_SPACE = r"\s\u200b\ufeff\xad"  # With the characters that take no room.
_SPACES = re.compile(f"[{_SPACE}]+")
_SHORT = 24  # Characters. Longer values make patterns that are slow to compile.
_SPANS = 20
_THAI = "\u0e00"  # From here on, scripts write no spaces between words.


def squashed(text: str) -> str:
    """Return the text without white space, the form in which values are compared."""
    joined = "".join(text.split())  # Several times as fast as the pattern.
    return joined if joined.isascii() else _SPACES.sub("", joined)


def spans_of(text: str, value: str) -> list[Span]:
    """Return where the value stands in the text. Spans that split no word or number come first."""
    found = list(islice(_exact_spans(text, value) if value in text else _loose_spans(text, squashed(value)), _SPANS))
    return sorted(found, key=lambda span: not is_bounded(text, *span))


def text_before(text: str, value: str, nth: int = 0) -> str | None:
    """Return what precedes the value, or its `nth` repetition, in the text; None if it is not there."""
    spans = spans_of(text, value)[nth:] if text else []
    return text[: spans[0][0]] if spans else None


def is_bounded(text: str, start: int, end: int) -> bool:
    """Whether the span splits no word or number."""
    return not (_is_inside_token(text, start) or _is_inside_token(text, end))


def _exact_spans(text: str, value: str) -> Iterator[Span]:
    at = -1
    while (at := text.find(value, at + 1)) >= 0:
        yield at, at + len(value)


def _loose_spans(text: str, letters: str) -> Iterator[Span]:
    if len(letters) <= _SHORT:
        pattern = f"[{_SPACE}]*".join(map(re.escape, letters))
        yield from (match.span() for match in re.finditer(pattern, text))
    elif (at := squashed(text).find(letters)) >= 0:
        offsets = [match.start() for match in re.finditer(f"[^{_SPACE}]", text)]
        yield offsets[at], offsets[at + len(letters) - 1] + 1


def _is_inside_token(text: str, at: int) -> bool:
    pair = text[max(at - 1, 0) : at + 1]
    if len(pair) < 2:
        return False
    at_decimal_mark = re.search(r"\d[.,]\d", text[max(at - 2, 0) : at + 2]) is not None
    return pair.isdigit() or at_decimal_mark or (pair.isalpha() and max(pair) < _THAI)
