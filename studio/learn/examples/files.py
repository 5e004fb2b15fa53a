"""Example records from the command line, or from a JSON or CSV file."""

import json
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from studio.learn.examples.example_records import ExampleError, Scalar, example_record
from studio.learn.locating.page_index import PageIndex
from studio.learn.locating.weights import LOCATION
from studio.model import unique_name
from studio.page import Page
from studio.values.sheets import read_sheet, read_text

Record = dict[str, Any]
_LIST = "[]"  # Ends the name of a list.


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


def _least_cost(index: PageIndex, value: Scalar) -> float:
    return min((location.cost for location in index.find(value)), default=LOCATION["missing"])
