"""Lists inside records: units of siblings that repeat, more often in one record than in another."""

from collections import Counter, defaultdict
from functools import lru_cache
from itertools import pairwise

from studio.discover.alignment.pieces import Piece
from studio.discover.alignment.repeats import tandem_repeats
from studio.discover.alignment.sequences import Token, Tokens
from studio.discover.alignment.slot import REPEAT
from studio.features import TEXT

Symbol = tuple[str, tuple[str, ...], str]
Unit = tuple[Symbol, ...]

_LONGEST_UNIT = 6  # Siblings.
_MOST_LISTS = 5  # Among one set of siblings.
_MANY = 8  # So many copies are a list even where every record has as many.


def fold_repeats(
    pieces: dict[int, list[Piece]], tokens: dict[int, Tokens], rounds: int = _MOST_LISTS
) -> dict[int, Tokens]:
    """Make each stretch of copies one piece, in place, and give the signs to match."""
    symbols = {row: tuple((token.tag, token.classes[:1], token.label) for token in row) for row in set(tokens.values())}
    unit = _best_unit(Counter(symbols[row] for row in tokens.values()), list(symbols)) if rounds else None
    if unit is None:
        return tokens
    for number, row in pieces.items():
        if starts := _copies(symbols[tokens[number]], unit):
            start, end = starts[0], starts[-1]
            copies = [[node for piece in row[a:b] for node in piece.nodes] for a, b in pairwise(starts)]
            nodes = [node for copy in copies for node in copy]
            lines = {tag for tag, _, _ in unit} == {TEXT, "br"}  # These are one text.
            row[start:end] = [Piece(TEXT, nodes) if lines else Piece(REPEAT, nodes, copies)]
            token = Token(TEXT, look="long") if lines else Token(REPEAT, (repr(unit),))
            tokens[number] = (*tokens[number][:start], token, *tokens[number][end:])
    return fold_repeats(pieces, tokens, rounds - 1)


def _best_unit(rows: Counter[Unit], tokens: list[Tokens]) -> Unit | None:
    """Of the units that are lists, the one that covers most; so an outer repeat goes before those inside it."""
    covered: dict[Unit, int] = {}
    for unit in dict(Counter(unit for row in rows for unit in _units(row)).most_common(2 * _MOST_LISTS)):
        counts: Counter[int] = Counter()
        for row, weight in rows.items():
            if starts := _copies(row, unit):
                counts[len(starts) - 1] += weight
                covered[unit] = covered.get(unit, 0) + weight * (starts[-1] - starts[0])
        if not _is_list(unit, counts, tokens):
            covered.pop(unit, None)
    return max(covered, key=lambda unit: (covered[unit], -len(unit)), default=None)


@lru_cache(maxsize=1024)
def _units(row: Unit) -> list[Unit]:
    if len(set(row)) == len(row):
        return []
    units = (row[found.start : found.start + found.period] for found in tandem_repeats(row, _LONGEST_UNIT))
    units = (unit[1:] + unit[:1] if unit[0][0] == "br" else unit for unit in units)
    return [unit for unit in units if unit[0][0] != "br" and not {tag for tag, _, _ in unit} & {REPEAT, "td", "th"}]


def _copies(row: Unit, unit: Unit) -> list[int]:
    """The edges of the copies in the longest stretch of them. A copy has the unit's head, and may lack other parts."""
    best: list[int] = []
    edges: list[int] = []
    for at, symbol in enumerate((*row, None)):
        if symbol == unit[0]:
            edges.append(at)
        elif edges and symbol not in unit:
            best, edges = max(best, [*edges, at], key=len), []
    return best


def _is_list(unit: Unit, counts: Counter[int], tokens: list[Tokens]) -> bool:
    """Two or three like siblings may also be different fields, of which one is optional."""
    tag, classes, _ = unit[0]
    most = max(counts, default=0)
    if most < 2 or unit.count(unit[0]) > 1 or unit == ((TEXT, (), ""),):
        return False
    if tag is TEXT and {other for other, _, _ in unit} != {TEXT, "br"}:
        return False
    heads = [[token for token in row if (token.tag, token.classes[:1]) == (tag, classes)] for row in tokens]
    likeness = _likeness(heads)
    paths = min(sum(part > 0 for part in token.shape) for row in heads for token in row)
    is_marked = paths > 1 or bool(classes) or tag in ("li", "tr", "dt", "img")
    varies = most >= _MANY or len(counts) >= 3 or (len(counts) == 2 and is_marked)
    return likeness >= 0.6 if varies else paths > 1 and most + paths >= 5 and likeness >= 0.75


def _likeness(rows: list[list[Token]]) -> float:
    """From 0 to 1: how far the first of each record's copies is made like the others."""
    places: dict[bool, Counter[int]] = defaultdict(Counter)
    for row in rows:
        for at, token in enumerate(row):
            places[at == 0].update(token.shape)
    firsts, others = places[True], places[False]
    scale = firsts.total() / (others.total() or 1)
    return sum(min(count, others[part] * scale) for part, count in firsts.items()) / firsts.total() if firsts else 1
