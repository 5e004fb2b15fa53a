"""A condition on inner records holds for one of them at a time, as it would for the rows of a result file."""

from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import product

from studio.extract import Record
from studio.model import Property, as_list, walk


def containers_of(names: Collection[str], fields: Sequence[Property]) -> tuple[Property, ...]:
    """Return the containers that hold one of these properties, each with only such containers as its children."""
    holding = (prop for prop in fields if any(inner.name in names for _, inner in walk(prop.children)))
    return tuple(Property(name=prop.name, children=containers_of(names, prop.children)) for prop in holding)


def passing_part(record: Record, containers: Sequence[Property], test: Callable[[Record], bool]) -> Record | None:
    """Return the record with only the inner records that pass; None if it fails."""
    passing = [used for row, used in _rows(record, containers) if test(row)]
    return _pruned(record, containers, set().union(*passing)) if passing else None


def _rows(record: Record, containers: Sequence[Property]) -> Iterator[tuple[Record, set[int]]]:
    """Yield the record with one inner record in each container, in every way, and the ids of those inner records."""
    choices = [
        [
            ({prop.name: [row]}, {id(inner), *used})
            for inner in filter(None, as_list(record.get(prop.name)))
            for row, used in _rows(inner, prop.children)
        ]
        for prop in containers
    ]
    for chosen in product(*filter(None, choices)):
        row = record | {name: inner for part, _ in chosen for name, inner in part.items()}
        yield row, {one for _, used in chosen for one in used}


def _pruned(record: Record, containers: Sequence[Property], kept: set[int]) -> Record:
    pruned = dict(record)
    for prop in containers:
        if isinstance(value := record.get(prop.name), list):
            pruned[prop.name] = [_pruned(inner, prop.children, kept) for inner in value if id(inner) in kept]
        elif value:
            pruned[prop.name] = _pruned(value, prop.children, kept)
    return pruned
