"""Example records as users give them, checked and put into one form."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import date
from decimal import Decimal
from typing import Any, NamedTuple

from studio.cutting import squashed
from studio.errors import StudioError
from studio.learn.examples.page_index import Scalar
from studio.learn.limits import EXAMPLE_DEPTH
from studio.model import name_fault, unique_name


class ExampleError(StudioError):
    """An example from which nothing can be learnt."""


class ExampleRecord(NamedTuple):
    """One example record. A name with no values is missing from it; one that it does not mention is left open."""

    where: str  # How messages call it.
    values: dict[str, list[Scalar]]
    nested: dict[str, list["ExampleRecord"]]
    lists: frozenset[str]
    names: tuple[str, ...]

    def scalars(self) -> Iterator[tuple[str, Scalar, str]]:
        """All its values in order, nested ones too: the name in this record, the value, and how to call it."""
        for name in self.names:
            yield from ((name, value, f"{self.where}, {name}") for value in self.values.get(name, ()))
            for inner in self.nested.get(name, ()):
                yield from ((name, value, where) for _, value, where in inner.scalars())


def example_record(record: Any, where: str, depth: int = 0) -> ExampleRecord:
    if not isinstance(record, Mapping):
        raise ExampleError(f'{where}: a record is a mapping such as {{"title": "Dune"}}, not {repr(record)[:60]}')
    if depth > EXAMPLE_DEPTH:
        raise ExampleError(f"{where}: is nested deeper than the limit of {EXAMPLE_DEPTH} levels")
    values, nested, lists = {}, {}, set()
    for name, value in record.items():
        if not isinstance(name, str) or (fault := name_fault(name)):
            cause = fault if isinstance(name, str) else "a name is a text"
            raise ExampleError(f"{where}: {name!r} cannot be a name: {cause}; try {unique_name(str(name))!r}")
        items = list(value) if isinstance(value, list | tuple) else [value]
        if isinstance(value, list | tuple):
            lists.add(name)
        if any(isinstance(item, Mapping) for item in items):
            nested[name] = [
                example_record(item, f"{where}, {name} {at}", depth + 1) for at, item in enumerate(items, 1)
            ]
        else:
            values[name] = [one for item in items if (one := _scalar(item, f"{where}, {name}")) is not None]
    return ExampleRecord(where, values, nested, frozenset(lists), tuple(record))


def _scalar(value: Any, where: str) -> Scalar | None:
    if value is None or isinstance(value, str):
        return value if value and squashed(value) else None
    if isinstance(value, date):
        return value.isoformat()
    if isinstance(value, int | float | Decimal) and not isinstance(value, bool):
        if -1e300 < value < 1e300 if not isinstance(value, Decimal) else value.is_finite():
            return float(value) if isinstance(value, Decimal) else value
        value = str(value)[:20] if not isinstance(value, int) else "so large a number"
    raise ExampleError(
        f"{where}: {repr(value)[:60]} cannot stand on a page; give the text, number or date that it shows"
    )


def check_agreement(given: Sequence[ExampleRecord]) -> None:
    """Raise where one name is a different kind of thing in two examples."""
    first: dict[str, tuple[str, ExampleRecord]] = {}
    for example in given:
        for name in example.names:
            if kind := _kind(example, name):
                known, other = first.setdefault(name, (kind, example))
                if known != kind:
                    raise ExampleError(
                        f"the examples contradict each other: {name!r} is {known} in {other.where},"
                        f" but {kind} in {example.where}"
                    )
    for name in first:
        if inner := [one for example in given for one in example.nested.get(name, ())]:
            check_agreement(inner)


def _kind(example: ExampleRecord, name: str) -> str | None:
    if example.nested.get(name):
        return "a list of records" if name in example.lists else "a record"
    if not example.values.get(name):
        return None
    kind = "text" if isinstance(example.values[name][0], str) else "number"
    return f"a list of {kind}s" if name in example.lists else f"a {kind}"
