"""Sequences of pieces, lined up against the fullest, so that each value falls into its own column."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from studio.features import Signature

_PAIRS = 50_000  # Of pieces, compared for one set of siblings. Past its share, a record is lined up from the left.


class Token(NamedTuple):
    """What is compared of a piece."""

    tag: str
    classes: tuple[str, ...] = ()
    shape: Signature = frozenset()
    label: str = ""  # Pieces with different labels are never one column.
    look: str = ""  # Its text where many records have the same, else the sort of text that it is.


Tokens = tuple[Token, ...]


def align(sequences: Sequence[Tokens], first: Sequence[Tokens] = ()) -> tuple[int, dict[Tokens, list[int]]]:
    """The number of columns, and for each sequence the column of each of its pieces. `first` lead the way."""
    counts = Counter(sequences)
    if len(counts) == 1 or _are_cells(list(counts)):
        width = len(sequences[0])
        return width, {tokens: list(range(width)) for tokens in counts}
    lengths = Counter(map(len, sequences))
    fullest = sorted(counts, key=lambda tokens: (lengths[len(tokens)] > 1, len(tokens), counts[tokens]), reverse=True)
    columns: list[Counter[Token]] = []
    chosen = {}
    for tokens in dict.fromkeys([*first, *fullest]):
        chosen[tokens] = _add(columns, tokens, counts[tokens], _PAIRS // len(counts))
    places = {id(column): at for at, column in enumerate(columns)}
    return len(columns), {tokens: [places[id(column)] for column in own] for tokens, own in chosen.items()}


def _are_cells(sequences: list[Tokens]) -> bool:
    """Rows of a table with the same number of cells need no guessing."""
    return len(set(map(len, sequences))) == 1 and all(
        token.tag in ("td", "th") for tokens in sequences for token in tokens
    )


def _add(columns: list[Counter[Token]], tokens: Tokens, weight: int, pairs: int) -> list[Counter[Token]]:
    """Put each piece in its column; one that fits none gets a new column after that of the piece before it."""
    matched = _matches(columns, tokens) if len(columns) * len(tokens) <= pairs else _from_left(columns, tokens)
    own, added, at = [], 0, 0
    for number, token in enumerate(tokens):
        if number in matched:
            at = matched[number] + added
        else:
            columns.insert(at, Counter())
            added += 1
        columns[at][token] += weight
        own.append(columns[at])
        at += 1
    return own


def _from_left(columns: list[Counter[Token]], tokens: Tokens) -> dict[int, int]:
    return {at: at for at, (column, token) in enumerate(zip(columns, tokens, strict=False)) if _fit(column, token) > 0}


def _matches(columns: list[Counter[Token]], tokens: Tokens) -> dict[int, int]:
    """The pairs in order with the greatest total fit; among equals, the leftmost."""
    fits = [[_fit(column, token) for column in columns] for token in tokens]
    best = [[0.0] * (len(columns) + 1) for _ in range(len(tokens) + 1)]
    for i in reversed(range(len(tokens))):
        for j in reversed(range(len(columns))):
            best[i][j] = max(best[i + 1][j], best[i][j + 1], best[i + 1][j + 1] + fits[i][j])
    matched, i, j = {}, 0, 0
    while i < len(tokens) and j < len(columns):
        if fits[i][j] > 0 and best[i][j] == best[i + 1][j + 1] + fits[i][j]:
            matched[i] = j
            i, j = i + 1, j + 1
        elif best[i][j] == best[i][j + 1]:
            j += 1
        else:
            i += 1
    return matched


def _fit(column: Counter[Token], token: Token) -> float:
    if next(iter(column)).tag != token.tag:
        return 0
    fits = [(_likeness(other, token), count) for other, count in column.most_common(4)]
    total = sum(count for _, count in fits)
    # Of two columns that fit alike, the fuller is the likelier.
    return max(0, sum(fit * count for fit, count in fits) / total) * (1 - 0.1 / total)


def _likeness(one: Token, other: Token) -> float:
    if one.label != other.label:
        return -1 if one.label and other.label else -0.1 + 0.3 * (bool(one.classes) and one.classes == other.classes)
    if one.tag == "br":
        return 0.5
    classes = _overlap(frozenset(one.classes), frozenset(other.classes))
    if not classes and one.tag not in ("td", "tr") and ((one.classes and other.classes) or len(one.shape) <= 2):
        return 0.1 if len(one.shape & other.shape) > 2 else 0
    return 0.2 + classes + _overlap(one.shape, other.shape) + (one.look == other.look) + bool(one.label)


def _overlap(one: frozenset[object], other: frozenset[object]) -> float:
    return 1 if one == other else len(one & other) / len(one | other)
