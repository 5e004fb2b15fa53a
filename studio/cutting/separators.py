"""The separators between several values in each text of a column.

size 3 kB - 4 May 2020
size 12 kB - 9 June 2021        " - "
"""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import takewhile

from studio.cutting.affixes import NEARLY_ALL, is_column_of_short_texts, shared_words
from studio.cutting.parts import Part, whole_literal
from studio.features import ends_with_colon, without_colon
from studio.values import COLON, LABEL_WORD

_SEPARATOR = re.compile(
    r"(?<!\S)(?:--?|[–—/~])(?!\S)"
    r"|[|·•∙;()\[\]]"
    r"|(?<=\d),(?=\s(?!\d{4}\b|\d\d?:))"  # A comma also stands in names, so only after a figure, and not in a date.
    rf"|\b{LABEL_WORD}{COLON}(?![/\d])"  # A label.
)
_MOST = 0.8  # The share of the texts that must have the separators equally often, and in one order.
_CHOSEN = 20


def proposed_separators(texts: Sequence[str], only_labels: bool = False) -> tuple[str, ...]:
    """Return the signs and labels that nearly all the texts have, equally often and in one order."""
    if not is_column_of_short_texts(texts):
        return ()
    found = [[_with_spaces(sign) for sign in _SEPARATOR.findall(text)] for text in texts]
    if only_labels:
        found = [list(filter(ends_with_colon, signs)) for signs in found]
    steady = {sign for sign in set().union(*found) if _is_steady([signs.count(sign) for signs in found])}
    [(usual, count)] = Counter(tuple(sign for sign in signs if sign in steady) for signs in found).most_common(1)
    if count < _MOST * len(texts) or (only_labels and len(usual) < 2):
        return ()
    return tuple(_whole_label(sign, usual[:at].count(sign), texts) for at, sign in enumerate(usual))


def chosen_separators(texts: Sequence[str], allowed: Sequence[str]) -> tuple[str, ...]:
    """Return the user's separators in the order in which most texts have them; none if under half have any."""
    longest_first = sorted(allowed, key=len, reverse=True)
    any_of = re.compile("|".join(f"({whole_literal(separator)})" for separator in longest_first) or "(?!)")
    found = [tuple(longest_first[(match.lastindex or 1) - 1] for match in any_of.finditer(text)) for text in texts]
    found = [separators for separators in found if separators]
    if not found or 2 * len(found) < len(texts):
        return ()
    [(usual, _)] = Counter(found).most_common(1)
    return usual[:_CHOSEN]


def parts_at(separators: Sequence[str]) -> list[Part]:
    """Return the parts before, between and after these separators."""
    labels = ["", *map(_label_in, separators)]
    return [Part(tuple(separators[:at]), end, label=labels[at]) for at, end in enumerate((*separators, None))]


def _with_spaces(sign: str) -> str:
    if sign[0] in "-–—/~":
        return f" {sign} "
    return ", " if sign == "," else sign


def _is_steady(counts: list[int]) -> bool:
    """Whether a separator that the texts have so many times each is part of their template."""
    [(usual, times)] = Counter(counts).most_common(1)
    return usual > 0 and times >= _MOST * len(counts) and sum(map(bool, counts)) >= NEARLY_ALL * len(counts)


def _whole_label(separator: str, earlier: int, texts: Sequence[str]) -> str:
    """Return "Our Price:" for "Price:": with the words that always come before it, from a capital on.

    `earlier` is how often the same separator stands before this one.
    """
    if not _label_in(separator):
        return separator
    befores = (pieces[earlier].split()[-3:] for text in texts if len(pieces := text.split(separator)) > earlier + 1)
    words = shared_words([[*before[::-1], ""] for before in befores])
    words = list(takewhile(lambda word: word[0].isalpha() and not word.endswith((":", ",", ";")), words))
    while words and not words[-1][0].isupper():
        words.pop()
    return " ".join([*words[::-1], separator])


def _label_in(separator: str) -> str:
    is_label = any(map(str.isalpha, separator)) and ends_with_colon(separator.rstrip())
    return without_colon(separator) if is_label else ""
