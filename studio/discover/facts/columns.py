"""From the facts of a few like pages to columns. Each gets a rule, a name and a type; idle ones are dropped."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import Any, NamedTuple

from studio.discover.facts.filled_forms import control_column, form_values
from studio.discover.facts.labelled import labelled_values
from studio.discover.facts.unlabelled import main_image, marked_values, stated_values, title_of
from studio.discover.limits import MOST_FACTS
from studio.extract import Evaluator, Record
from studio.learn import LocatedRecord, ValueLocation, as_name, leaf_for, typed
from studio.model import Property, unique_name
from studio.page import Page

_LEAST_ARTICLE = 120  # Characters in the sentences of a main text.
_SENTENCE_WORDS = 8


class FactColumn(NamedTuple):
    prop: Property
    values: list[Any]  # One for each page.


def fact_columns(
    pages: Sequence[Page], taken: Sequence[str] = (), rows: Sequence[Record] = (), frame: Page | None = None
) -> list[FactColumn]:
    """Return a column for each fact that these like pages show, under a name that is not `taken`.

    `rows` are the values already collected for each page, which are not offered again. `frame` is the page that led
    here; what it shows as well belongs to the site.
    """
    known = [[row.get(name) for row in rows] for name in (rows[0] if rows else ())]
    columns: list[FactColumn] = []
    for prop, is_labelled in islice(_candidates(pages), MOST_FACTS):
        names = [*taken, *(column.prop.name for column in columns)]
        prop = _typed(replace(prop, name=_free_name(prop.name, names)), pages)
        values = [_value(prop, page) for page in pages]
        is_constant = len(pages) > 1 and len(set(map(repr, values))) == 1
        is_framing = frame is not None and len(set(map(repr, [*values, _value(prop, frame)]))) == 1
        is_offered = not is_labelled and values in (column.values for column in columns)
        if not (is_framing or is_offered or values in known or (is_constant and not is_labelled)):
            columns.append(FactColumn(prop, values))
    return columns


def article_column(taken: Sequence[str] = ()) -> Property:
    """Return the column for the page's main text."""
    return Property(name=_free_name("text", taken), block="article")


def _candidates(pages: Sequence[Page]) -> Iterator[tuple[Property, bool]]:
    """Yield the columns in the order in which they are offered, and whether the page labels each."""
    labelled = [labelled_values(page) for page in pages]
    title = "heading" if any(as_name(label) == "title" for found in labelled for label in found) else "title"
    for prop in _learnt(pages, [{title: place} if (place := title_of(page)) else {} for page in pages]):
        yield prop, False
    for prop in _learnt(pages, labelled):
        yield prop, True
    controls = {label: control for page in pages for label, control in form_values(page).items()}
    for label, control in controls.items():
        yield replace(control_column(control), name=label), True
    for prop in _learnt(pages, [{"image": place} if (place := main_image(page)) else {} for page in pages]):
        yield replace(prop, type="image"), False
    for prop in _learnt(pages, [stated_values(page) for page in pages]):
        yield prop, False
    for prop in _learnt(pages, [marked_values(page) for page in pages]):
        yield prop, False
    if not controls and 2 * sum(map(_has_article, pages, labelled)) > len(pages):
        yield article_column(), False


def _learnt(pages: Sequence[Page], facts: Sequence[dict[str, ValueLocation]]) -> Iterator[Property]:
    """Yield a rule for each label, which gives nothing on the pages that lack it."""
    for label in dict.fromkeys(label for found in facts for label in found):
        places = [place if (place := found.get(label)) and place.text else None for found in facts]
        pairs = zip(pages, places, strict=True)
        examples = [LocatedRecord(page, (page.document,), {label: place}) for page, place in pairs]
        examples.sort(key=lambda example: example.values[label] is None)
        if any(places) and (leaf := leaf_for(Property(), examples, label)):
            yield replace(leaf, name=label)


def _has_article(page: Page, labelled: dict[str, ValueLocation]) -> bool:
    """Whether the main text is mostly sentences, other than those that are offered as labelled values."""
    text = _value(article_column(), page) or ""
    offered = tuple(place.text for place in labelled.values() if len(place.text.split()) >= _SENTENCE_WORDS)
    sentences = (line for line in text.split("\n") if len(line.split()) >= _SENTENCE_WORDS or not line.isascii())
    sentences = (line for line in sentences if not line.endswith(offered))
    prose = sum(len(line) for line in sentences if line.endswith((".", "!", "?", "。", "”", '"')))
    return prose >= max(_LEAST_ARTICLE, len(text) / 2)


def _free_name(label: str, taken: Sequence[str]) -> str:
    """Return the label as a name. Beside the list's shortened "notes", the page's own are "page notes"."""
    name = unique_name(as_name(label) or "value")
    return name if unique_name(name, taken) == name else unique_name(f"page {name}", taken)


def _typed(prop: Property, pages: Sequence[Page]) -> Property:
    if prop.block == "article":
        return prop
    texts = [text for page in pages if isinstance(text := _value(prop, page, raw=True), str)]
    return typed(prop, texts, pages[0].language)


def _value(prop: Property, page: Page, raw: bool = False) -> Any:
    return Evaluator(page, raw).column(prop, [page.document])[0]
