"""The responses that brought a list's rows, in order, and the rules that read them."""

import re
from collections import defaultdict, deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from studio.extract import extract
from studio.model import Property, Rule, Wrapper
from studio.page import Element, Node, Page
from studio.scripted.errors import NeedsBrowser
from studio.scripted.limits import SEARCHED_RECORDS
from studio.scripted.rules.answers import Answer
from studio.scripted.rules.columns import Pair, with_columns
from studio.scripted.rules.fragments import fragment_bucket
from studio.scripted.rules.paths import lists_in, values_in
from studio.scripted.rules.rows import Row

Key = Callable[[str], str]


class Batch(NamedTuple):
    answer: Answer
    keys: list[str]  # Of each of its records: the value by which it is known on screen.
    records: Sequence[Element] = ()


class Series(NamedTuple):
    bucket: Property  # With the `response` of each property.
    batches: list[Batch]
    skipped: int  # Rows on screen before those of the first batch, which the served page held.
    pairs: Sequence[Pair] = ()


class _Place(NamedTuple):
    """Where data holds one of the columns."""

    embedded: str | None
    records: str
    path: str
    column: str


def find_series(bucket: Property, answers: Sequence[Answer], rows: list[Row]) -> Series:
    """The series that gives the rows, from data or else from HTML. Raises NeedsBrowser if there is none."""
    refusal = NeedsBrowser("its rows are in none of the responses that the page loaded")
    for find in (partial(_in_data, key=str), _in_html, partial(_in_data, key=_figures)):
        try:
            if series := find(bucket, answers, rows):
                return series
        except NeedsBrowser as error:
            refusal = error
    raise refusal


def _in_data(bucket: Property, answers: Sequence[Answer], rows: list[Row], key: Key) -> Series | None:
    """The series in which `key` of some value is that of a column on screen."""
    lists = [(answer, name, lists_in(root)) for answer in answers for name, root in _trees(answer.page)]
    place = _best_place(lists, _shown_texts(bucket, rows, key), key)
    if place is None:
        return None
    found = [(answer, paths.get(place.records, [])) for answer, name, paths in lists if name == place.embedded]
    batches = [
        Batch(answer, [key(values_in(record).get(place.path, "")) for record in records], records)
        for answer, records in found
    ]
    shown = [key(row.texts[place.column] or "") for row in rows]
    if not (batches := _in_order(batches, shown)):
        return None
    pairs = _paired(batches, rows, shown)
    holder = Rule(xpath=place.records.rpartition("/")[0] or ".")
    container = Property(embedded=place.embedded, xpath=place.records, many=True, holder=holder)
    learnt = with_columns(replace(bucket, response=container), pairs, batches[0].answer.page)
    return Series(learnt, batches, _skipped(batches, shown), pairs)


def _in_html(bucket: Property, answers: Sequence[Answer], rows: list[Row]) -> Series | None:
    pages = [answer for answer in answers if not answer.page.is_data]
    shown = [repr(row.values) for row in rows]
    for answer in reversed(pages):
        if not (found := fragment_bucket(bucket, answer.page, rows)):
            continue
        learnt, reader = found
        alike = [other for other in pages if other.html == answer.html]
        batches = [Batch(one, list(map(repr, extract(Wrapper(buckets=(reader,)), one.page).records))) for one in alike]
        if batches := _in_order(batches, shown):
            return Series(learnt, batches, _skipped(batches, shown))
    return None


def _trees(page: Page) -> Iterator[tuple[str | None, Node]]:
    """The page if it is data, or else the data that it embeds, by name."""
    if page.is_data:
        yield None, page.document
    for name, embedded in page.embedded_pages().items():
        yield name, embedded.document


def _shown_texts(bucket: Property, rows: list[Row], key: Key) -> dict[str, set[str]]:
    """The columns that show each text."""
    columns: dict[str, set[str]] = defaultdict(set)
    for child in bucket.children:
        for text in (row.texts.get(child.name) for row in rows):
            if isinstance(text, str) and key(text):
                columns[key(text)].add(child.name)
    return columns


def _best_place(
    lists: Sequence[tuple[Answer, str | None, dict[str, list[Element]]]], columns: dict[str, set[str]], key: Key
) -> _Place | None:
    """The place that holds the most of one column's different texts. Of equals, the outer list is the records'."""
    found: dict[_Place, set[str]] = defaultdict(set)
    for _, name, paths in lists:
        for records_path, records in paths.items():
            values = (value for record in records[:SEARCHED_RECORDS] for value in values_in(record).items())
            for path, text in values:
                for column in sorted(columns.get(key(text), ())):
                    found[_Place(name, records_path, path, column)].add(text)
    return max(found, key=lambda place: (len(found[place]), -place.records.count("/")), default=None)


def _in_order(batches: list[Batch], shown: list[str]) -> list[Batch]:
    """The batches whose records were shown. Of two that hold the same, the later came after a change of filter."""
    known = set(shown)
    whole = [batch for batch in batches if known <= set(batch.keys)]
    if whole:
        return whole[-1:]
    return list({tuple(batch.keys): batch for batch in batches if _starts_on_screen(batch, known)}.values())


def _starts_on_screen(batch: Batch, known: set[str]) -> bool:
    """Whether the batch's records were shown, all of them or its first few."""
    were_shown = [key in known for key in batch.keys]
    return bool(were_shown) and were_shown[0] and were_shown == sorted(were_shown, reverse=True)


def _skipped(batches: list[Batch], shown: list[str]) -> int:
    first_keys = set(batches[0].keys)
    return next(at for at, key in enumerate(shown) if key in first_keys)


def _paired(batches: list[Batch], rows: list[Row], shown: list[str]) -> list[Pair]:
    waiting: dict[str, deque[Element]] = defaultdict(deque)
    for batch in batches:
        for key, record in zip(batch.keys, batch.records, strict=True):
            waiting[key].append(record)
    return [Pair(row, waiting[key].popleft()) for row, key in zip(rows, shown, strict=True) if waiting[key]]


def _figures(text: str) -> str:
    """What a number keeps however it is shown: 1250, "$12.50" and "/item/1250" all give "125"."""
    return re.sub(r"\D", "", text).strip("0")
