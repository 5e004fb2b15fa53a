"""Masks, which stand for scraped texts in a wrapper file: `Quillon, 42` is written as `~Xxxxxxx, 00~` and a digest.

The shape shows what kind of value it was. The digest lets the same text be known again, and tells little to someone who
guesses: it covers no digit, so no number can be tried out, and it has 8 bits, so one guess in 256 fits by chance.
"""

import re
import unicodedata
from collections.abc import Iterable
from zlib import crc32

from studio.lazy import lazy_regex

_MASK = lazy_regex(r"~((?:[Xx0_]|\W)*)~([0-9a-f]{2})?")
_FEWEST_LETTERS = 4  # With fewer, the digest would narrow the text down to a few spellings.


def masked(text: str) -> str:
    """The mask of a text. An empty text, and one that is a mask already, stay as they are."""
    return text if not text or is_mask(text) else f"~{shape_of(text)}~{digest_of(text)}"


def is_mask(text: str) -> bool:
    return text.startswith("~") and bool(_MASK.fullmatch(text))


def shape_of(text: str) -> str:
    """The text with X, x and 0 for its capitals, other letters and digits; of a mask, the shape in it."""
    if is_mask(text):
        return text[1:].rpartition("~")[0]
    return text.translate(_STAND_INS)


def digest_of(text: str) -> str:
    """Two hex digits for the letters of a text or a mask, whatever their case; empty if there are too few."""
    if is_mask(text):
        return text.rpartition("~")[2]
    letters = "".join(filter(str.isalpha, text))
    return f"{crc32(letters.casefold().encode()) & 0xFF:02x}" if len(letters) >= _FEWEST_LETTERS else ""


def shown(remembered: str) -> str:
    """A remembered text for people to read, or to be measured: itself, or the shape in its mask."""
    return shape_of(remembered) if is_mask(remembered) else remembered


def matches(remembered: str, text: str) -> bool:
    """Whether a remembered text, readable or masked, may be this text."""
    return remembered == (masked(text) if is_mask(remembered) else text)


def find(remembered: str, text: str) -> str | None:
    """The first whole words of `text` that may be the remembered text."""
    wanted, searched = (shape_of(remembered), shape_of(text)) if is_mask(remembered) else (remembered, text)
    if not wanted or wanted not in searched:
        return None
    spans = (found.span(1) for found in re.finditer(rf"(?<!\w)(?=({re.escape(wanted)})(?!\w))", searched))
    return next((text[start:end] for start, end in spans if matches(remembered, text[start:end])), None)


def unmasked(remembered: Iterable[str], texts: Iterable[str]) -> list[str]:
    """The remembered texts, each mask as the one of `texts` that it fits. One that fits none or several is left out."""
    remembered = list(remembered)
    fitting: dict[str, set[str]] = {one: set() for one in remembered if is_mask(one)}
    if fitting:
        for text in texts:
            fitting.get(masked(text), set()).add(text)
    options = (fitting.get(one, {one}) for one in remembered)
    return [text for own in options if len(own) == 1 for text in own]


def _stand_in(character: str) -> str:
    if character.isalpha():
        return "X" if character.isupper() else "x"
    if character.isalnum():
        return "0"
    category = unicodedata.category(character)
    is_layout = character.isascii() or category[0] in "PZ" or category == "Sc"  # Punctuation, spaces and currencies.
    return character if is_layout else "*"


class _StandIns(dict[int, str]):
    """A table for `str.translate` that is filled as characters are met."""

    def __missing__(self, code: int) -> str:
        return self.setdefault(code, _stand_in(chr(code)))


_STAND_INS = _StandIns()
