"""The protocol of every place that takes a run's records, and the rule that protects an existing result."""

from collections.abc import Callable, Iterable
from contextlib import closing
from enum import Enum, auto
from pathlib import Path
from typing import NamedTuple, Protocol, TypeVar

from studio.files import PathLike

Item = TypeVar("Item", contravariant=True)


class Mode(Enum):
    """What becomes of the rows that a database table has already. Other results are always replaced."""

    REPLACE = auto()
    APPEND = auto()
    APPEND_MISSING = auto()  # For a resumed run, which gives again the rows that it may have added before.


class Sink(Protocol[Item]):
    """A place for a result. Records are staged aside, and the result changes all at once or not at all."""

    def stage(self, items: Iterable[Item]) -> int:
        """Take all records without changing the result, and return their number."""

    def exists(self) -> bool:
        """Return whether there is an earlier result."""

    def commit(self) -> str:
        """Make the staged records the result, and return its name."""

    def commit_partial(self) -> str:
        """Store the staged records beside the result, and return the name of that place."""

    def close(self) -> None:
        """Discard whatever is still staged."""


class Written(NamedTuple):
    """Where a run's records went."""

    records: int
    place: str | None  # None if nothing was written.
    diverted: bool = False  # The run was incomplete, so the earlier result was left as it was.

    @property
    def notice(self) -> str:
        """The sentence that says where the records of a diverted run are."""
        if self.place is None:
            return "The earlier result is left as it was, since no records came."
        return f"The earlier result is left as it was. The records of this incomplete run are in {self.place}."


def deliver(items: Iterable[Item], sink: Sink[Item], is_complete: Callable[[], bool]) -> Written:
    """Write to a sink. `is_complete` is asked after the last record: an incomplete run changes no earlier result."""
    with closing(sink):
        count = sink.stage(items)
        if is_complete() or not sink.exists():
            return Written(count, sink.commit())
        return Written(count, sink.commit_partial() if count else None, diverted=True)


def partial_path(path: PathLike) -> Path:
    """Return NAME.partial.EXT for NAME.EXT."""
    whole = Path(path)
    return whole.with_name(f"{whole.stem}.partial{whole.suffix}")
