"""What values look like, whatever they say: an address, a figure with its units, words, or mere signs."""

import math
import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal, NamedTuple

from rapidfuzz.distance import Indel

from studio.values import CURRENCY_SIGNS, DATE

_READ = 200  # Characters that decide a shape.
_ADDRESS_START = 40
_UNIT_LETTERS, _TRAILING_UNIT_LETTERS = 5, 12  # At most so many letters in a figure; more if it opens with no letter.
_CODE = re.compile(r"\b[A-Z]{1,2}(?=-?\d)")  # The letters of "B2" vary as its digits do.
_MINUS = re.compile(f"^[-−](?=[{CURRENCY_SIGNS}])")
_NUMBER = re.compile(r"[-−]?\d+(?:[.,]\d+)*")
_ADDRESS = re.compile(
    r"(?:[a-z]+://|www\.|\.{0,2}/|mailto:|tel:|javascript:|#|\?)\S*$|\S+\.(?:s?html?|php|aspx?|jpe?g|png)\S*$"
)
_DATE_SKELETON = "<date>"
_BESIDE_DATE = 22  # Characters of a weekday and a time.
_CONTACT_SCHEMES = ("mailto:", "tel:")
SIMILARITY = {
    "other_kind": 0.1,
    "other_units": 0.6,  # At most, for figures whose units differ.
    "any_address": 0.6,  # At least.
    "any_words": 0.4,  # At least.
    "same_length": 1.35,  # For words; above 1, so that a small difference in length costs nothing.
    "doubled_length": -0.25,
}


class _Form(NamedTuple):
    kind: Literal["address", "figure", "words", "signs"]
    skeleton: str  # Of a figure: its units and signs. Of an address: its start.
    size: float  # The logarithm of its length.


@dataclass(frozen=True)
class ValueShape:
    """The look of a column, from some of its values."""

    forms: frozenset[_Form]

    @classmethod
    def of(cls, texts: Iterable[str]) -> "ValueShape":
        return cls(frozenset(map(_form, texts)))

    def likeness(self, text: str) -> float:
        """How much the text looks like one of the values, from 0 to 1."""
        form = _form(text)
        return max((_similarity(form, known) for known in self.forms), default=1.0)


def has_digit(text: str) -> bool:
    """Whether the text has a decimal digit, in any script."""
    return re.search(r"\d", text) is not None


def is_figure(text: str) -> bool:
    """Whether the text is a number with at most a unit or a few signs."""
    return _form(text).kind == "figure"


def character_pattern(text: str) -> str:
    """The kinds of a text's characters, without repeats: "$9.9" for "$12.50", "Aa a" for "Oak writing desk"."""
    kinds = "".join(map(_character_kind, text[:_READ]))
    return re.sub(r"(\b\w+)(?: \1\b)+", r"\1", re.sub(r"(.)\1+", r"\1", kinds))


def _character_kind(character: str) -> str:
    if character.isdigit():
        return "9"
    if character.isupper():
        return "A"
    return "a" if character.isalpha() else character


@lru_cache(maxsize=8192)
def _form(text: str) -> _Form:
    size, start = math.log2(len(text) + 4), text[:_READ]
    if _ADDRESS.match(start):
        return _Form("address", re.sub(r"\d+", "9", start[:_ADDRESS_START]), size)
    if _is_date(start):
        return _Form("figure", _DATE_SKELETON, size)
    letters = sum(map(str.isalpha, start))
    if re.search(r"\d", start) and letters <= (_UNIT_LETTERS if start[0].isalpha() else _TRAILING_UNIT_LETTERS):
        skeleton = _NUMBER.sub("9", _CODE.sub("A", _MINUS.sub("", start)))
        return _Form("figure", re.sub(r"s\b", "", skeleton), size)
    return _Form("words" if letters else "signs", "", size)


def _is_date(text: str) -> bool:
    """Whether it is a date, in any spelling, with little else. Its month's name is no unit."""
    found = DATE.search(text) if len(text) < 2 * _BESIDE_DATE else None
    if found is None or not re.search(r"\d{4}|/", found[0]):
        return False
    rest = text.replace(found[0], "")
    return len(rest) <= _BESIDE_DATE and len(re.findall(r"[^\W\d]{3,}", rest)) <= ("," in text[: found.start()])


def _similarity(one: _Form, other: _Form) -> float:
    if one.kind != other.kind or one.skeleton.startswith(_CONTACT_SCHEMES) != other.skeleton.startswith(
        _CONTACT_SCHEMES
    ):
        return SIMILARITY["other_kind"]
    if one.kind in ("words", "signs"):
        by_length = SIMILARITY["same_length"] + SIMILARITY["doubled_length"] * abs(one.size - other.size)
        return max(SIMILARITY["any_words"], min(1.0, by_length))
    if one.skeleton == other.skeleton:
        return 1.0
    shared = Indel.normalized_similarity(one.skeleton, other.skeleton)
    if one.kind == "figure":
        return SIMILARITY["other_units"] * shared
    return SIMILARITY["any_address"] + (1 - SIMILARITY["any_address"]) * shared
