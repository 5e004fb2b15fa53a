"""A column of texts to the columns of their parts, without labels and fixed words."""

import re
from collections.abc import Sequence
from dataclasses import replace

from studio.cutting import (
    Part,
    chosen_separators,
    parts_at,
    proposed_separators,
    without_fixed_words,
    without_label,
)
from studio.discover.columns.column import TableColumn
from studio.discover.columns.sources.documents import with_file_details
from studio.discover.settings import DiscoverySettings
from studio.features import HEADINGS
from studio.learn import is_rank, likely_field
from studio.values import CURRENCY, DATE, NUMBER, infer_type

TITLES = HEADINGS | {"a"}
_AMOUNT = rf"(?:{CURRENCY} ?)?{NUMBER}[kK]?(?: ?{CURRENCY})?"
_RANGE = re.compile(rf"(?=.*{CURRENCY}){_AMOUNT} [-–] {_AMOUNT}\D{{0,15}}")
_IN_BRACKETS = re.compile(r"\(\d{4}\)")  # A year.
_BULLETS = ("•", "·", "∙", "|")
_TYPED_TEXTS = 20  # So many show whether a column holds amounts.


def split_column(column: TableColumn, settings: DiscoverySettings) -> list[TableColumn]:
    """The column, or its parts. A title, a cell or an element with a class is one value; a bare text may be several.

    <p>Leeds - 3 May 2021 - 12 kB</p>      three columns
    <h3>Desk - oak</h3>                    one
    """
    texts = list(column.texts.values())
    if len(set(texts)) < 2 and not column.slot.label:
        return [column]
    if settings.text_separators is not None:
        return _at_separators(column, chosen_separators(texts, settings.text_separators)) or [_unsplit(column)]
    return with_file_details(column, _proposed_parts(column, texts) or [_unsplit(column)])


def _proposed_parts(column: TableColumn, texts: list[str]) -> list[TableColumn]:
    """The parts into which the texts fall by themselves; none where they are one value."""
    if column.has_own(HEADINGS):
        return _without_rank(column)
    if _is_title(column):
        return _between_bullets(column) or _without_rank(column)
    if _is_amount(texts) or _are_ranges(texts):
        return []
    return _at_separators(column, proposed_separators(texts, _is_field(column))) or _between_bullets(column)


def _at_separators(column: TableColumn, separators: Sequence[str]) -> list[TableColumn]:
    if not separators:
        return []
    return [_trimmed(column, part, column.cut(part), bare=True) for part in parts_at(separators)]


def _unsplit(column: TableColumn) -> TableColumn:
    if _is_title(column):
        return column
    is_bare = not (_is_field(column) or column.own) or all(map(_IN_BRACKETS.fullmatch, column.texts.values()))
    return _trimmed(column, Part(), column, is_bare)


def _is_title(column: TableColumn) -> bool:
    return column.has_own(TITLES) or any(slot.tag == "a" for slot in column.line[-2:])


def _is_field(column: TableColumn) -> bool:
    return column.is_marked or any(slot.is_cell for slot in column.own)


def _between_bullets(column: TableColumn) -> list[TableColumn]:
    """The parts of a field that bullets divide, and then the whole. A bullet at its start or end is just cut off.

    <p class="meta">3 May 2026 • by Ann Lee</p>      <span class="date">3 May 2026 •</span>
    """
    separators = [sign for sign in proposed_separators(list(column.texts.values())) if sign in _BULLETS]
    if not separators:
        return []
    cuts = {part: column.cut(part) for part in parts_at(separators)}
    parts = [_trimmed(column, part, cut, bare=not _start_with_figures(cut)) for part, cut in cuts.items()]
    parts = [part for part in parts if part.texts]
    return [*parts, replace(column, is_other_reading=True)] if len(parts) > 1 else parts


def _start_with_figures(column: TableColumn) -> bool:
    """Whether the words after them are then their unit: "62 m²"."""
    return all(text[0].isdigit() for text in column.texts.values())


def _without_rank(title: TableColumn) -> list[TableColumn]:
    """The rank, the title and then the whole, where the titles are numbered: "1. Dune". Else none."""
    rank, rest = parts_at([". "])
    ranks, rests = title.cut(rank), title.cut(rest)
    if len(rests.texts) < len(title.texts) or not is_rank(list(ranks.texts.values())):
        return []
    return [ranks, rests, replace(title, is_other_reading=True)]


def _trimmed(whole: TableColumn, part: Part, cut: TableColumn, bare: bool) -> TableColumn:
    """`cut`, which is this part of `whole`, without its label or, in a bare text, the words that all values share."""
    texts = list(cut.texts.values())
    if not texts:
        return cut
    trimmed = without_label(part, texts)
    if trimmed == part and len(set(texts)) > 1 and (bare or is_rank(texts)) and not _is_whole_value(texts):
        trimmed = without_fixed_words(part, texts)
    if trimmed.suffix.endswith(")") and any(")" in text[:-1] for text in texts):  # As in "(1993) (TV series)".
        return cut
    return cut if trimmed == part else whole.cut(trimmed)


def _is_whole_value(texts: list[str]) -> bool:
    """Whether the words that all these texts share belong to them, as the month does in "Sat, Mar 2"."""
    return _is_amount(texts) or (likely_field(texts[:_TYPED_TEXTS]) == "date" and not DATE.search(texts[0]))


def _are_ranges(texts: list[str]) -> bool:
    """Whether they are ranges of money, which a dash does not divide: "$40k - $55k"."""
    return 2 * sum(bool(_RANGE.fullmatch(text)) for text in texts) > len(texts)


def _is_amount(texts: list[str]) -> bool:
    return infer_type(texts[:_TYPED_TEXTS]) in ("money", "number")
