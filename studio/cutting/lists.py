"""A list of example values inside one text, such as "Tags: oak, pine and elm"."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from studio.cutting.patterns import escaped, generalised, tokens_of
from studio.cutting.spans import Span, spans_of
from studio.model import Step

_SEPARATORS = 3  # Different ones in one list.
_LONGEST_SEPARATOR = 12
_BARE_SEPARATORS = (",", ";", "|", "、")  # These separate with or without spaces.


class ListInText(NamedTuple):
    text: str  # From its first item to its last.
    step: Step  # Which splits that text.


def list_in(text: str, items: Sequence[str]) -> ListInText | None:
    """Return the list, if the text has the items in this order with only separators between them."""
    spans = _in_order(text, items)
    gaps = dict.fromkeys(text[end:start] for (_, end), (start, _) in pairwise(spans))
    if not 0 < len(gaps) <= _SEPARATORS or not all(map(_is_separator, gaps)):
        return None
    patterns = dict.fromkeys(_separator_pattern(gap) for gap in sorted(gaps, key=len, reverse=True))
    return ListInText(text[spans[0][0] : spans[-1][1]], Step(do="split", pattern="|".join(patterns)))


def _in_order(text: str, items: Sequence[str]) -> list[Span]:
    """Return a span for each item, or none if one is missing."""
    spans, at = [], 0
    for item in items:
        found = spans_of(text[at:], item)
        if not found:
            return []
        start, end = found[0]
        spans.append((at + start, at + end))
        at += end
    return spans


def _is_separator(gap: str) -> bool:
    return 0 < len(gap) <= _LONGEST_SEPARATOR and not re.search(r"\w{4}|[<>]", gap)


def _separator_pattern(gap: str) -> str:
    if gap.strip() in _BARE_SEPARATORS:
        return escaped(gap.strip())
    return "".join(map(generalised, tokens_of(gap)))
