"""The search page's filters, made from a wrapper's properties and written as a condition."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from studio import model
from studio.crawl import Condition, parse_condition, quoted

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
    return {name: text for name in names if (text := str(fields.get(name, "")).strip())}


def condition_of(bucket: model.Property, typed: Mapping[str, str]) -> Condition | None:
    return parse_condition(" and ".join(_comparisons(typed)), bucket) if typed else None


def _comparisons(typed: Mapping[str, str]) -> Iterator[str]:
    for field, text in typed.items():
        test, _, name = field.partition(".")
        operator = {"has": "contains", "from": ">=", "to": "<="}[test]
        yield f"{quoted(name)} {operator} {quoted(text)}"
