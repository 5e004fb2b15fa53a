"""Conditions on changes: the usual ones, and `old.price`, `price fell by 10%`, `price changed`, `change = added`."""

import re
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from studio.crawl.conditions.comparisons import number_of
from studio.crawl.conditions.parsing import Parser, Test
from studio.errors import StudioError
from studio.extract import Record
from studio.model import Property, values_under, walk

if TYPE_CHECKING:
    from studio.datasets import Change

_KIND, _OLD, _NEW = " kind", " old", " new"  # Keys of the record that is tested. No property has such a name.
_DIRECTIONS = {"fell": -1, "dropped": -1, "decreased": -1, "rose": 1, "increased": 1}
_SIDE = re.compile(r"(old|before|new)[._ ](.+)", re.IGNORECASE)
_AMOUNT = re.compile(r"(\d+\.?\d*|\.\d+) ?(%?)")


def parse_change_condition(text: str, bucket: Property) -> "Callable[[Change], bool]":
    """Return the test of a change. A plain name means the record's latest value."""
    test = _ChangeParser(text, [prop for _, prop in walk(bucket.children)]).parse()
    return lambda change: test({**change.record, _KIND: change.kind, _OLD: [change.old], _NEW: [change.new]})


class _ChangeParser(Parser):
    def comparison(self) -> Test:
        name = self.name([*_DIRECTIONS, "changed"])
        is_own = any(prop.file_name.casefold() == name.replace(" ", "_").casefold() for prop in self.properties)
        if not is_own and name.lower() == "change":
            return self.compared(Property(name=_KIND))
        if not is_own and (sided := _SIDE.fullmatch(name)):
            test, side = self.compared(self.named(sided[2])), _NEW if sided[1].lower() == "new" else _OLD
            return lambda record: test(record[side][0])
        prop = self.named(name)
        if self.takes("changed"):
            return lambda record: (
                record[_KIND] == "changed" and _values(record, _OLD, prop) != _values(record, _NEW, prop)
            )
        if word := next(filter(self.takes, _DIRECTIONS), None):
            return _moved(prop, _DIRECTIONS[word], self.value() if self.takes("by") else "0")
        test = self.compared(prop)
        return lambda record: test({name: value for name, value in record.items() if name not in (_OLD, _NEW)})


def _values(record: Record, side: str, prop: Property) -> list[Any]:
    return list(values_under(record[side], prop.name))


def _moved(prop: Property, direction: int, amount: str) -> Test:
    """Return a test of whether a number has moved this way by at least this amount or percentage."""
    if not (found := _AMOUNT.fullmatch(amount)):
        raise StudioError(f"after by comes a number such as 5 or 10%, not {amount[:40]!r}")

    def is_far(old: float | None, new: float | None) -> bool:
        if old is None or new is None:
            return False
        least = abs(old) * float(found[1]) / 100 if found[2] else float(found[1])
        distance = (new - old) * direction
        return distance > 0 and round(distance - least, 9) >= 0

    def test(record: Record) -> bool:
        pairs = zip(_values(record, _OLD, prop), _values(record, _NEW, prop), strict=False)
        return any(is_far(number_of(old, prop), number_of(new, prop)) for old, new in pairs)

    return test
