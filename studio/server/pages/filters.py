"""The search page's filters, made from a wrapper's properties and written as a condition."""

from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

from studio import model
from studio.crawl import parse_condition, quoted
from studio.extract import Record
from studio.output import flat_rows

Narrow = Callable[[Record], Record | None]  # Gives the part of a record that passes, or None.
RANGED = {"integer": "number", "number": "number", "money": "number", "date": "date"}


class Filter(NamedTuple):
    name: str
    input: str  # The type of its input element. Numbers and dates have two: from and to.


def filters_of(bucket: model.Property) -> list[Filter]:
    values = (prop for _, prop in model.walk(bucket.children) if not prop.children)
    return [Filter(prop.name, RANGED.get(prop.value_type, "search")) for prop in values if prop.value_type != "image"]


def typed_filters(bucket: model.Property, fields: Mapping[str, object]) -> dict[str, str]:
    """The filter fields that are filled in."""
    names = (f"{test}.{one.name}" for one in filters_of(bucket) for test in ("has", "from", "to"))
    return {name: text for name in ("q", *names) if (text := str(fields.get(name, "")).strip())}


def narrowing(bucket: model.Property, typed: Mapping[str, str]) -> Narrow | None:
    """The function that applies the filters, and the words `q` that a record must hold anywhere."""
    words = typed.get("q", "").casefold().split()
    tests = {name: text for name, text in typed.items() if name != "q"}
    condition = parse_condition(" and ".join(_comparisons(tests)), bucket) if tests else None

    def narrow(record: Record) -> Record | None:
        kept = condition.narrow(record) if condition else record
        if kept and words:
            cells = (str(cell) for row in flat_rows([kept], bucket) for cell in row if cell is not None)
            text = "\n".join(cells).casefold()
            return kept if all(word in text for word in words) else None
        return kept

    return narrow if typed else None


def _comparisons(typed: Mapping[str, str]) -> Iterator[str]:
    for field, text in typed.items():
        test, _, name = field.partition(".")
        operator = {"has": "contains", "from": ">=", "to": "<="}[test]
        yield f"{quoted(name)} {operator} {quoted(text)}"
