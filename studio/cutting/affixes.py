"""The fixed words before and after the values of a column.

by Ann Lee
by Tom Roe        "by"
"""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from rapidfuzz.distance import Prefix

from studio.cutting.parts import Part
from studio.cutting.patterns import LEAD_WORDS
from studio.features import ends_with_colon, split_label
from studio.values import CURRENCY_SIGNS

NEARLY_ALL = 0.9  # The share of the texts that must have a separator or a fixed word.
_LABELLED = 0.6  # The share that must start with the same label.
_PROSE = 400  # Characters.
_WORDS = re.compile(r"\s*(?:[^\W\d]+|\d+(?:[.,:/-]\d+)*|\S)")  # Each with the white space before it.


def is_column_of_short_texts(texts: Sequence[str]) -> bool:
    """Whether there are enough texts to tell what is fixed in them, and none is prose."""
    return len(texts) >= 3 and max(map(len, texts)) <= _PROSE


def _shared_affixes(texts: Sequence[str]) -> tuple[list[str], list[str]]:
    """Return the words and signs with which nearly all the texts start, and those with which they end."""
    rows = [_WORDS.findall(text) for text in texts]
    start = shared_words(rows)
    return start, shared_words([row[len(start) :][::-1] for row in rows])[::-1]


def shared_words(rows: list[list[str]]) -> list[str]:
    """Return the words with which nearly all the rows start. A figure, and a row's last word, are always data."""
    shared: list[str] = []
    while True:
        at = len(shared)
        [(word, count)] = Counter(row[at].strip() if len(row) > at + 1 else "" for row in rows).most_common(1)
        if not word or word[0].isdigit() or count < NEARLY_ALL * len(rows):
            return shared
        shared.append(next(row[at] for row in rows if len(row) > at and row[at].strip() == word))


def without_label(part: Part, texts: Sequence[str]) -> Part:
    """Return the part less the label, such as "Price:", with which most of its texts start."""
    [(label, count)] = Counter(map(written_label, texts)).most_common(1)
    if not label or count < max(2, _LABELLED * len(texts)):
        return part
    return replace(part, prefix=label, label=part.label or label)


def written_label(text: str) -> str:
    """Return the label with which the text starts, with its colon; an empty text if it has none."""
    _, value = split_label(text)
    return text[: len(text) - len(value)].strip()


def without_fixed_words(part: Part, texts: Sequence[str]) -> Part:
    """Return the part less what nearly all its texts start and end with.

    Around a figure anything may go but a currency or a minus sign. Around words, only signs and leads such as "by".
    """
    if not is_column_of_short_texts(texts) or any(text.startswith(("http", "www.", "/")) for text in texts):
        return part
    start, end = _shared_affixes(texts)
    prefix, suffix = "".join(start).strip(), "".join(end).strip()
    if not _are_figures(texts, len(start), len(end)):
        prefix = prefix if _is_lead(start) or _is_signs(prefix) else ""
        suffix = suffix if _is_signs(suffix) and suffix not in (".", "...", "…") else ""
    is_minus = prefix.endswith("-") and not texts[0].startswith(" ", len(prefix))
    if is_minus or any(sign in prefix + suffix for sign in CURRENCY_SIGNS):
        return part
    return replace(part, prefix=prefix, suffix=suffix, label=part.label or _words_in(prefix) or _words_in(suffix))


def trimmers(texts: Sequence[str]) -> Iterator[Callable[[str], str]]:
    """Yield functions that take from a text what all of these start with, end with, or both. Equal ones lose a label.

    Any whole words may go, since the caller compares each outcome with values that it knows.
    """
    if len(set(texts)) == 1:
        prefix, suffix = written_label(texts[0]), ""
    else:
        prefix = re.sub(rf"[\w'’.,{CURRENCY_SIGNS}-]*$", "", _shared_start(texts))
        suffix = re.sub(r"[\w'’.,]*$", "", _shared_start([text[::-1] for text in texts]))[::-1]
    for start, end in sorted({(prefix, ""), ("", suffix), (prefix, suffix)} - {("", "")}):
        yield partial(_trimmed, start, end)


def _shared_start(texts: Sequence[str]) -> str:
    first, last = min(texts), max(texts)
    return first[: Prefix.similarity(first, last)]


def _trimmed(prefix: str, suffix: str, text: str) -> str:
    return text.removeprefix(prefix).removesuffix(suffix)


def _are_figures(texts: Sequence[str], before: int, after: int) -> bool:
    """Whether each text is one figure, less so many words before and after it."""
    rows = map(_WORDS.findall, texts)
    cores = ("".join(row[before : len(row) - after]).strip() for row in rows)
    return all(core[0].isdigit() and " " not in core for core in cores if core)


def _is_lead(words: list[str]) -> bool:
    last = words[-1].strip() if words else ""
    return ends_with_colon(last) or (len(words) <= 2 and last.lower() in LEAD_WORDS)


def _is_signs(text: str) -> bool:
    return not any(map(str.isalnum, text))


def _words_in(text: str) -> str:
    return " ".join(re.findall(r"[^\W\d_]{3,}", text))
