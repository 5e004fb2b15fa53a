"""Missing values in columns."""

from collections.abc import Callable, Sequence
from typing import Any


def is_missing(value: Any) -> bool:
    """Whether a value is None or an empty list. Zero and False are values."""
    return value is None or value == []


def around_gaps(work: Callable[[Any], list[Any]], column: Sequence[Any]) -> list[Any]:
    """Do the work on what is there, all at once, and leave None for each None."""
    if all(column):
        return work(column)
    done = iter(work([item for item in column if item is not None]))
    return [None if item is None else next(done) for item in column]


def shared_gaps(columns: list[list[Any]]) -> Sequence[int]:
    """The places at which every one of these columns is missing."""
    if any(map(all, columns)):
        return ()
    places: Sequence[int] = range(len(columns[0]))
    for column in columns:
        places = [at for at in places if not column[at] and is_missing(column[at])]
    return places
