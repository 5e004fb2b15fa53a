"""The history of datasets. A dataset's latest version is stored whole, and each version's differences beside it."""

from __future__ import annotations

import time
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import replace
from typing import TYPE_CHECKING

import orjson

from studio.datasets import limits
from studio.datasets.change import Counts, Record
from studio.datasets.history import retention
from studio.datasets.history.database import DatasetConnection
from studio.datasets.history.version import Version
from studio.datasets.identity import Identity
from studio.datasets.lines import LineFile
from studio.errors import StudioError
from studio.files import PathLike, data_folder

if TYPE_CHECKING:
    from sqlalchemy import Engine

    from studio.datasets.comparing.comparison import Changes

FILE = "datasets.sqlite"


class DatasetStore:
    """The history, by default in the user's own SQLite file. Threads and processes may share it.

    An `owner` is any text that stands for one wrapper, such as `owner_of` gives.
    """

    def __init__(self, place: PathLike | Engine | None = None) -> None:
        self._place, self._is_prepared = place, False

    def versions(self, owner: str, dataset: str | None = None, limit: int | None = None) -> list[Version]:
        """Return the versions of all the owner's datasets, or of one, the latest first."""
        with self._transaction(owner) as database:
            return database.versions(owner, dataset, limit)

    def owners(self) -> list[str]:
        """Return all who have a version."""
        with self._transaction("") as database:
            return [owner for (owner,) in database.rows("SELECT DISTINCT owner FROM dataset_versions")]

    def previous(self, version: Version) -> Version | None:
        """Return the version before this one in its dataset, if it is still kept."""
        with self._transaction(version.owner) as database:
            return next(iter(database.versions(version.owner, version.dataset, 1, below=version.number)), None)

    def records(self, version: Version) -> Iterator[Record]:
        """Return a version's records. The latest has them exactly as its run gave them.

        In an earlier one, those that have changed since come last, and the others have the noise of a later run.
        """
        from studio.datasets.history.reading import lines_of

        with self._transaction(version.owner) as database:
            return map(orjson.loads, lines_of(database, version))

    def changes(self, version: Version, since: Version | None = None, identity: Sequence[str] | None = None) -> Changes:
        """Return what changed from `since`, by default the version before. A first version has no changes.

        `identity` names the columns to match records by, in the place of the version's own.
        """
        from studio.datasets.history.reading import changes_between

        since = since or self.previous(version) or version
        if (since.owner, since.dataset) != (version.owner, version.dataset):
            raise StudioError(f"runs {since.number} and {version.number} differ in their sources, keywords or limits")
        with self._transaction(version.owner) as database:
            return changes_between(database, since, version, identity)

    def identity(self, version: Version) -> Identity:
        """Return what identifies the version's records: the user's choice at the time, or what was found."""
        from studio.datasets.history.reading import identity_of

        with self._transaction(version.owner) as database:
            return identity_of(database, version)

    def history(
        self, version: Version, record: Record, identity: Sequence[str] | None = None
    ) -> list[tuple[Version, Record | None]]:
        """Return each version of the dataset, the oldest first, with this record as it was then, or None.

        The records have the properties of `version`.
        """
        from studio.datasets.history.record_history import record_history

        with self._transaction(version.owner) as database:
            return record_history(database, version, record, identity)

    def add(self, version: Version, lines: LineFile) -> Version | None:
        """Store a `Recording`'s version. A run that is stored already, as a resumed one may be, is not stored again."""
        with self._transaction(version.owner, writes=True) as database:
            if not retention.keep_days(database, version.owner):
                return None
            previous = next(iter(database.versions(version.owner, version.dataset, 1)), None)
            if previous and version.run and (previous.run, previous.digest) == (version.run, version.digest):
                return previous
            [(last,)] = database.rows("SELECT max(number) FROM dataset_versions WHERE owner = ?", version.owner)
            version = _stored(database, previous, replace(version, number=(last or 0) + 1), lines)
            row = (version.owner, version.number, version.dataset, version.time, version.dumps())
            database.rows("INSERT INTO dataset_versions VALUES (?, ?, ?, ?, ?)", *row)
            retention.purge(database, version.owner, version.time)
        return version

    def keep_days(self, owner: str) -> int:
        with self._transaction(owner) as database:
            return retention.keep_days(database, owner)

    def set_keep_days(self, owner: str, days: int) -> None:
        """Set how long the owner's versions are kept, and delete the older ones. With 0, none are kept."""
        if not 0 <= days <= limits.MOST_KEEP_DAYS:
            raise StudioError(f"versions can be kept for 0 to {limits.MOST_KEEP_DAYS:,} days, not {days}")
        with self._transaction(owner, writes=True) as database:
            database.rows("DELETE FROM dataset_settings WHERE owner = ?", owner)
            database.rows("INSERT INTO dataset_settings VALUES (?, ?)", owner, days)
            retention.purge(database, owner, time.time())

    def clear(self, owner: str) -> int:
        """Delete all the owner's versions, and return their number. The setting stays."""
        with self._transaction(owner, writes=True) as database:
            database.rows("DELETE FROM dataset_blocks WHERE owner = ?", owner)
            return len(database.rows("DELETE FROM dataset_versions WHERE owner = ? RETURNING number", owner))

    @contextmanager
    def _transaction(self, owner: str, writes: bool = False) -> Iterator[DatasetConnection]:
        """Yield a connection that sees one state of the owner's datasets. Only SQLite gives that without a lock."""
        with closing(DatasetConnection(self._place or data_folder() / FILE)) as database:
            if not self._is_prepared:
                database.prepare()
                self._is_prepared = True
            with database.transaction(f"datasets {owner}" if writes or database.is_postgres else ""):
                yield database


def _stored(database: DatasetConnection, previous: Version | None, version: Version, lines: LineFile) -> Version:
    """Store the version's records and differences, and return it with what the comparison has shown."""
    if previous:
        version = replace(version, noise=previous.noise | version.noise)
        if (previous.digest, previous.bucket) == (version.digest, version.bucket):
            found = previous.identity if previous.identity and not previous.identity.is_chosen else None
            return replace(version, counts=Counts(), identity=version.identity or found)
        from studio.datasets.history.differences import store_differences

        version = store_differences(database, previous, version, lines)
    database.write(version, "records", lines)
    return version
