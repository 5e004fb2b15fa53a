"""Ways to say how alike two texts, names or columns of values are, each from 0 to 1."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Mapping
from functools import lru_cache

from rapidfuzz import fuzz

from studio.features import character_pattern, split_words
from studio.fields.weights import MENTION
from studio.model.masks import digest_of, is_mask, shape_of

Bag = Mapping[str, float]
_STEM = 7  # Letters; enough to tell "describe" from "descend", and to pass over most endings.
_ENDING = re.compile(r"(?<=...)(?<!s)s$")
# Names that pages use for the same thing.
_SYNONYMS = (
    "title name headline heading",
    "description desc summary abstract excerpt intro introduction teaser snippet overview",
    "author byline writer creator by",
    "price cost",
    "image img photo picture thumbnail thumb",
    "link url href",
    "date published posted time",
    "instruction direction step method preparation",
    "phone telephone tel",
    "brand manufacturer",
    "rating star score",
    "availability stock",
)
_CANONICAL = {word[:_STEM]: line.split()[0][:_STEM] for line in _SYNONYMS for word in line.split()}

_pattern_of = lru_cache(maxsize=8192)(character_pattern)  # Each text is compared with many properties.


@lru_cache(maxsize=8192)
def words_of(name: str) -> frozenset[str]:
    """The stems in a name, a class or a label, however they are joined."""
    return frozenset(_ENDING.sub("", word)[:_STEM] for word in split_words(name) if len(word) > 1)


@lru_cache(maxsize=8192)
def meanings_of(name: str) -> frozenset[str]:
    """Its stems, with one word for each set of synonyms."""
    return frozenset(_CANONICAL.get(word, word) for word in words_of(name))


@lru_cache(maxsize=8192)
def mentions(name: str, text: str) -> float:
    """How much of the name the text has. A synonym counts for less than the word itself."""
    if not (words := words_of(name)):
        return 0.0
    alike = len(meanings_of(name) & meanings_of(text)) / len(meanings_of(name))
    return MENTION["word"] * len(words & words_of(text)) / len(words) + MENTION["meaning"] * alike


def same_label(first: str, second: str) -> float:
    """How alike two labels are in their letters. The first may be a mask, which either fits or does not."""
    if is_mask(first):
        return digest_of(first) == digest_of(second) and _outline(first) == _outline(second)
    one, other = ("".join(filter(str.isalpha, text)).casefold() or text for text in (first, second))
    return max(fuzz.ratio(one, other) / 50 - 1, 0) if one and other else 0.0


def _outline(label: str) -> str:
    """An x for each of its letters; with no letters, its shape."""
    shape = shape_of(label)
    return "x" * sum(map(str.isalpha, shape)) or shape


def trigrams(texts: Iterable[str]) -> Bag:
    """The runs of three characters in the texts.

    Each counts once for a text, so what all of them share stands out: a unit, a label, the start of an address.
    """
    ends = (f"^{text[:80]}$".casefold() for text in texts)
    return Counter(gram for text in ends for gram in {text[at : at + 3] for at in range(len(text) - 2)})


def spellings(texts: Iterable[str]) -> Bag:
    """The runs of three in the texts' patterns of characters."""
    ends = (f"^{_pattern_of(text)}$" for text in texts)
    return Counter(gram for text in ends for gram in {text[at : at + 3] for at in range(len(text) - 2)})


def cosine(first: Bag, second: Bag) -> float:
    shared = sum(first[word] * second[word] for word in first.keys() & second.keys())
    return shared / (math.hypot(*first.values()) * math.hypot(*second.values())) if shared else 0.0


def ratio(first: float, second: float) -> float:
    """The smaller over the larger; 0 if either is 0."""
    return min(first, second) / max(first, second) if first and second else 0.0
