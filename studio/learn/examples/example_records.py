"""Example records as users give them, checked and put into one form."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from datetime import date
from decimal import Decimal
from typing import Any, NamedTuple

from studio.cutting import squashed
from studio.errors import StudioError
from studio.learn.limits import EXAMPLE_DEPTH
from studio.model import name_fault, unique_name

Scalar = str | int | float
_LARGEST_NUMBER = 1e300


class ExampleError(StudioError):
    """An example from which nothing can be learnt."""


class ExampleValue(NamedTuple):
    """One text or number of an example."""

    path: tuple[tuple[str, int], ...]  # The name and the index at each level of nesting.
    value: Scalar
    where: str  # How messages call it.
    is_item: bool = False  # Of the record's own list of values.

    @property
    def name(self) -> str:
        """Its name in the outermost record."""
        return self.path[0][0]


class ExampleRecord(NamedTuple):
    """One example record. A name with no values is missing from it; one that it does not mention is left open."""

    where: str  # How messages call it.
    values: dict[str, list[Scalar]]
    nested: dict[str, list["ExampleRecord"]]
    lists: frozenset[str]
    names: tuple[str, ...]

    def without(self, names: Collection[str]) -> "ExampleRecord":
        return self._replace(
            values={name: values for name, values in self.values.items() if name not in names},
            nested={name: records for name, records in self.nested.items() if name not in names},
            names=tuple(name for name in self.names if name not in names),
        )

    def every_value(self) -> Iterator[ExampleValue]:
        """Yield its values in the order in which they were given, those of nested records too."""
        for name in self.names:
            for at, value in enumerate(self.values.get(name, ())):
                yield ExampleValue(((name, at),), value, f"{self.where}, {name}", name in self.lists)
            for at, record in enumerate(self.nested.get(name, ())):
                yield from (ExampleValue(((name, at), *one.path), one.value, one.where) for one in record.every_value())


def example_record(record: Any, where: str, depth: int = 0) -> ExampleRecord:
    """Return a user's mapping as an example. Raise where it holds something that no page can show."""
    if not isinstance(record, Mapping):
        raise ExampleError(f'{where}: a record is a mapping such as {{"title": "Dune"}}, not {repr(record)[:60]}')
    if depth > EXAMPLE_DEPTH:
        raise ExampleError(f"{where}: is nested deeper than the limit of {EXAMPLE_DEPTH} levels")
    values, nested = {}, {}
    lists = frozenset(name for name, value in record.items() if isinstance(value, list | tuple))
    for name, value in record.items():
        if fault := name_fault(name) if isinstance(name, str) else "a name is a text":
            raise ExampleError(f"{where}: {name!r} cannot be a name: {fault}; try {unique_name(str(name))!r}")
        items = value if name in lists else [value]
        if any(isinstance(item, Mapping) for item in items):
            numbered = enumerate(items, 1)
            nested[name] = [example_record(item, f"{where}, {name} {at}", depth + 1) for at, item in numbered]
        else:
            values[name] = [one for item in items if (one := _scalar(item, f"{where}, {name}")) is not None]
    return ExampleRecord(where, values, nested, lists, tuple(record))


def _scalar(value: Any, where: str) -> Scalar | None:
    """Return a value as a text or a number, and None for a blank one."""
    if value is None or isinstance(value, str):
        return value if value and squashed(value) else None
    if isinstance(value, bool):
        return value
    if isinstance(value, date):
        return value.isoformat()
    if isinstance(value, Decimal):
        value = float("nan") if value.is_nan() else float(value)
    if isinstance(value, int | float):
        if abs(value) < _LARGEST_NUMBER:
            return value
        value = "so large a number" if isinstance(value, int) else str(value)
    raise ExampleError(
        f"{where}: {repr(value)[:60]} cannot stand on a page; give the text, number or date that it shows"
    )


def check_agreement(records: Sequence[ExampleRecord]) -> None:
    """Raise where one name is a different kind of thing in two examples."""
    firsts: dict[str, tuple[str, ExampleRecord]] = {}
    for record in records:
        for name in record.names:
            if kind := _kind(record, name):
                first_kind, first = firsts.setdefault(name, (kind, record))
                if first_kind != kind:
                    raise ExampleError(
                        f"the examples contradict each other: {name!r} is {first_kind} in {first.where},"
                        f" but {kind} in {record.where}"
                    )
    for name in firsts:
        if inner := [one for record in records for one in record.nested.get(name, ())]:
            check_agreement(inner)


def _kind(record: ExampleRecord, name: str) -> str | None:
    if record.nested.get(name):
        kind = "record"
    elif record.values.get(name):
        kind = {str: "text", bool: "boolean"}.get(type(record.values[name][0]), "number")
    else:
        return None
    return f"a list of {kind}s" if name in record.lists else f"a {kind}"
