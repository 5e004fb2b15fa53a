"""The pieces from which the patterns of cuts are written."""

import re
from typing import NamedTuple

from studio.model import Step
from studio.values import COMMON_CURRENCY_SIGNS, CURRENCY_SIGNS

NUMBER = r"\d+(?:[.,]\d+| \d{3}\b)*"
# Words that lead to a value, and are no part of it: "by Ann Lee".
LEAD_WORDS = frozenset({"by", "in", "at", "on", "from", "for", "of", "to", "von", "par", "por", "di", "door", "de"})
_TOKEN = re.compile(r"\d+(?:[.,]\d+)*|[^\W\d]+|\s+|.", re.DOTALL)


class Cut(NamedTuple):
    """A pattern whose group is the value, or a piece of such a pattern.

    `features` are pairs of a name and a count; learn/selectors/weights.py says what each costs. `doubt` is that the
    words in the pattern are one record's data, on the scale of a label's doubt.
    """

    pattern: str
    features: tuple[tuple[str, float], ...] = ()
    doubt: float = 0.0

    @property
    def step(self) -> Step:
        return Step(do="cut", pattern=self.pattern)


def piece(pattern: str, doubt: float = 0.0, **features: float) -> Cut:
    """Return a piece of a pattern, with the features that it has."""
    return Cut(pattern, tuple((name, count) for name, count in features.items() if count), doubt)


def joined(first: Cut, second: Cut) -> Cut:
    """Return one piece followed by another."""
    return Cut(first.pattern + second.pattern, first.features + second.features, first.doubt + second.doubt)


def tokens_of(text: str) -> list[str]:
    """Return the text's numbers, words, runs of white space and single signs."""
    return _TOKEN.findall(text)


def generalised(token: str) -> str:
    """Return a pattern for any white space, any number or any currency sign; for another token, for just that one."""
    if token.isspace():
        return r"\n" if token == "\n" else r"\s+"
    if token[0].isdigit():
        return r"\d[\d.,]*(?<=\d)"
    return any_currency(token) if token in CURRENCY_SIGNS else escaped(token)


def any_currency(sign: str) -> str:
    """Return a short pattern for this currency sign and the usual ones."""
    return f"[{COMMON_CURRENCY_SIGNS}]" if sign in COMMON_CURRENCY_SIGNS else f"[{COMMON_CURRENCY_SIGNS}{sign}]"


def escaped(text: str) -> str:
    """Return a pattern for exactly this text. People read it, and `re.escape` also escapes spaces and dashes."""
    return re.sub(r"[\\^$.|?*+()\[\]{}]", r"\\\g<0>", text).replace("\n", r"\n")


def singular(word: str) -> str:
    """Return "page" for "pages", so that a rule also takes "1 page"."""
    return word.removesuffix("s") if len(word) > 3 else word
