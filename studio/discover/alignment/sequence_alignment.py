"""Progressive alignment of the records' tokens, so that each value falls into its own column.

The fullest record makes the first columns. Each further record is matched against the columns so far by dynamic
programming, and a token that fits none gets a new one.

    <h3> <span.price> <span.old>         three columns
    <h3> <span.new> <span.price>         `span.new` adds a fourth, before the price
"""

from collections import Counter
from collections.abc import Sequence

from studio.discover.alignment.tokens import Token, Tokens
from studio.discover.alignment.weights import FIT, SPARSE_COLUMN

_SIMPLE_SIGNATURE = 2  # Parts: one path and one class.
_COMPARED = 4  # The commonest tokens of a column stand for it.
_PAIRS = 50_000  # Of pieces, compared for one set of siblings. Past its share, a record is lined up from the left.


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
    """Whether they are table rows with the same number of cells, which need no guessing."""
    return len(set(map(len, sequences))) == 1 and all(
        token.tag in ("td", "th") for tokens in sequences for token in tokens
    )


def _add(columns: list[Counter[Token]], tokens: Tokens, weight: int, pairs: int) -> list[Counter[Token]]:
    """Put each token in its column, and return those columns. One that fits none gets a new one after the last."""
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
    """The token's mean fit with those in the column; 0 where it cannot stand there."""
    if next(iter(column)).tag != token.tag:
        return 0
    fits = [(_pair_fit(other, token), count) for other, count in column.most_common(_COMPARED)]
    total = sum(count for _, count in fits)
    return max(0, sum(fit * count for fit, count in fits) / total) * (1 - SPARSE_COLUMN / total)


def _pair_fit(one: Token, other: Token) -> float:
    """How well two tokens of one tag fit into one column, by the weights of `FIT`."""
    if one.label != other.label:
        if one.label and other.label:
            return FIT["other_label"]
        return FIT["one_label_same_classes" if one.classes and one.classes == other.classes else "one_label"]
    if one.tag == "br":
        return FIT["line_break"]
    classes = _overlap(frozenset(one.classes), frozenset(other.classes))
    if not classes and _is_told_by_classes(one, other):
        return FIT["other_classes_same_content"] if len(one.shape & other.shape) > _SIMPLE_SIGNATURE else 0
    fit = FIT["same_tag"] + FIT["shared_classes"] * classes + FIT["shared_signature"] * _overlap(one.shape, other.shape)
    if one.look == other.look:
        fit += FIT["same_look"]
    if one.label:
        fit += FIT["same_label"]
    return fit


def _is_told_by_classes(one: Token, other: Token) -> bool:
    """Whether unlike classes mean unlike fields. On cells and rows they are mostly stripes."""
    return one.tag not in ("td", "tr") and (bool(one.classes and other.classes) or len(one.shape) <= _SIMPLE_SIGNATURE)


def _overlap(one: frozenset[object], other: frozenset[object]) -> float:
    return 1 if one == other else len(one & other) / len(one | other)
