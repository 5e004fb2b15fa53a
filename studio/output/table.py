"""What a result needs of a database table, whichever database holds it."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager
from itertools import count
from pathlib import Path
from typing import Any, Protocol

from studio.output.flat import Column

Row = Sequence[Any]


class Table(Protocol):
    """The table of one result, inside a transaction. Columns go by the names that the result gives them."""

    added: list[str]  # The columns that `extend` has added to a table that was there.

    def reset(self) -> None:
        """Leave the table empty, with the result's columns."""

    def extend(self) -> None:
        """Keep the table's rows, and add the columns that it lacks."""

    def insert(self, rows: Iterable[Row]) -> None: ...

    def insert_missing(self, rows: Iterable[Row]) -> None:
        """Insert the rows that the table did not hold before."""

    def rows(self, names: Sequence[str], column: str, is_filled: bool) -> Iterator[Row]:
        """Yield the id and these values of each row in which `column` has a value, or of each in which it has none."""

    def update(self, names: Sequence[str], rows: Iterable[Row]) -> None:
        """Set these columns. Each row holds their values, and then an id that `rows` gave."""


class Database(Protocol):
    """Where a result's table lies."""

    name: str  # For messages. It holds no password.
    folder: Path | None  # Where rows may wait; None for the system's temporary folder.

    def exists(self) -> bool:
        """Return whether there is an earlier result."""

    def partial(self) -> "Database":
        """Return the place for the rows of an incomplete run."""

    def transaction(self, columns: Sequence[Column], with_ids: bool) -> AbstractContextManager[Table]:
        """Yield the table. Its rows change only if the block ends well. `with_ids` prepares for `Table.update`."""


class Merge(Protocol):
    """A way to bring a run's rows into a table that keeps its own."""

    @property
    def extra_columns(self) -> Sequence[Column]:
        """The columns that it fills, after the result's."""

    def apply(self, table: Table, rows: Callable[[], Iterable[Row]]) -> None: ...


def storable(text: str) -> str:
    """Return the text without the one character that PostgreSQL cannot hold."""
    return text.replace("\0", "\ufffd")


def distinct_names(names: Sequence[str], present: Collection[str], folded: Callable[[str], object]) -> list[str]:
    """Return column names that differ when `folded`: `Title` and `title` become `Title` and `title_2`.

    A name that the table has already keeps its column.
    """
    owners: dict[object, str] = {}
    for name in sorted(names, key=lambda name: name not in present):
        owners.setdefault(folded(name), name)
    distinct = []
    for name in names:
        numbered = (f"{name}_{number}" for number in count(2))
        own = name if owners[folded(name)] == name else next(one for one in numbered if folded(one) not in owners)
        owners[folded(own)] = name
        distinct.append(own)
    return distinct
