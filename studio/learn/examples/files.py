"""Example records from the command line, or from a JSON or CSV file."""

import json
import re
from collections.abc import Collection, Iterable, Sequence
from decimal import Decimal
from pathlib import Path
from typing import Any

from rapidfuzz import fuzz, process

from studio.learn.examples.example_records import ExampleError, Scalar, example_record
from studio.learn.locating.page_index import PageIndex
from studio.learn.locating.weights import LOCATION
from studio.model import unique_name
from studio.page import Page
from studio.values.sheets import read_sheet, read_text

Record = dict[str, Any]
_LIST = "[]"  # Ends the name of a list.
_SHEET_NUMBER = re.compile(r"-?(?:\d(?:[.,]\d+)?[eE][+-]\d\d?|\d{1,15},\d\d?)")  # 6.25E+00 or 6,25
_NUMBER = re.compile(r"-?\d{1,15}(?:\.\d+)?")
_MISTYPED_LIKENESS = 75  # Out of 100, between a value and a text of the page.


def from_pairs(pairs: Iterable[str]) -> list[Record]:
    """Return records from `NAME=VALUE` texts. A name that comes again starts the next; `NAME[]=` adds to a list."""
    records: list[Record] = []
    for pair in pairs:
        written, equals, value = pair.partition("=")
        if not equals or not written.strip():
            raise ExampleError(f"write a value as NAME=VALUE, not {pair[:60]!r}")
        name, is_list = _name(written), written.endswith(_LIST)
        if not records or (name in records[-1] and not (is_list and isinstance(records[-1][name], list))):
            records.append({})
        records[-1][name] = [*records[-1].get(name, ()), value] if is_list else value or None
    return records


def from_file(path: Path) -> list[Record]:
    """Return the records of a JSON file (a record, a list of them, or one to a line), or else of a CSV file."""
    text = read_text(path).strip()
    records = _from_json(text, path) if text[:1] in ("[", "{") or path.suffix.lower() == ".json" else _from_sheet(path)
    if not records:
        raise ExampleError(
            f"{path}: holds no example; a CSV file has the names in one row and an example in each below"
        )
    return records


def _from_json(text: str, path: Path) -> list[Any]:
    found: list[Any] = []
    decoder, at = json.JSONDecoder(), 0
    try:
        while at < len(text):
            value, end = decoder.raw_decode(text, at)
            found += value if isinstance(value, list) else [value]
            at = json.decoder.WHITESPACE.match(text, end).end()  # type: ignore[attr-defined]
    except (ValueError, RecursionError) as error:
        raise ExampleError(f"{path}: is not valid JSON: {error}") from None
    return [{_name(key): item for key, item in one.items()} if isinstance(one, dict) else one for one in found]


def _from_sheet(path: Path) -> list[Record]:
    """An empty cell leaves the value open. A column named `NAME[]` holds lists, with `|` between the items."""
    return [
        {_name(name): cell.split("|") if name.endswith(_LIST) else cell for name, cell in row.items() if cell}
        for row in read_sheet(path)
    ]


def _name(written: str) -> str:
    return unique_name(written.removesuffix(_LIST))


def on_their_pages(records: Sequence[Record], pages: Sequence[Page]) -> list[tuple[Page, list[Record]]]:
    """Return each page with its examples. An example goes to the first page that has the most of its values."""
    if len(pages) == 1:
        return [(pages[0], list(records))]
    indexes = [PageIndex(page) for page in pages]
    owned: list[list[Record]] = [[] for _ in pages]
    for number, record in enumerate(records, 1):
        values = [one.value for one in example_record(record, f"example {number}").every_value()]
        costs = [sum(_least_cost(index, value) for value in values) for index in indexes]
        owned[costs.index(min(costs))].append(record)
    return list(zip(pages, owned, strict=True))


def fitted_to_pages(records: Sequence[Record], pages: Sequence[Page], needed: Collection[str] = ()) -> list[Record]:
    """Return a file's records with 6.25E+00 as 6.25, and without the user's own columns, such as remarks.

    Those are columns of which the pages show no value, and nothing like one: a mistyped value must still be refused.
    """
    if not all(isinstance(record, dict) for record in records):
        return list(records)
    indexes = [PageIndex(page) for page in pages]
    respelt = [{name: _respelt(value, indexes) for name, value in record.items()} for record in records]
    for name in {name for record in respelt for name in record}:
        _unify_numbers([record for record in respelt if record.get(name)], name, indexes)
    shown = {name for record in respelt for name, value in record.items() if _may_be_shown(value, indexes)}
    if not shown:
        return respelt
    kept = ({name: value for name, value in one.items() if name in shown or name in needed} for one in respelt)
    return [record for record in kept if record]


def _respelt(value: Any, indexes: Sequence[PageIndex]) -> Any:
    if isinstance(value, list):
        return [_respelt(item, indexes) for item in value]
    is_number = isinstance(value, str) and _SHEET_NUMBER.fullmatch(value)
    if is_number and not any(index.find(value) for index in indexes):
        return f"{Decimal(value.replace(',', '.')).normalize():f}"
    return value


def _unify_numbers(records: Sequence[Record], name: str, indexes: Sequence[PageIndex]) -> None:
    """Make a column's texts numbers if the pages spell one of them otherwise, as 1207.5 for $1,207.50."""
    values = [record[name] for record in records]
    if not all(isinstance(value, str) and _NUMBER.fullmatch(value) for value in values):
        return
    if not all(any(value in index.text for index in indexes) for value in values):
        for record, value in zip(records, values, strict=True):
            record[name] = float(value) if "." in value else int(value)


def _may_be_shown(value: Any, indexes: Sequence[PageIndex]) -> bool:
    """Only words can be ruled out. A number, a date or an address that is not found is more likely a mistake."""
    if not isinstance(value, str) or not value[:1].isalpha() or "://" in value:
        return True
    if any(index.find(value) for index in indexes):
        return True
    texts = [node.data.strip() for index in indexes for node in index.nodes]
    return bool(
        process.extractOne(value, texts, scorer=fuzz.ratio, processor=str.lower, score_cutoff=_MISTYPED_LIKENESS)
    )


def _least_cost(index: PageIndex, value: Scalar) -> float:
    return min((location.cost for location in index.find(value)), default=LOCATION["missing"])
