"""One comparison of a condition, made by the property's type. A missing value passes none; a list, if any item does."""

import operator
import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from studio.errors import StudioError
from studio.extract import Record
from studio.model import Property, values_under
from studio.values import choose_decimal, pattern, read_boolean, read_date, read_number

_ORDER = {"=": operator.eq, "<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
_TEXT = {"contains": str.__contains__, "starts with": str.startswith, "ends with": str.endswith}
OPERATORS = (*_ORDER, *_TEXT, "matches", "is empty")
_NUMBER = re.compile(r"[-+]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)")
_DATE = re.compile(
    r"[0-9]{4}(?:-(?:0[1-9]|1[0-2])(?:-(?:0[1-9]|[12][0-9]|3[01])(?:[T ][0-9]{2}:[0-9]{2}(?::[0-9]{2})?)?)?)?"
)


@dataclass(frozen=True)
class Bounds:
    """Comparisons of order, such as the two ends of a range, which one value of the property must pass together."""

    name: str
    tests: tuple[Callable[[Any], bool], ...]

    def __call__(self, record: Record) -> bool:
        values = (value for value in values_under([record], self.name) if value is not None)
        return any(all(test(value) for test in self.tests) for value in values)


def number_of(value: Any, prop: Property) -> Any:
    """Return a value as a number; None if it is none."""
    return read_number(value, prop.decimal or choose_decimal([value])) if isinstance(value, str) else value


def comparison(prop: Property, sign: str, literal: str) -> Callable[[Record], bool]:
    if sign == "is empty":
        return lambda record: not any(value is not None for value in values_under([record], prop.name))
    if prop.children:
        raise StudioError(f"{prop.name} is a container; compare one of its properties")
    test = _test(prop, sign, literal)
    if sign in _ORDER and sign != "=":
        return Bounds(prop.name, (test,))
    return lambda record: any(value is not None and test(value) for value in values_under([record], prop.name))


def _test(prop: Property, sign: str, literal: str) -> Callable[[Any], bool]:
    if sign == "matches":
        compiled = pattern(literal)
        return lambda value: bool(compiled.search(str(value)))
    if prop.value_type == "boolean" and sign == "=":
        return _by_boolean(prop, literal)
    if prop.value_type == "date" and sign in _ORDER:
        return _by_date(prop, sign, literal)
    numeric = prop.value_type in ("integer", "number", "money") or (sign != "=" and _NUMBER.fullmatch(literal))
    if numeric and sign in _ORDER:
        return _by_number(prop, sign, literal)
    compare: Callable[[str, str], bool] = _ORDER.get(sign) or _TEXT[sign]
    wanted = literal.casefold()
    return lambda value: compare(str(value).casefold(), wanted)


def _by_boolean(prop: Property, literal: str) -> Callable[[Any], bool]:
    wanted = _boolean_of(literal)
    if wanted is None:
        raise StudioError(f"{prop.name} is true or false, and {literal[:40]!r} is neither")
    return lambda value: _boolean_of(str(value)) is wanted


def _boolean_of(text: str) -> bool | None:
    return text == "1" if text in ("0", "1") else read_boolean(text)


def _by_number(prop: Property, sign: str, literal: str) -> Callable[[Any], bool]:
    """Return a test by number. A text is read as one too, so that `price < 10` does not put "9" after "10"."""
    if not _NUMBER.fullmatch(literal):
        raise StudioError(f"{prop.name} is a number, and {literal[:40]!r} is not one; write it like 1234.5")
    wanted = int(literal) if literal.isdigit() and len(literal) < 100 else float(literal)

    def test(value: Any) -> bool:
        number = number_of(value, prop)
        return number is not None and bool(_ORDER[sign](number, wanted))

    return test


def _by_date(prop: Property, sign: str, literal: str) -> Callable[[Any], bool]:
    """Return a test by date, as exact as the literal: every day of May is `= 2024-05`."""
    wanted = literal.replace(" ", "T") if _DATE.fullmatch(literal) else read_date(literal)
    if not wanted:
        raise StudioError(f"{prop.name} is a date, and {literal[:40]!r} is not clearly one; write it like 2024-05-31")

    def test(value: str) -> bool:
        date = value if value[4:5] == "-" else read_date(value, prop.date_order, prop.language)
        return bool(date and _ORDER[sign](date[: len(wanted)], wanted))

    return test
