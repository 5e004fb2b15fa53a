"""What values look like, whatever they say."""

import math
import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from rapidfuzz.distance import Indel

_SEEN = 200  # Characters that decide a shape.
_CODE = re.compile(r"\b[A-Z]{1,2}(?=-?\d)")  # The letters of "B2" vary as its digits do.
_MINUS = re.compile(r"^[-−](?=[$€£¥₹])")
_ADDRESS = re.compile(
    r"(?:[a-z]+://|www\.|\.{0,2}/|mailto:|tel:|javascript:|#|\?)\S*$|\S+\.(?:s?html?|php|aspx?|jpe?g|png)\S*$"
)


def shape_of(text: str) -> str:
    """ "$9.9" for "$12.50", "Aa a" for "Oak writing desk"."""
    classes = ("9" if c.isdigit() else "A" if c.isupper() else "a" if c.isalpha() else c for c in text[:_SEEN])
    return re.sub(r"(\b\w+)(?: \1\b)+", r"\1", re.sub(r"(.)\1+", r"\1", "".join(classes)))


class _Form(NamedTuple):
    kind: str
    skeleton: str  # Of a figure: its units and signs. Of an address: its start.
    size: float


@lru_cache(maxsize=8192)
def _form(text: str) -> _Form:
    size, start = math.log2(len(text) + 4), text[:_SEEN]
    if _ADDRESS.match(start):
        return _Form("address", re.sub(r"\d+", "9", start[:40]), size)
    letters = sum(map(str.isalpha, start))
    if re.search(r"\d", start) and (letters <= 5 or (letters <= 12 and not start[0].isalpha())):
        coded = _CODE.sub("A", _MINUS.sub("", start))
        return _Form("figure", re.sub(r"s\b", "", re.sub(r"[-−]?\d+(?:[.,]\d+)*", "9", coded)), size)
    return _Form("words" if letters else "signs", "", size)


@dataclass(frozen=True)
class Shape:
    """The look of a column, from some of its values."""

    forms: frozenset[_Form]

    @classmethod
    def of(cls, texts: Iterable[str]) -> "Shape":
        return cls(frozenset(map(_form, texts)))

    def likeness(self, text: str) -> float:
        """From 0 to 1: how much the text looks like one of them."""
        form = _form(text)
        return max((_likeness(form, known) for known in self.forms), default=1.0)


def _likeness(one: _Form, other: _Form) -> float:
    if one.kind != other.kind:
        return 0.1
    if one.kind == "figure":
        return (
            1.0 if one.skeleton == other.skeleton else 0.6 * Indel.normalized_similarity(one.skeleton, other.skeleton)
        )
    if one.kind == "address":
        if one.skeleton.startswith(("mailto:", "tel:")) != other.skeleton.startswith(("mailto:", "tel:")):
            return 0.1
        return 0.6 + 0.4 * Indel.normalized_similarity(one.skeleton, other.skeleton)
    return max(0.4, min(1.0, 1.35 - 0.25 * abs(one.size - other.size)))


def is_figure(text: str) -> bool:
    """A number with at most a unit or a few signs."""
    return _form(text).kind == "figure"
