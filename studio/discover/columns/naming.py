"""A table's columns with their names, in the order in which they are offered. `learn` chooses each name."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import islice

from studio.discover.columns.column import TableColumn
from studio.features import TEXT, NodeStats
from studio.learn import ColumnSample, bucket_name, name_columns
from studio.model import unique_name
from studio.page import Page
from studio.values import infer_type

_STUDIED = 5  # Records whose markup names their list.


def named(columns: Sequence[TableColumn], page: Page, taken: list[str], owner: str = "") -> list[TableColumn]:
    """The columns with names: texts first, then links and images, then lists.

    `taken` gains the names, which must differ throughout a bucket. The records of a group are named first, so that
    they get "title" and "link". The group's own then start with `owner`, as in "shelf title".
    """
    before_groups = list(taken)
    groups = [_named_list(column, page, taken) for column in columns if is_group(column)]
    samples = {column: _sample(column, page) for column in columns if _is_named_by_evidence(column)}
    names = name_columns(page, list(samples.values()), before_groups if owner else taken)
    values = []
    for column, sample in samples.items():
        name = names[sample]
        taken.append(unique_name(f"{owner} {name}" if name in taken else name, taken))
        values.append(replace(column, name=taken[-1]))
    for heading in (column for column in columns if column.is_group_heading):
        is_date = _sample(heading, page).likely_field == "date"
        taken.append(unique_name("date" if is_date and "date" not in taken else "group", taken))
        values.append(replace(heading, name=taken[-1]))
    for whole in (column for column in columns if column.is_other_reading):
        parts = (column.name for column in values if column.places is whole.places and column.name != "rank")
        part = next(parts, "text")
        taken.append(unique_name(f"full {part}", taken))
        values.append(replace(whole, name=taken[-1]))
    values.sort(key=_place_in_table)
    lists = [_named_list(column, page, taken) for column in columns if column.inner and not is_group(column)]
    return [*values, *lists, *groups]


def _is_named_by_evidence(column: TableColumn) -> bool:
    return not (column.inner or column.is_other_reading or column.is_group_heading)


def is_group(column: TableColumn) -> bool:
    """Whether the column is a list of records that is most of what its parent holds."""
    parents = column.line[0].cells if column.line else {}
    size = sum(node.size for cell in column.slot.cells.values() for node in cell)
    return len(column.inner) > 1 and 2 * size > sum(cell[0].size for cell in parents.values())


def record_name(records: Iterable[Sequence[NodeStats]], within: bool = False) -> str:
    """What these records are called. `within` another record, they must not take that one's name."""
    starts = [record[0] for record in islice(records, _STUDIED) if record[0].tag is not TEXT]
    on_first_page = [start for start in starts if start.element.closest("html") == starts[0].element.closest("html")]
    if within and not any(map(_has_own_class, on_first_page)):
        return "item"
    return bucket_name([start.element for start in on_first_page])


def _has_own_class(record: NodeStats) -> bool:
    parent = record.parent
    return bool(record.classes or (parent and parent.classes and parent.tag in ("ul", "ol")))


def _sample(column: TableColumn, page: Page) -> ColumnSample:
    texts = list(column.texts.values())
    return ColumnSample(
        locations=[column.places[number] for number in column.texts],
        texts=texts,
        kind=column.kind or infer_type(texts, page.language),
        label=next((part.label for part in reversed(column.parts) if part.label), "") or _lead(column),
        is_later_part=bool(column.parts and (column.parts[-1].passed or column.parts[-1].form)),
    )


def _lead(column: TableColumn) -> str:
    """ "by", where that was cut off its texts. It is too short to count as a label, but says what they are."""
    return "by" if any(part.prefix.lower() == "by" for part in column.parts) else ""


def _place_in_table(column: TableColumn) -> tuple[bool, ...]:
    """Addresses are long and seldom read, so they follow the texts: the main link, images, other links."""
    is_other_link = column.kind == "link" and column.name != "link"
    return column.is_address, is_other_link, column.kind == "image"


def _named_list(column: TableColumn, page: Page, taken: list[str]) -> TableColumn:
    name = record_name(column.slot.cells.values(), within=True)
    inner = named(column.inner, page, taken, name)
    if len(inner) == 1 and not inner[0].inner:  # A list of plain values goes by their name.
        return replace(column, inner=tuple(inner), name=inner[0].name)
    taken.append(unique_name(_plural(name), taken))
    return replace(column, inner=tuple(inner), name=taken[-1])


def _plural(name: str) -> str:
    takes_plain_s = name.isascii() and name[-1] not in "sxyfh"
    return f"{name}s" if takes_plain_s else f"{name} list"
