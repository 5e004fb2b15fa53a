"""A column of texts to the columns of their parts, without labels and fixed words."""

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
from studio.discover.columns.documents import with_file_details
from studio.discover.settings import DiscoverySettings
from studio.features import HEADINGS
from studio.learn import is_rank
from studio.values import infer_type

TITLES = HEADINGS | {"a"}
_BULLETS = ("•", "·", "|")
_TYPED_TEXTS = 20  # So many show whether a column holds amounts.


def split_column(column: TableColumn, settings: DiscoverySettings) -> list[TableColumn]:
    """The columns that one slot's texts give."""
    parts = _at_separators(column, settings)
    return with_file_details(column, parts) if settings.text_separators is None else parts


def _at_separators(column: TableColumn, settings: DiscoverySettings) -> list[TableColumn]:
    """The column, or its parts. A title, a cell or an element with a class is one value; a bare text may be several.

    <p>Leeds - 3 May 2021 - 12 kB</p>      three columns
    <h3>Desk - oak</h3>                    one
    """
    texts = list(column.texts.values())
    if len(set(texts)) < 2 and not column.slot.label:
        return [column]
    is_title = column.has_own(TITLES) or any(slot.tag == "a" for slot in column.line[-2:])
    is_field = is_title or column.is_marked or any(slot.is_cell for slot in column.own)
    if settings.text_separators is not None:
        separators = chosen_separators(texts, settings.text_separators)
    else:
        separators = () if is_title or _is_amount(texts) else proposed_separators(texts, is_field)
    if separators:
        return [_trimmed(column, part, column.cut(part), bare=True) for part in parts_at(separators)]
    if settings.text_separators is None and not column.has_own(HEADINGS) and (parts := _between_bullets(column)):
        return parts
    return [column if is_title else _trimmed(column, Part(), column, bare=not is_field and not column.own)]


def _between_bullets(column: TableColumn) -> list[TableColumn]:
    """The parts of a field that bullets divide, and then the whole. A bullet at its start or end is just cut off.

    <p class="meta">3 May 2026 • by Ann Lee</p>      <span class="date">3 May 2026 •</span>
    """
    separators = [sign for sign in proposed_separators(list(column.texts.values())) if sign in _BULLETS]
    parts = [_trimmed(column, part, column.cut(part), bare=True) for part in parts_at(separators) if separators]
    parts = [part for part in parts if part.texts]
    return [*parts, replace(column, is_other_reading=True)] if len(parts) > 1 else parts


def _trimmed(whole: TableColumn, part: Part, cut: TableColumn, bare: bool) -> TableColumn:
    """`cut`, which is this part of `whole`, without its label or, in a bare text, the words that all values share."""
    texts = list(cut.texts.values())
    if not texts:
        return cut
    trimmed = without_label(part, texts)
    if trimmed == part and len(set(texts)) > 1 and (bare or is_rank(texts)) and not _is_amount(texts):
        trimmed = without_fixed_words(part, texts)
    return cut if trimmed == part else whole.cut(trimmed)


def _is_amount(texts: list[str]) -> bool:
    return infer_type(texts[:_TYPED_TEXTS]) in ("money", "number")
