"""Lists inside records: units of siblings that repeat, more often in one record than in another.

    <p><a class="tag">oak</a> <a class="tag">desk</a> <a class="tag">used</a></p>
    <p><a class="tag">pine</a></p>

Every tandem repeat in a record's tokens is a candidate unit. The one that covers most is folded into a single piece,
and the search begins again.
"""

from collections import Counter
from functools import lru_cache
from itertools import pairwise
from statistics import fmean

from studio.discover.alignment import weights
from studio.discover.alignment.pieces import Piece, Pieces
from studio.discover.alignment.slot import REPEAT
from studio.discover.alignment.tandem_repeats import tandem_repeats
from studio.discover.alignment.tokens import AMOUNT, Token, Tokens
from studio.features import TEXT, is_state

Symbol = tuple[str, tuple[str, ...], str]  # A token's tag, first class and label.
Symbols = tuple[Symbol, ...]

_LONGEST_UNIT = 6  # Siblings.
_MOST_LISTS = 5  # Among one set of siblings.
_MANY = 8  # So many copies are a list even where every record has as many.
_RICH_COPIES = 5  # Copies and paths in a copy, together: so many are a list too.
_NEVER_IN_UNIT = frozenset({REPEAT, "td", "th"})


def fold_repeats(pieces: Pieces, tokens: dict[int, Tokens]) -> dict[int, Tokens]:
    """Make each stretch of copies one piece, in place, and return the tokens to match."""
    for _ in range(_MOST_LISTS):
        symbols = {row: _symbols(row) for row in set(tokens.values())}
        unit = _best_unit(Counter(symbols[row] for row in tokens.values()), list(symbols))
        if unit is None:
            break
        for number, row in pieces.items():
            if edges := _copy_edges(symbols[tokens[number]], unit):
                piece, token = _folded(row, edges, unit)
                row[edges[0] : edges[-1]] = [piece]
                tokens[number] = (*tokens[number][: edges[0]], token, *tokens[number][edges[-1] :])
    return tokens


def _symbols(row: Tokens) -> Symbols:
    return tuple((token.tag, token.classes[:1], token.label) for token in row)


def _folded(row: list[Piece], edges: list[int], unit: Symbols) -> tuple[Piece, Token]:
    copies = [[node for piece in row[start:end] for node in piece.nodes] for start, end in pairwise(edges)]
    nodes = [node for copy in copies for node in copy]
    if _is_line(unit):  # Lines are one text.
        return Piece(TEXT, nodes), Token(TEXT, look="long")
    return Piece(REPEAT, nodes, copies), Token(REPEAT, (repr(unit),))


def _is_line(unit: Symbols) -> bool:
    return {tag for tag, _, _ in unit} == {TEXT, "br"}


def _best_unit(rows: Counter[Symbols], tokens: list[Tokens]) -> Symbols | None:
    """Of the units that are lists, the one that covers most; so an outer repeat goes before those inside it."""
    covered: dict[Symbols, int] = {}
    for unit, _ in Counter(unit for row in rows for unit in _units(row)).most_common(2 * _MOST_LISTS):
        records_by_copies: Counter[int] = Counter()
        siblings = 0
        for row, records in rows.items():
            if edges := _copy_edges(row, unit):
                records_by_copies[len(edges) - 1] += records
                siblings += records * (edges[-1] - edges[0])
        if _is_list(unit, records_by_copies, tokens):
            covered[unit] = siblings
    return max(covered, key=lambda unit: (covered[unit], -len(unit)), default=None)


@lru_cache(maxsize=1024)
def _units(row: Symbols) -> list[Symbols]:
    """The units that repeat in a row. A line break ends a unit, and never starts one."""
    if len(set(row)) == len(row):
        return []
    units = []
    for repeat in tandem_repeats(row, _LONGEST_UNIT):
        unit = row[repeat.start : repeat.start + repeat.period]
        if unit[0][0] == "br":
            unit = unit[1:] + unit[:1]
        if unit[0][0] != "br" and _NEVER_IN_UNIT.isdisjoint(tag for tag, _, _ in unit):
            units.append(unit)
    return units


def _copy_edges(row: Symbols, unit: Symbols) -> list[int]:
    """The edges of the copies in the longest stretch of them. A copy has the unit's head, and may lack other parts."""
    best: list[int] = []
    edges: list[int] = []
    for at, symbol in enumerate((*row, None)):
        if symbol == unit[0]:
            edges.append(at)
        elif edges and symbol not in unit:
            best, edges = max(best, [*edges, at], key=len), []
    return best


def _is_list(unit: Symbols, records_by_copies: Counter[int], tokens: list[Tokens]) -> bool:
    """Whether the unit's copies are items. Two or three like siblings may also be fields, of which one is optional."""
    tag, classes, _ = unit[0]
    most_copies = max(records_by_copies, default=0)
    if most_copies < 2 or unit.count(unit[0]) > 1 or (tag is TEXT and not _is_line(unit)):
        return False
    heads = [[token for token in row if (token.tag, token.classes[:1]) == (tag, classes)] for row in tokens]
    is_price_range = most_copies == 2 and all(token.look == AMOUNT for row in heads for token in row)
    if is_price_range or _are_named_fields(heads) or _likeness_of_neighbours(heads) < weights.LIKE_NEIGHBOURS:
        return False
    likeness = _likeness_of_copies(heads)
    paths = min(sum(part > 0 for part in token.shape) for row in heads for token in row)
    is_marked = paths > 1 or bool(classes) or tag in ("li", "tr", "dt", "img")
    if most_copies >= _MANY or len(records_by_copies) >= (2 if is_marked else 3):
        return likeness >= weights.LIKE_COPIES
    return paths > 1 and most_copies + paths >= _RICH_COPIES and likeness >= weights.LIKE_COPIES_OF_FIXED_NUMBER


def _are_named_fields(rows: list[list[Token]]) -> bool:
    """Whether further classes tell the copies apart, and nearly all records start with the same.

    <p class="field field-date">3 May</p> <p class="field field-title">Tides</p>
    """
    several = [[token.classes for token in row] for row in rows if len(row) > 1]
    if not several or any(len(set(classes)) < len(classes) for classes in several):
        return False
    [(_, count)] = Counter(classes[0] for classes in several).most_common(1)
    kinds = set().union(*several)
    has_states = any(is_state(name) for classes in kinds for name in classes)
    return count >= weights.STEADY * len(several) and not has_states and len(kinds) <= 2 * max(map(len, several))


def _likeness_of_neighbours(rows: list[list[Token]]) -> float:
    """How far each copy is made like the next, from 0 to 1. The rows of a layout share only their class."""
    pairs = [(one.shape, other.shape) for row in rows for one, other in pairwise(row) if one.shape and other.shape]
    return fmean(len(one & other) / len(one | other) for one, other in pairs) if pairs else 1


def _likeness_of_copies(rows: list[list[Token]]) -> float:
    """How far the first of each record's copies is made like the others, from 0 to 1."""
    firsts = Counter(part for row in rows for token in row[:1] for part in token.shape)
    others = Counter(part for row in rows for token in row[1:] for part in token.shape)
    if not firsts:
        return 1
    scale = firsts.total() / (others.total() or 1)
    return sum(min(count, others[part] * scale) for part, count in firsts.items()) / firsts.total()
