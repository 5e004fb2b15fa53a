"""The names that a column of texts could have. Each source is a function, and has a weight in `NAME_SOURCES`."""

import re
from collections.abc import Iterator, Set
from statistics import median

from studio.features import (
    HEADINGS,
    column_heading,
    is_former_amount,
    split_words,
)
from studio.learn.naming.markup import telling_words
from studio.learn.naming.nearby_words import (
    NAME_WORDS,
    agreed,
    as_name,
    field_word,
    flag_label,
    icon_field,
    spoken_label,
    written_label,
)
from studio.learn.naming.samples import ColumnSample
from studio.learn.naming.titles import is_marked_title
from studio.learn.naming.values import could_be_ratings, shared_unit
from studio.learn.naming.vocabulary import (
    CURRENT,
    FIELDS,
    LEADS,
    ROLES,
    TITLE_FIELDS,
    TRANSLATIONS,
    WEAK_FIELDS,
)
from studio.page import Page

Candidate = tuple[str, str]  # A source, and the name that it gives.

_BY_TAG = {"time": "date", "address": "address", "cite": "source", "figcaption": "caption", "blockquote": "quote"}
_BY_TAG |= {"title": "title"}
_PARAGRAPH = 60  # Characters.


def name_candidates(page: Page, column: ColumnSample, is_title: bool, block_words: Set[str]) -> list[Candidate]:
    """Each name that some source gives the column. The last is the fallback, which every column has.

    `block_words` stand in the classes of many of the record's columns, and so name none.
    """
    found = [
        *_from_page_text(page, column, is_title),
        *_from_markup(column, is_title, block_words),
        *_from_values(column),
    ]
    names = [(source, as_name(name)) for source, name in found if name]
    return [*((source, name) for source, name in names if name), ("fallback", _fallback(column))]


def _from_page_text(page: Page, column: ColumnSample, is_title: bool) -> Iterator[tuple[str, str | None]]:
    """The names that a visitor reads or hears."""
    label = column.label
    if not column.is_later_part:
        first = column.locations[0]
        cell = first.element.closest("td")
        heading = column_heading(page, first.element) or (cell and cell.attr("data-label")) or ""
        if is_title and "title" in as_name(heading).split()[:-1]:  # "Title and summary" heads several values.
            heading = "title"
        yield ("column_heading" if len(as_name(heading).split()) < NAME_WORDS else "long_heading"), heading
        yield "field_word", agreed(column, field_word)
        label = label or agreed(column, flag_label) or agreed(column, written_label) or ""
        yield "spoken_label", agreed(column, spoken_label)
        yield "icon", agreed(column, icon_field)
    label = as_name(label)
    is_badge = is_title and column.links and label not in FIELDS  # Such as "Sticky:" or "New" before a linked title.
    if not is_badge:
        yield "label", _translated(label)


def _translated(label: str) -> str:
    """The usual name for a label: "price" for "Preis" and for "Nouveau prix", and "author" for "by"."""
    noun = " ".join(word for word in label.split() if word not in CURRENT)
    if "price" in (noun, TRANSLATIONS.get(noun)):
        return "price"
    return TRANSLATIONS.get(label) or LEADS.get(label, label)


def _from_markup(column: ColumnSample, is_title: bool, block_words: Set[str]) -> Iterator[tuple[str, str | None]]:
    first = column.locations[0]
    if first.json:
        yield "json_key", " ".join(split_words(first.json.rpartition(".")[2]))
    if first.attribute and first.attribute.startswith("data-"):
        yield "data_attribute", first.attribute.removeprefix("data-")
    if is_title:
        yield ("marked_title" if is_marked_title(column) else "title"), _title_name(column)
    else:
        yield "structured_data", column.stated
    for field in column.marked_fields:
        if field in ("sale price", "regular price") and not is_former_amount(first.node):  # It is the amount to pay.
            yield "marked_field", "price"
            yield "marked_word", "price"
        if field not in TITLE_FIELDS:
            yield ("marked_role" if field in ROLES else "marked_field"), field
    for level in column.own_levels:
        yield "tag", _BY_TAG.get(level[0].tag)
    yield "link_target", column.link_target
    yield "marked_nearby", nearby_field(column)
    for mark in column.own_marks:
        if (name := telling_words(tuple(word for word in mark if word not in block_words))) not in TITLE_FIELDS:
            yield "marked_word", name


def _from_values(column: ColumnSample) -> Iterator[tuple[str, str | None]]:
    yield "telling_values", column.telling_field
    yield "likely_values", column.likely_field
    if column.kind == "money":
        yield "plain_amount", "price"
    yield "unit", shared_unit(column.some_texts)
    element = column.locations[0].element
    if column.likely_field == "price" and is_former_amount(element):
        yield "old_price", "old price"
    if could_be_ratings(column.some_texts) and element.parent and re.search("star|rating", element.parent.html, re.I):
        yield "telling_values", "rating"


def _fallback(column: ColumnSample) -> str:
    if column.kind in ("integer", "number"):
        return "number"
    if is_marked_title(column) or any(level[0].tag in HEADINGS for level in column.own_levels):
        return "heading"
    return "description" if median(map(len, column.some_texts)) > _PARAGRAPH else "text"


def _title_name(column: ColumnSample) -> str:
    """People and firms have a name, where the page says so; all else has a title."""
    return "name" if "name" in (column.stated, *column.marked_fields[:1]) else "title"


def nearby_field(column: ColumnSample) -> str | None:
    """The field that the nearest element around the value's own is marked as, such as the list of a record's tags."""
    for level in column.levels[len(column.own_levels) :][:2]:
        for field in column.fields_at(level):
            if field not in WEAK_FIELDS - {"tag"} and field not in ("description", "summary"):
                return field
    return None
